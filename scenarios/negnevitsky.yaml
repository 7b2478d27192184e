# Each bias is a threshold, which is subtracted.
title: Negnevitsky's XOR example, with thresholds
source: "Negnevitsky, Artificial Intelligence (Pearson 2002), lecture slides"
input: [1, 1]
target: [0]
layers:
  - weights:
      - [0.5, 0.4]
      - [0.9, 1.0]
    bias: [0.8, -0.1]
  - weights:
      - [-1.2, 1.1]
    bias: [0.3]
learning_rate: 0.1
conventions:
  bias: threshold
# The numbers as a copy of the slides has them, with one slip: try `bptutor check negnevitsky`.
answers:
  out(H1): 0.5250
  out(H2): 0.8808
  out(O1): 0.5097
  error(O1): -0.5097
  delta(O1): -0.1274
  dw(H1,O1): -0.0067
  dw(H2,O1): -0.0112
  db(O1): -0.0127
  delta(H1): 0.0381
  delta(H2): -0.0147
  dw(X1,H1): 0.0038
  dw(X2,H1): 0.0038
  db(H1): -0.0038
  dw(X1,H2): -0.0015
  dw(X2,H2): -0.0015
  db(H2): 0.0015
  new_w(X1,H1): 0.5038
  new_w(X1,H2): 0.8985
  new_w(X2,H1): 0.4038
  new_w(X2,H2): 0.9985
  new_w(H1,O1): -1.2067
  new_w(H2,O1): 1.0888
  new_b(H1): 0.7962
  new_b(H2): -0.0985
  new_b(O1): 0.3127
