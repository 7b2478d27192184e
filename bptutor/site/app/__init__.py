"""What runs in the browser. It holds all the state, takes events and gives HTML, so it also runs without one."""
