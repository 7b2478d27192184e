"""`train` on a graph: many steps down its last line."""
