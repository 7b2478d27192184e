# The mask is given. Dividing by the share that is kept leaves the mean signal as it was.
title: Dropout
source: "The method of Srivastava et al. (2014), in its inverted form, with numbers made for bptutor"
given:
  h: [0.8, 0.4, 1.2, 0.6]
  mask: [1, 0, 1, 1]
  w: [0.5, -0.3, 0.2, 0.4]
  t: 0.5
graph:
  - d = h * mask / 0.75
  - y = w @ d
  - L = (y - t)^2 / 2
learn: [w]
learning_rate: 0.1
