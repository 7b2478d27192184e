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
  maxpool: Each window's gradient goes back to the marked entry that it kept. The rest get nothing.
  avgpool: Each window's gradient is spread evenly over its entries.
