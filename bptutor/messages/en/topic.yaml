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
    Each weight takes a small step that lowers the loss. The step grows with the learning rate η, with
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
