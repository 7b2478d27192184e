symbol: Symbol
meaning: Meaning
in: an input
target: the output that is wanted
w: the weight from one unit to the next
b: a unit's bias
sum: a unit's weighted sum, without its bias
net: a unit's net input
out: a unit's output
error: the target minus the output
share: one output's share of the loss
loss: the loss, which learning makes smaller
back: how much a unit's output matters to the loss
slope: the slope of the activation
delta: how much a unit's net input matters to the loss
grad: "the gradient: how fast the loss rises as this grows"
grad_in: the gradient at an input
local: the derivative of one line by one of its operands
tangent: its derivative by the chosen input
change: the change that an update adds
previous_change: what the update before added to it
new: the value after the update
ahead: where momentum alone would carry it
m: the running mean of its gradient
v: the memory of its squared gradient
m_hat: that mean, corrected for starting at zero
v_hat: that memory, corrected for starting at zero
rate: the learning rate
momentum: the momentum
decay: the weight decay
