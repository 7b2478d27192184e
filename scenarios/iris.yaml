# Each fold is scored on flowers that it never saw.
title: Fisher's iris, by 5-fold cross-validation
source: "R. A. Fisher, The use of multiple measurements in taxonomic problems (1936); measured by Edgar Anderson"
data: {file: iris.csv, target: species}
layers:
  - units: 8
  - {units: 3, activation: softmax}
loss: cross_entropy
learning_rate: 0.01
momentum: 0.5
training:
  epochs: 150
  folds: 5
