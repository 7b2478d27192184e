format: 1
title: "Negnevitsky's XOR example, with thresholds"
input: [1.7, 0.4]
target: [0.86]
layers:
  - weights:
      - [-0.73, 0.48]
      - [0.33, -0.59]
    bias: [0.83, 0.83]
    activation: sigmoid
  - weights:
      - [0.75, 0.35]
    bias: [0.82]
    activation: sigmoid
learning_rate: 0.1
conventions:
  bias: threshold
