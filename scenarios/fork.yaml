# b reaches the result along two paths, and their gradients add.
title: A fork
source: "Christopher Olah, Calculus on Computational Graphs"
given:
  a: 2
  b: 1
graph:
  - c = a + b
  - d = b + 1
  - e = c * d
# The numbers as that source prints them: try `bptutor check fork`.
answers:
  c: 3
  d: 2
  e: 6
  grad(c): 2
  grad(d): 3
  "local(c,a)": 1
  "local(c,b)": 1
  "local(d,b)": 1
  grad(a): 2
  grad(b): 5
