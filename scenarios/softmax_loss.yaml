# The second of three classes is the true one. The gradient at z comes out as p minus that one-hot target.
title: Softmax and its loss, as a graph
source: "The loss of Bridle (1990), with numbers made for bptutor"
given:
  z: [2, 1, 0.1]
graph:
  - p = softmax(z)
  - L = -ln(p[2])
