"""Practice sets: a different exercise of the same kind for each student."""
