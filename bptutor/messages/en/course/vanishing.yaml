layer:
  say: >-
    Why not stack a great many layers? Here are the last two of six sigmoid units in a row, from an input x to
    an output y.
  ask: Go back through the last unit. What is the slope of y against h5?
  hint: 'Two links: the sigmoid''s slope, from its output y, and then the weight.'
six:
  say: That was one layer. The other five are much the same.
  ask: 'Predict: about how much gradient is left at the input?'
  hint: Along a chain, slopes multiply.
  then: >-
    Each layer keeps about a fifth. The gradient vanishes, so the first layers learn thousands of times more slowly
    than the last.
relu:
  say: >-
    Swap each sigmoid for a ReLU. It passes a positive number on unchanged, and turns a negative one into zero.
    So its slope is one, or zero.
  ask: 'Predict: about how much reaches the input now, through six layers?'
  then: Only the weights are left to shrink it. That is a main reason why deep networks use ReLU.
explode:
  ask: >-
    A long product can go wrong the other way, too. Find a weight that makes the gradient explode: that is,
    grow huge.
  hint: The gradient at the input is the weight to the sixth power, while the units stay on.
  then: >-
    A gradient like that throws a weight far past the bottom. So starting weights are chosen to keep each layer's
    factor near one.
  say: Here are the same six ReLU units, all with the one weight w.
shortcut:
  say: >-
    Another cure is a skip connection, which adds a layer's input to its output. The sigmoid here is nearly flat.
  ask: What is the slope of y against x?
  hint: >-
    It is a fork. One path goes through the sigmoid and the weight. The other goes straight, with a slope of one.
  then: >-
    The straight path carries the gradient whole. To remember: a deep gradient is a long product, so its factors
    must stay near one.
