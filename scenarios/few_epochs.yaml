# The same network, stopped early and left to finish.
title: Too few epochs
source: "Generated points, inside and outside a circle"
data: {file: circle.csv, target: place}
layers:
  - units: 4
  - units: 1
learning_rate: 0.5
training:
  epochs: 200
  validation: 0.25
  compare: epochs=40,200
