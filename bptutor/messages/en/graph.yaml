title: Backpropagation through a graph
title_of: Backpropagation through {formula}
title_of_steps: An optimiser's steps
broken: A long line is broken into numbered steps, so that each has a simple derivative.
shapes: The shapes, in rows and columns, are {shapes}.
learned: An update moves {names}.
back_through: Back through {line}
fork: The fork at {name}
arrays: >-
  An array's gradient has the array's own shape, an entry for each entry. The sign · is a matrix product,
  and ⊙ multiplies entry by entry.
forward:
  matmul: Each entry of a matrix product is a row from the left times a column from the right, added up.
  conv: >-
    The kernel slides over the input. At each place it is multiplied by what it covers, and the products are
    added.
  maxpool: "Each window keeps only its largest entry. Those entries are marked: they are the mask for the way back."
  avgpool: Each window keeps the mean of its entries.
  softmax: Softmax turns scores into probabilities, which are positive and add up to one.
  dot: "Two vectors are multiplied entry by entry, and the products are added: a dot product."
back:
  add: A sum hands its gradient to every term unchanged, and negated to one that is subtracted.
  mul: In a product, the local derivative by each factor is the other factor.
  div: A quotient rises with its top, and moves towards zero as its bottom grows.
  max: >-
    Only the operand that was chosen gets the gradient. A condition in square brackets counts as one if it
    is true, and zero if not.
  relu: >-
    A ReLU lets the gradient through where it was on, and stops it where it was off. A condition in square
    brackets counts as one if it is true, and zero if not.
  from_result: This function's slope can be had from its own result, which the forward pass has kept.
  matmul: Each side of a matrix product gets the gradient times the other side, transposed so that the shapes fit.
  sum: Every entry that went into a sum gets its gradient. For a mean, that is divided by their number.
  softmax: >-
    Raising one score raises its own probability and lowers all the others, so every score hears from every
    probability.
  conv: >-
    The same kernel was used at every place, so each of its weights collects from them all. An input
    collects from every window that covered it. Both sums are convolutions themselves.
  maxpool: >-
    Each window's gradient goes back to the marked entry that it kept, and the rest get nothing. That is
    what 'unpool' does.
  avgpool: Each window's gradient is spread evenly over its entries.
  dot: In a dot product, each vector gets the gradient times the other vector.
  scale: A constant factor or divisor stays as it is in the derivative.
  power: A power's exponent comes down as a factor, and the exponent falls by one.
  ln: The slope of a logarithm is one over what it is taken of.
  sqrt: The slope of a square root is one over twice the root.
  abs: An absolute value keeps a positive number and negates a negative one, so its slope is the sign.
  wave: The slope of a sine is the cosine, and the slope of a cosine is minus the sine.
  pick: >-
    Only the entry that was picked gets the gradient. A 'onehot' array has a one at that place, and zeros
    elsewhere.
  shared: A value that was used for many entries collects from them all, and so its rule has a sum.
last: Nothing lies beyond the last line, so each operand's gradient is just this line's derivative by it.
waits: >-
  An operand that another line uses too must wait for its gradient, until all its lines have been gone
  back through.
