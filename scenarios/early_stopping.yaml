# The network of `overfitting`, stopped when the validation loss no longer falls.
title: Overfitting cured by early stopping
source: "Generated points on two sides of a line, with about 15% of the labels flipped"
data: {file: noisy.csv, target: side}
layers:
  - {units: 24, activation: tanh}
  - units: 1
loss: binary_cross_entropy
learning_rate: 0.3
momentum: 0.9
batch_size: all
training:
  epochs: 2000
  validation: 0.5
  patience: 50
