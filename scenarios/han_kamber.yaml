# A classic exam question: one update of a sigmoid network with one output.
title: Han and Kamber's 3-2-1 example
source: "Han, Kamber, Pei, Data Mining: Concepts and Techniques, tables 9.1-9.4 (3rd edition numbering)"
input: [1, 0, 1]
target: [1]
layers:
  - weights:
      - [0.2, 0.4, -0.5]
      - [-0.3, 0.1, 0.2]
    bias: [-0.4, 0.2]
  - weights:
      - [-0.3, -0.2]
    bias: [0.1]
learning_rate: 0.9
# The numbers as that source prints them: try `bptutor check han_kamber`.
answers:
  net(H1): -0.7
  out(H1): 0.332
  net(H2): 0.1
  out(H2): 0.525
  net(O1): -0.105
  out(O1): 0.474
  delta(O1): 0.1311
  delta(H2): -0.0065
  delta(H1): -0.0087
  new_w(H1,O1): -0.261
  new_w(H2,O1): -0.138
  new_w(X1,H1): 0.192
  new_w(X1,H2): -0.306
  new_w(X2,H1): 0.4
  new_w(X2,H2): 0.1
  new_w(X3,H1): -0.508
  new_w(X3,H2): 0.194
  new_b(O1): 0.218
  new_b(H2): 0.194
  new_b(H1): -0.408
