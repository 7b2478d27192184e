# The matrix rules, checked by their shapes.
title: A matrix layer
source: "Stanford CS231n, from a secondary copy"
given:
  W: [[0.1, 0.5], [-0.3, 0.8]]
  x: [0.2, 0.4]
graph:
  - q = W @ x
  - f = sum(q^2)
# The numbers as that source prints them: try `bptutor check matrix_layer`.
answers:
  q: [0.22, 0.26]
  f: 0.116
  grad(q): [0.44, 0.52]
  grad(W): [[0.088, 0.176], [0.104, 0.208]]
  grad(x): [-0.112, 0.636]
