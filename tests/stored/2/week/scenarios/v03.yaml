format: 2
learning_rate: 0.9
input: [1.8, 1.6, 1.5]
target: [0.95]
layers:
  - weights:
      - [0.83, 0.17, 0.49]
      - [-0.69, 0.28, 0.37]
    bias: [-0.78, -0.18]
    activation: sigmoid
  - weights:
      - [-0.66, 0.56]
    bias: [0.53]
    activation: sigmoid
