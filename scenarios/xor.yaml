# No straight line separates these four points, so the network needs its hidden layer.
title: XOR, learned to the end
source: "The XOR problem, after Rumelhart, Hinton and Williams (1986)"
examples:
  - {input: [0, 0], target: [0]}
  - {input: [0, 1], target: [1]}
  - {input: [1, 0], target: [1]}
  - {input: [1, 1], target: [0]}
layers:
  - units: 2
  - units: 1
learning_rate: 0.5
momentum: 0.9
training:
  epochs: 5000
  stop_below: 0.001
