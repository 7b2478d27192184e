# One feature, over a batch of four. x reaches y along three paths: itself, the mean and the variance.
title: Batch normalisation
source: "The method of Ioffe and Szegedy (2015), with numbers made for bptutor"
given:
  x: [1, 3, 4, 8]
  gamma: 1.5
  beta: 0.5
  grad(y): [0.4, -0.2, 0.1, 0.3]
graph:
  - mu = mean(x)
  - c = x - mu
  - var = mean(c^2)
  - sd = sqrt(var + 0.00001)
  - xhat = c / sd
  - y = gamma * xhat + beta
