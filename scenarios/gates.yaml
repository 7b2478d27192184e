# The first example of most courses.
title: An add gate and a multiply gate
source: "Stanford CS231n notes"
given:
  x: -2
  y: 5
  z: -4
graph:
  - q = x + y
  - f = q * z
# The numbers as that source prints them: try `bptutor check gates`.
answers:
  q: 3
  f: -12
  grad(q): -4
  grad(x): -4
  grad(y): -4
  grad(z): 3
