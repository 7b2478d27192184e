"""The state of `learn` and `drill`. Nothing here reads a key, draws a screen or writes a file."""
