title: Where {name} comes from
given: This is given by the scenario, not worked out.
carried: This is the value that the previous update left.
chain: The chain rule, path by path
paths: >-
  {name} reaches the result along each path below. By the chain rule, the derivatives along a path
  multiply, and the paths add up to the gradient.
nudge: A check without calculus
nudged: "{name} is nudged up and down by {size}, and the result is measured both times."
agrees: The measured slope agrees with the gradient.
differs:
  updated_weights: >-
    The two differ, because this book sends the error back through updated weights. The true gradient
    is {measured}, and the book's is {worked}.
  stated: >-
    The two differ, because values that the exercise states do not move with the nudge. The measured slope
    is {measured}, and the gradient is {worked}.
  kink: >-
    The two differ, because the result has a corner or a sharp bend here. The measured slope is {measured},
    and the gradient is {worked}.
entry: To see the arithmetic, ask about one entry, such as {name}.
ideas_title: Ideas
ideas: Ask about any of these by name.
