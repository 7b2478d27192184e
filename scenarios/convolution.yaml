# A kernel slides over an image, and the largest response is compared with a target.
title: Convolution with pooling
source: "The layers of LeCun et al. (1998), with max pooling and numbers made for bptutor"
given:
  x: [[1, 2, 0, 1, 3], [0, 1, 3, 1, 0], [2, 1, 0, 2, 1], [1, 0, 2, 3, 1], [0, 2, 1, 0, 2]]
  k: [[0.5, -0.2], [0.3, 0.1]]
  t: [[1, 2], [1, 1]]
graph:
  - z = conv(x, k)
  - p = maxpool(z, 2)
  - e = p - t
  - L = sum(e^2) / 2
learn: [k]
learning_rate: 0.02
