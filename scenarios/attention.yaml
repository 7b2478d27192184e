# The last line is an array, so its gradient is stated.
title: Attention over two tokens
source: "An unattributed public exercise"
given:
  Q: [[1.0986122886681098], [0]]
  K: [[1], [0]]
  V: [[2], [0]]
  grad(O): [[1], [0]]
graph:
  - S = Q @ transpose(K)
  - A = softmax(S)
  - O = A @ V
# The numbers as that source prints them: try `bptutor check attention`.
answers:
  A: [[0.75, 0.25], [0.5, 0.5]]
  O: [[1.5], [1.0]]
  grad(Q): [[0.375], [0]]
  grad(K): [[0.4120], [-0.4120]]
  grad(V): [[0.75], [0.25]]
