format: 2
title: "A stored graph"
learning_rate: 0.1
given:
  W: [[0.1, 0.5], [-0.3, 0.8]]
  x: [0.2, 0.4]
  c: 2
  previous_m(c): 0.5
optimizer:
  name: adam
  beta1: 0.8
conventions:
  max_ties: split
names:
  "f": "cost"
graph:
  - q = W @ x
  - f = c * sum(q^2)
learn: [W, c]
forward: "c"
