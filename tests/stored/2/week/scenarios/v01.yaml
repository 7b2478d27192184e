format: 2
learning_rate: 0.9
input: [1.7, 0.4, 0.7]
target: [0.12]
layers:
  - weights:
      - [0.57, 0.33, -0.59]
      - [0.75, 0.35, 0.82]
    bias: [0.83, -0.48]
    activation: sigmoid
  - weights:
      - [0.45, 0.83]
    bias: [0.48]
    activation: sigmoid
