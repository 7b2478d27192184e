format: 1
examples:
  - {input: [-1.224744871391589], target: [0.1]}
  - {input: [0], target: [0.54]}
  - {input: [1.224744871391589], target: [0.9]}
layers:
  - weights:
      - [1.8069695547314273]
    bias: [0.12841080729423893]
    activation: sigmoid
learning_rate: 1
print_givens: rounded
trained: true
training:
  epochs: 200
  shuffle: true
encoding:
  inputs:
    - {column: "area", fill: 100.0, shift: 100.0, scale: 40.824829046386306}
  outputs:
    - {column: "price", shift: 75000.0, scale: 250000.0}
  targets: ["price"]
  labels: []
