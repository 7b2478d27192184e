# h0 feeds the next layer, and the output too. The working has one slip.
title: A skip connection
source: "A solution to a University of Freiburg exercise"
given:
  x: 1
  y: -3
  w0: 0.5
  w1: 0.5
  w2: 0.5
  ws: 0.5
graph:
  - z0 = w0 * x
  - h0 = relu(z0)
  - z1 = w1 * h0
  - h1 = relu(z1)
  - z2 = w2 * h1 + ws * h0
  - L = abs(y - z2)
learn: [w0, w1, w2, ws]
learning_rate: 1
# The numbers as that source prints them: try `bptutor check skip`.
answers:
  z0: 0.5
  h0: 0.5
  z1: 0.25
  h1: 0.25
  z2: 0.325
  L: 3.325
  grad(z2): 1
  grad(h1): 0.5
  grad(z1): 0.5
  grad(h0): 0.75
  grad(z0): 0.75
  grad(w2): 0.25
  grad(ws): 0.5
  grad(w1): 0.25
  grad(w0): 0.75
  new(w2): 0.25
  new(ws): 0
  new(w1): 0.25
  new(w0): -0.25
  z0@after: -0.25
  z2@after: 0
  L@after: 3
