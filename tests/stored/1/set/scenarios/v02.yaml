format: 1
title: "Han and Kamber's 3-2-1 example"
input: [0.9, 1.5, 0.4]
target: [0.94]
layers:
  - weights:
      - [0.19, 0.67, 0.75]
      - [-0.57, -0.58, -0.56]
    bias: [0.87, -0.25]
    activation: sigmoid
  - weights:
      - [0.59, -0.48]
    bias: [0.71]
    activation: sigmoid
learning_rate: 0.9
