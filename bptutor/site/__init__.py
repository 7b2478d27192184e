"""The tutor in a browser. `app` runs there, on Pyodide; the rest writes the site and serves it."""
