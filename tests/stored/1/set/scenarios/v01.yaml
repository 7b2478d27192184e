format: 1
title: "Han and Kamber's 3-2-1 example"
input: [1.7, 0.4, 0.5]
target: [0.85]
layers:
  - weights:
      - [0.48, 0.83, 0.33]
      - [0.76, -0.10, -0.79]
    bias: [-0.59, 0.36]
    activation: sigmoid
  - weights:
      - [-0.48, 0.25]
    bias: [0.83]
    activation: sigmoid
learning_rate: 0.9
