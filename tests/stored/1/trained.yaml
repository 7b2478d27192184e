format: 1
examples:
  - {input: [-0.21566554640687688, 0, 1], target: [0]}
  - {input: [0.8626621856275075, 0, 1], target: [0]}
  - {input: [0, 0, 1], target: [0]}
  - {input: [-0.7548294124240691, 1, 0], target: [1]}
  - {input: [-1.293993278441261, 1, 0], target: [1]}
  - {input: [1.4018260516446996, 1, 0], target: [1]}
layers:
  - weights:
      - [0.2961496388498207, -1.3786747731738558, 1.3749702842742897]
      - [-0.12636281338564856, 1.9927843060866375, -1.9532736589343518]
    bias: [0.10629551110043317, -0.08048935284771298]
    activation: sigmoid
    previous_dw:
      - [-7.045620876477781e-05, -0.00168500758763936, 0.004018224066745627]
      - [-0.00028757958055921555, 0.001504070515823257, -0.004020993738024522]
    previous_db: [0.0023332164791062676, -0.002516923222201265]
  - weights:
      - [-2.228288923571614, 3.1465038709001583]
    bias: [-0.34625372150761263]
    activation: sigmoid
    previous_dw:
      - [-0.009687876167870186, 0.0019223784171068976]
    previous_db: [-0.009012136133412037]
learning_rate: 0.5
momentum: 0.5
print_givens: rounded
trained: true
training:
  epochs: 50
  shuffle: true
encoding:
  inputs:
    - {column: "weight", fill: 154.0, shift: 154.0, scale: 18.547236990991404}
    - {column: "skin", value: "rough"}
    - {column: "skin", value: "smooth"}
  targets: ["kind"]
  labels: ["apple", "orange"]
