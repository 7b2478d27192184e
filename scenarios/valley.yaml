# Steep walls and a nearly flat floor, which bends on its way to the least value, 0 at (1, 1).
# Try `bptutor train valley --compare optimizer=sgd,adam -o valley.svg`, or `--compare momentum=0,0.9`.
title: Down a curved valley
source: "The function is H. H. Rosenbrock's (The Computer Journal, 1960), with 10 in place of his 100"
given:
  x: -0.2
  y: 2
graph:
  - wall = y - x^2
  - floor = 1 - x
  - f = 10 * wall^2 + floor^2
learn: [x, y]
learning_rate: 0.01
training: {epochs: 5000, stop_below: 0.0001, compare: "optimizer=sgd,momentum,adam"}
