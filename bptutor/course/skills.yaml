# What `drill` sets, in the order of the course. Only the shape of a scenario counts: its numbers are drawn afresh.
scenarios:
  - &network
    input: [0.6, 0.9]
    target: [0.9, 0.1]
    layers:
      - {weights: [[0.3, -0.4], [0.7, 0.2]], bias: [0.1, -0.2]}
      - {weights: [[0.8, -0.6], [0.4, 0.3]], bias: [0.2, -0.1]}
    learning_rate: 0.4
skills:
  out: {chapter: sigmoid, scenario: *network, ask: [out(H1), out(H2), out(O2)], topics: [out]}
  net: {chapter: neuron, scenario: *network, ask: [net(H1), net(H2), net(O1)], topics: [net]}
  output_delta: {chapter: neuron, scenario: *network, ask: [delta(O1), delta(O2)], topics: [output_delta]}
  weight_change:
    chapter: neuron
    scenario: *network
    ask: ["dw(X1,H2)", "dw(X2,H1)", "dw(H1,O2)", "dw(H2,O1)", db(O1)]
    topics: [dw, db, grad_w, grad_b, batch_gradient]
  new_weight:
    chapter: neuron
    scenario: *network
    ask: ["new_w(X1,H2)", "new_w(H1,O2)", "new_w(H2,O1)"]
    topics: [new_w, new_b]
  hidden_delta: {chapter: hidden, scenario: *network, ask: [delta(H1), delta(H2)], topics: [hidden_delta]}
  loss: {chapter: network, scenario: *network, ask: [loss], topics: [loss, batch_loss]}
  softmax:
    chapter: softmax
    scenario:
      input: [0.6]
      target: [0, 1, 0]
      layers: [{weights: [[1], [0.5], [-0.5]], activation: softmax}]
      loss: cross_entropy
    ask: [out(O1), out(O3), delta(O2), delta(O3)]
    topics: [softmax, direct_delta]
