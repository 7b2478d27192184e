# Three classes and no hidden layer.
title: Softmax with cross-entropy
source: "Public course notes"
input: [1, 2]
target: [0, 1, 0]
layers:
  - weights:
      - [0.2, -0.5]
      - [-0.3, 0.7]
      - [0.5, -0.2]
    activation: softmax
learning_rate: 0.1
loss: cross_entropy
conventions:
  delta: output_minus_target
# The numbers as that source prints them: try `bptutor check softmax`.
answers:
  net(O1): -0.8
  net(O2): 1.1
  net(O3): 0.1
  out(O1): 0.098
  out(O2): 0.659
  out(O3): 0.242
  loss: 0.417
  delta(O1): 0.098
  delta(O2): -0.341
  delta(O3): 0.242
  grad_w(X1,O1): 0.098
  grad_w(X2,O1): 0.196
  grad_w(X1,O2): -0.341
  grad_w(X2,O2): -0.682
  grad_w(X1,O3): 0.242
  grad_w(X2,O3): 0.484
  dw(X1,O1): -0.0098
  dw(X2,O1): -0.0196
  dw(X1,O2): 0.0341
  dw(X2,O2): 0.0682
  dw(X1,O3): -0.0242
  dw(X2,O3): -0.0484
