# One formula, differentiated in both directions.
title: Forward mode beside reverse mode
source: "Baydin, Pearlmutter, Radul and Siskind (2018), from a secondary copy"
given:
  x1: 2
  x2: 5
graph:
  - v1 = ln(x1)
  - v2 = x1 * x2
  - v3 = sin(x2)
  - v4 = v1 + v2
  - y = v4 - v3
forward: x1
# The numbers as that source prints them: try `bptutor check forward_mode`.
answers:
  v1: 0.693
  v2: 10
  v3: -0.959
  v4: 10.693
  y: 11.652
  grad(v4): 1
  grad(v3): -1
  grad(v2): 1
  grad(v1): 1
  grad(x1): 5.5
  grad(x2): 1.716
  tangent(v1): 0.5
  tangent(v2): 5
  tangent(v3): 0
  tangent(v4): 5.5
