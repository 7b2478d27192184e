# The network of `overfitting`, with every weight pulled a little towards zero.
title: Overfitting cured by weight decay
source: "Generated points on two sides of a line, with about 15% of the labels flipped"
data: {file: noisy.csv, target: side}
layers:
  - {units: 24, activation: tanh}
  - units: 1
loss: binary_cross_entropy
learning_rate: 0.3
momentum: 0.9
batch_size: all
weight_decay: 0.02
training:
  epochs: 2000
  validation: 0.5
  compare: weight_decay=0,0.02
