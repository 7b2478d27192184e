# From the same start, plain descent is still on the plateau when momentum has crossed it.
title: Momentum gets past a plateau
source: "The XOR problem, after Rumelhart, Hinton and Williams (1986)"
examples:
  - {input: [0, 0], target: [0]}
  - {input: [0, 1], target: [1]}
  - {input: [1, 0], target: [1]}
  - {input: [1, 1], target: [0]}
layers:
  - units: 2
  - units: 1
learning_rate: 0.3
momentum: 0.9
training:
  epochs: 1000
  compare: momentum=0,0.9
