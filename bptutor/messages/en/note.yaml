saturated: "The activation is almost flat here, so a saturated unit learns very slowly: {names}"
dead_relu: "A dead ReLU: its slope is zero, so no error passes back through it from this example: {names}"
zero_input: "A zero input freezes its weight, which played no part in the error: {names}"
equal_weights: >-
  Hidden units with equal weights get equal changes, so they stay equal and do the work of one. This
  is why training starts from random weights: {names}
out_of_reach: "The target lies outside what this activation can give, so the error can never reach zero: {names}"
loss_rose: >-
  The loss went up. The step overshot, or momentum or weight decay pulled another way. Try a smaller
  learning rate.
loss_same: The loss did not change.
loss_stated: The first loss rests on stated values and the second on the weights, so they may not compare.
