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
  forward:
    chapter: slope
    scenario: h = w*x + b; e = h - t; L = e^2 / 2; w = -2; x = 3; b = 4; t = 5
    ask: [h, L]
    topics: [line]
  descent:
    chapter: step
    scenario: y = w*x; L = y^2; w = -1.5; x = 1.2; learn = [w]; learning_rate = 0.05
    ask: [change(w), new(w)]
    topics: [change, new]
  chain:
    chapter: chain
    scenario: h = w1*x; s = sigmoid(h); y = w2*s; L = y^2; w1 = -0.8; x = 1.5; w2 = -1.4
    ask: [grad(w1), grad(h), grad(s), grad(w2)]
    topics: [downstream]
  out: {chapter: sigmoid, scenario: *network, ask: [out(H1), out(H2), out(O2)], topics: [out]}
  fork:
    chapter: fork
    scenario: p = a*x; q = x^2; f = p*q; a = -3; x = 4
    ask: [grad(x)]
    topics: [fork]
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
  matrix:
    chapter: matrices
    scenario: y = W @ x; L = sum(y^2); W = [[0.2, -0.5], [0.7, 0.3]]; x = [1.5, -0.8]
    ask: ["grad(W[1,2])", "grad(W[2,1])", "grad(x[1])", "grad(x[2])"]
  softmax:
    chapter: softmax
    scenario:
      input: [0.6]
      target: [0, 1, 0]
      layers: [{weights: [[1], [0.5], [-0.5]], activation: softmax}]
      loss: cross_entropy
    ask: [out(O1), out(O3), delta(O2), delta(O3)]
    topics: [softmax, direct_delta]
  momentum:
    chapter: momentum
    scenario: L = w^2; w = -7; learn = [w]; learning_rate = 0.05; momentum = 0.7; updates = 2
    ask: [change(w)@2]
  adam:
    chapter: momentum
    scenario: L = w^2; w = -7; learn = [w]; learning_rate = 0.05; optimizer = adam; updates = 2
    ask: [m(w)@2, v(w)@2, m_hat(w)@2, change(w)@2]
    topics: [m, v, m_hat, v_hat, scaled_change]
  convolution:
    chapter: convolution
    scenario: y = conv(x, k); L = sum(y^2); x = [0.4, -0.7, 0.9, 0.3]; k = [0.8, -0.6]
    ask: ["grad(k[1])", "grad(k[2])", "grad(x[2])", "grad(x[3])"]
  time:
    chapter: time
    scenario: h1 = w*h0 + x1; h2 = w*h1 + x2; L = h2^2; w = 0.6; h0 = -0.7; x1 = 0.9; x2 = 0.4
    ask: [grad(w)]
