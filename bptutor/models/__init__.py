"""The two kinds of problem. A model writes its forward formulas, names its gradients, and says how it is told."""
