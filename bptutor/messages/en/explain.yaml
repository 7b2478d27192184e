title: Where {name} comes from
given: This is given by the scenario, not worked out.
carried: This is the value that the previous update left.
chain: The chain rule
paths: >-
  It reaches the result along each path below. Along a path the derivatives multiply, and the paths add up
  to the gradient.
nudge: A check without calculus
nudged: It is nudged up and down, and the result is measured both times. The nudge is {size}.
agrees: The measured slope agrees with the gradient.
differs:
  updated_weights: >-
    The two differ, because this book sends the error back through updated weights. The true gradient
    is {measured}, and the book's is {worked}.
  stated: >-
    The two differ, because values that the exercise states do not move with the weight. The measured
    slope is {measured}, and the gradient is {worked}.
  kink: >-
    The two differ, because the loss has a corner or a sharp bend here. The measured slope is
    {measured}, and the gradient is {worked}.
