"""Scalar backpropagation that records every quantity as a named formula. No I/O."""
