format: 2
learning_rate: 0.9
input: [0.8, 0.2, 1.4]
target: [0.80]
layers:
  - weights:
      - [-0.57, -0.58, -0.56]
      - [0.59, -0.48, 0.71]
    bias: [-0.25, 0.84]
    activation: sigmoid
  - weights:
      - [0.82, -0.53]
    bias: [-0.66]
    activation: sigmoid
