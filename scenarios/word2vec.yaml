# One word, its context word, and two words drawn against it.
title: word2vec, with negative sampling
source: "An unattributed public example"
given:
  v: [0.2, -0.1, 0.4]
  uo: [0.3, 0.2, -0.1]
  u1: [-0.2, 0.4, 0.1]
  u2: [0.1, -0.3, 0.2]
graph:
  - so = uo @ v
  - s1 = u1 @ v
  - s2 = u2 @ v
  - L = -ln(sigmoid(so)) - ln(sigmoid(-s1)) - ln(sigmoid(-s2))
learn: [v, uo, u1, u2]
learning_rate: 0.5
# The numbers as that source prints them: try `bptutor check word2vec`.
answers:
  so: 0
  s1: -0.04
  s2: 0.13
  L: 2.126753
  grad(v): [-0.194755, -0.063736, 0.205491]
  grad(uo): [-0.1, 0.05, -0.2]
  grad(u1): [0.098000, -0.049000, 0.196001]
  grad(u2): [0.106491, -0.053245, 0.212982]
  new(v): [0.297377, -0.068132, 0.297255]
  new(uo): [0.35, 0.175, 0]
  new(u1): [-0.249000, 0.424500, 0.002000]
  new(u2): [0.046755, -0.273377, 0.093509]
  so@after: 0.092159
  s1@after: -0.102375
  s2@after: 0.060326
  L@after: 2.015163
