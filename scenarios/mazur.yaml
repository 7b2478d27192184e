# The chain rule spelled out, with biases that do not learn.
title: Mazur's step-by-step example
source: "Matt Mazur, A Step by Step Backpropagation Example (2015)"
input: [0.05, 0.10]
target: [0.01, 0.99]
layers:
  - weights:
      - [0.15, 0.2]
      - [0.25, 0.3]
    bias: [0.35, 0.35]
  - weights:
      - [0.4, 0.45]
      - [0.5, 0.55]
    bias: [0.6, 0.6]
learning_rate: 0.5
conventions:
  delta: output_minus_target
  bias: fixed
names:
  w(X1,H1): w1
  w(X2,H1): w2
  w(X1,H2): w3
  w(X2,H2): w4
  w(H1,O1): w5
  w(H2,O1): w6
  w(H1,O2): w7
  w(H2,O2): w8
updates: 2  # he also gives the loss at the start of the second
# The numbers as that source prints them, slips included: try `bptutor check mazur`.
answers:
  net(H1): 0.3775
  out(H1): 0.593269992
  out(H2): 0.596884378
  net(O1): 1.105905967
  out(O1): 0.75136507
  out(O2): 0.772928465
  loss(O1): 0.274811083
  loss(O2): 0.023560026
  loss: 0.298371109
  back(O1): 0.74136507
  slope(O1): 0.186815602
  delta(O1): 0.138498562
  grad_w(H1,O1): 0.082167041
  new_w(H1,O1): 0.35891648
  new_w(H2,O1): 0.408666186
  new_w(H1,O2): 0.511301270
  new_w(H2,O2): 0.561370121
  back(H1): 0.036350306
  slope(H1): 0.241300709
  grad_w(X1,H1): 0.000438568
  new_w(X1,H1): 0.149780716
  new_w(X2,H1): 0.19956143
  new_w(X1,H2): 0.24975114
  new_w(X2,H2): 0.29950229
  loss@2: 0.291027924
