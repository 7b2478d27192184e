by_out: "{factor} is how fast the loss rises as the unit's output does."
by_net: "{factor} is how fast the loss rises with that unit's net input. Its δ has already told us."
out_by_net: "{factor} is the slope of the activation: how fast the output moves with the net input."
softmax_by_net: >-
  {factor} is how this net input moves each probability: its own up, and the others down. The square
  bracket is one for its own, and else zero. The targets add up to one, so most of the sum cancels.
net_by_out: >-
  {factor} is the weight between the two, as the output is multiplied by it. The output reaches the loss
  through every unit of the next layer, so these paths are added.
net_by_in: >-
  {factor} is the weight that the input is multiplied by. The input feeds every unit of the first layer,
  so these paths are added.
net_by_w: "{factor} is the signal that the weight multiplies: the stronger it was, the more the weight mattered."
net_by_b: "{factor} is the constant input that the bias multiplies."
updated_weights: "This book departs from the chain rule here: it puts the updated weight in that weight's place."
upstream: "{factor} is upstream: how fast the result changes with the line. It has already come back."
local: "{factor} is local: how fast the line changes with this operand."
entries: >-
  The sum runs over the line's entries, as each is a path to the result. One that does not use the operand
  adds nothing.
together: Put together, they give the rule.
sign: >-
  The minus sign is this book's habit: its δ points the way that the loss falls, so that a change can
  simply follow it.
