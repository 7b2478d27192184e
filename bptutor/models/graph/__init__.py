"""A computational graph: lines of formulas over numbers, vectors and matrices."""
