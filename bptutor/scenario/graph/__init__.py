"""Reading a `graph` scenario: its givens, its lines, and the names of what they make."""
