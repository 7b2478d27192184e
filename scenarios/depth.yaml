# One hidden layer does as well as two here, and a deep stack of sigmoids barely starts to learn.
title: One hidden layer against several
source: "Generated points, inside and outside a circle"
data: {file: circle.csv, target: place}
layers:
  - units: 6
  - units: 1
learning_rate: 0.5
momentum: 0.9
batch_size: 10
training:
  epochs: 400
  validation: 0.25
  compare: hidden=6,6-6,6-6-6-6
