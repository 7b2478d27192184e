# The same two weights are used at each of three steps.
title: A recurrent net, through time
source: "An unattributed public example"
given:
  whh: 0.5
  wxh: 1
  h0: 0
  x1: 1
  x2: -1
  x3: 2
  y: 0.5
graph:
  - a1 = whh * h0 + wxh * x1
  - h1 = tanh(a1)
  - a2 = whh * h1 + wxh * x2
  - h2 = tanh(a2)
  - a3 = whh * h2 + wxh * x3
  - h3 = tanh(a3)
  - L = (h3 - y)^2 / 2
# The numbers as that source prints them: try `bptutor check recurrent`.
answers:
  h1: 0.761594
  a2: -0.619203
  h2: -0.550573
  a3: 1.724714
  h3: 0.938428
  grad(h3): 0.438428
  grad(a3): 0.052328
  grad(h2): 0.026164
  grad(a2): 0.018233
  grad(h1): 0.009116
  grad(a1): 0.003829
  grad(whh): -0.014924
