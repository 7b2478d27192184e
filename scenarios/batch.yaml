# Both examples are worked before any weight moves.
title: A batch of two examples, with summed gradients
source: "Alexander Schiendorfer, A worked example of backpropagation"
examples:
  - input: [3, 1]
    target: [1, 0]
  - input: [-1, 4]
    target: [0, 1]
layers:
  - weights:
      - [6, -2]
      - [-3, 5]
  - weights:
      - [1, 0.25]
      - [-2, 2]
learning_rate: 0.5
loss: squared
batch_size: all
batch_combine: sum
conventions:
  delta: output_minus_target
updates: 2
# The numbers as a copy of that source has them, slips included: try `bptutor check batch`.
answers:
  net(H1)#1: 16.0
  out(H1)#1: 0.9999998874648379
  out(O1)#1: 0.73194171
  out(O2)#1: 0.12303186
  loss#1: 0.08699208
  loss#2: 0.33025203
  delta(O1)#1: -0.1051877
  delta(O2)#1: 0.02654905
  grad_w(H1,O1)#1: -0.10518769
  grad_w(H1,O2)#1: 0.02654905
  grad_w(H2,O1)#1: -0.00189193
  grad_w(H2,O2)#1: 0.00047752
  back(H1)#1: -0.1582858
  back(H2)#1: 0.02680117
  grad_w(X1,H1)#1: -5.34381484e-08
  grad_w(X1,H2)#1: 1.42014367e-03
  grad_w(X2,H1)#1: -1.78127161e-08
  grad_w(X2,H2)#1: 4.73381224e-04
  new_w(H1,O1): 1.06837185
  new_w(H1,O2): -2.01725687
  new_w(H2,O1): 0.07134767
  new_w(H2,O2): 2.01595986
  out(O1)#1@2: 0.74165987
  out(O2)#1@2: 0.12162137
  loss#1@2: 0.08153138
  out(O1)#2@2: 0.52811432
  out(O2)#2@2: 0.88207988
  loss#2@2: 0.29280989
