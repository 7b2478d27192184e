"""Training to the end, on NumPy, and under numba when that is installed and repays its start."""
