# Four gates, a cell state c and an output h.
title: An LSTM, through two steps
source: "Aidan Gomez's numerical LSTM example, from a secondary copy"
given:
  Wa: [0.45, 0.25]
  Wi: [0.95, 0.8]
  Wf: [0.7, 0.45]
  Wo: [0.6, 0.4]
  Ua: 0.15
  Ui: 0.8
  Uf: 0.1
  Uo: 0.25
  ba: 0.2
  bi: 0.65
  bf: 0.15
  bo: 0.1
  x0: [1, 2]
  x1: [0.5, 3]
  y0: 0.5
  y1: 1.25
  hs: 0
  cs: 0
graph:
  - a0 = tanh(Wa @ x0 + Ua * hs + ba)
  - i0 = sigmoid(Wi @ x0 + Ui * hs + bi)
  - f0 = sigmoid(Wf @ x0 + Uf * hs + bf)
  - o0 = sigmoid(Wo @ x0 + Uo * hs + bo)
  - c0 = a0 * i0 + f0 * cs
  - h0 = tanh(c0) * o0
  - a1 = tanh(Wa @ x1 + Ua * h0 + ba)
  - i1 = sigmoid(Wi @ x1 + Ui * h0 + bi)
  - f1 = sigmoid(Wf @ x1 + Uf * h0 + bf)
  - o1 = sigmoid(Wo @ x1 + Uo * h0 + bo)
  - c1 = a1 * i1 + f1 * c0
  - h1 = tanh(c1) * o1
  - L = (h0 - y0)^2 / 2 + (h1 - y1)^2 / 2
learn: [Wa, Wi, Wf, Wo, Ua, Ui, Uf, Uo, ba, bi, bf, bo]
learning_rate: 0.1
# The numbers as that source prints them: try `bptutor check lstm`.
answers:
  c0: 0.78572
  h0: 0.53631
  c1: 1.5176
  h1: 0.77197
