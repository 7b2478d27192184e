# Its two running averages, and their correction.
title: Three steps of Adam
source: "Public notes on Adam, by GitHub user gbasran"
given:
  x: 5
graph:
  - f = x^2
learn: [x]
learning_rate: 0.1
optimizer: {name: adam, beta1: 0.9, beta2: 0.999, epsilon: 1e-08}
updates: 3
# The numbers as that source prints them: try `bptutor check adam`.
answers:
  grad(x): 10
  m(x): 1
  v(x): 0.1
  m_hat(x): 10
  v_hat(x): 100
  new(x): 4.9
  grad(x)@2: 9.8
  m(x)@2: 1.88
  v(x)@2: 0.19594
  m_hat(x)@2: 9.895
  v_hat(x)@2: 98.02
  new(x)@2: 4.8001
  grad(x)@3: 9.6002
  m(x)@3: 2.652
  v(x)@3: 0.28790
  m_hat(x)@3: 9.786
  v_hat(x)@3: 96.06
  new(x)@3: 4.7003
