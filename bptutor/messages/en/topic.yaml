sum:
  title: weighted sum
  why: Each signal that reaches the unit is multiplied by its weight, and the products are added.
net:
  title: net input
  why: >-
    Each unit j multiplies every signal from the units i before it by that connection's weight. The
    products and the bias, if there is one, make its net input.
out:
  title: output
  why: The activation function turns the net input into the signal that the unit passes on.
exp_sum:
  title: sum of the exponentials
  why: Every output of a softmax is divided by this same sum, so it is worked once.
softmax:
  title: output
  why: Softmax turns the net inputs into probabilities, which are positive and add up to one.
error:
  title: Error of each output
  why: The error is how far an output is from its target. A positive error means it is too low.
share:
  title: Each output's share of the loss
  why: The loss turns each miss into a cost, so that misses in opposite directions cannot cancel.
loss:
  title: Loss
  why: One number sums up how wrong the network is. Learning is the search for weights that lower it.
batch_loss:
  title: Loss of the batch
  why: The losses of the batch's examples are combined into one.
output_back:
  title: effect of the output on the loss
  why: "The chain rule starts at the end: how fast does the loss change as this output changes?"
hidden_back:
  title: error sent back
  why: >-
    A hidden unit has no target, so it takes its share of the blame from the units k that it feeds.
    Each of their deltas comes back along the weight that joins them.
slope:
  title: slope of the activation
  why: The slope says how much the output moves when the net input moves. A flat unit learns little.
output_delta:
  title: δ
  why: >-
    A unit's δ measures how much its net input matters to the loss. It is the slope of the activation
    times the effect of the output on the loss.
direct_delta:
  title: δ
  why: With a cross-entropy loss the activation's slope cancels out, and δ is just the error, up to its sign.
hidden_delta:
  title: δ
  why: What came back is multiplied by the slope of the unit's own activation, as at the output.
grad_w:
  title: gradient of each weight
  why: >-
    The gradient is how fast the loss rises as a weight grows. It comes from the δ at the weight's far
    end and the signal at its near end.
grad_b:
  title: gradient of each bias
  why: A bias is a weight on a constant input, so its gradient comes from δ alone.
batch_gradient:
  title: gradients of the batch
  why: Every example asks for its own change. Their gradients are combined before any weight moves.
dw:
  title: change of each weight
  why: >-
    Each weight takes a small step that lowers the loss. The step grows with the learning rate, with
    the δ of the unit it leads to, and with the signal it carried.
new_w:
  title: new weights
  why: Each change is added to its weight, with its sign.
db:
  title: change of each bias
  why: A bias is a weight on a constant input, so it changes by the same rule.
new_b:
  title: new biases
  why: Each change is added to its bias, with its sign.
line:
  title: Each line in turn
  why: >-
    Each line is worked from the givens and the lines above it. Its value is kept, as the backward pass will
    need it.
seed:
  title: Where it starts
  why: >-
    A gradient says how fast the last line changes as a value does. The last line changes exactly as fast as
    itself, so its own gradient is one.
local:
  title: Local derivatives
  why: "A local derivative looks at one line alone: how fast does it change as one of its operands does?"
downstream:
  title: The chain rule
  why: >-
    The chain rule: the gradient that has come back to a line (upstream), times the line's local derivative,
    is the gradient of its operand (downstream).
fork:
  title: A fork
  why: >-
    A value that several lines use acts on the result along each of them. Every branch sends back its own
    gradient, and these are added up.
unused:
  title: What nothing uses
  why: No later line uses this, so it cannot move the result, and its gradient is zero.
tangent:
  title: Tangents
  why: >-
    Forward mode asks how fast every line changes as one given does. That given's tangent is one, and the
    other givens' are zero. Each line adds up its operands' tangents, times its local derivatives.
grad_in:
  title: Gradient at each input
  why: "An input has a gradient too, although it is not learned: what the first layer sends back along its weights."
ahead:
  title: Looking ahead
  why: >-
    Momentum will carry each value on in any case. So Nesterov's method takes the gradient at the place
    where it would land.
m:
  title: Memory of the gradient
  why: m mixes this gradient with the earlier ones, so that a steady direction builds up and wobbles cancel.
v:
  title: Memory of its square
  why: v gathers the squares of the gradients, so it says how large they have been, whatever their sign.
m_hat:
  title: Bias correction
  why: >-
    m started from zero, so at first it is too small. This division makes up for that, and fades as the
    steps go on.
v_hat:
  title: Bias correction
  why: v also started from zero, and is corrected in the same way.
change:
  title: Change
  why: The gradient points uphill, so each value takes a step the other way. The learning rate sets its size.
scaled_change:
  title: Change
  why: >-
    The step is divided by the root of the gathered squares. So a value with large gradients slows down, and
    one with small gradients keeps up.
new:
  title: New values
  why: Each change is added to its value, with its sign.
