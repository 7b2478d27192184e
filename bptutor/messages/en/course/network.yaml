net:
  say: >-
    You now know every rule. Here is a full exercise from an Arabic lecture handout: five inputs, two hidden
    units and four outputs, all sigmoid. Each column of units is called a layer.
  ask: Forward first. What is the net input of H1?
  hint: Multiply each input by the weight below it, add the five, and then add the bias.
out:
  say: We will do the repeats for you.
  ask: What is the output of H1?
onward:
  ask: The hidden layer's signals go on to the output layer. What is the net input of O4?
  hint: A unit passes on its output, never its net input. Remember the bias.
loss:
  say: >-
    The forward pass is done. With several outputs, each has its own half square, and these are added up.
  ask: What is the loss?
  hint: Square each target minus its output, add the four, and halve.
worst:
  ask: 'Now backward. Predict by eye: which output has the largest δ, whatever its sign?'
  then: It missed by most, and is not saturated. An estimate like this catches many slips.
output_delta:
  ask: Work out that δ.
hidden_delta:
  ask: H1 feeds all four outputs. What is its δ? It is small, so give five decimal places.
  hint: Add up each δ times its weight. Then multiply by the hidden unit's slope.
  then: The outputs pull it in opposite ways, and nearly cancel.
late_weight:
  ask: Every δ is known, so the weights may change. What is the change to the weight from H1 to O2?
early_weight:
  ask: 'Two steps in one: what is the new weight from X3 to H1? Give four decimal places.'
  hint: Find the change first, from the rate, the δ and the input. Then add it to the weight.
after:
  say: >-
    All the other weights and biases change in the same way. That is one update. Then we run the forward pass
    again.
  ask: 'Predict: what has become of the loss?'
  gone: It is almost gone.
  not_gone: Remember how small the changes were.
  little: It has fallen a little.
  risen: It has risen.
  not_risen: That takes a step long enough to overshoot, and these were short.
  then: >-
    Training repeats this thousands of times. To remember the order: forward, output δ, hidden δ, changes. For
    every line of this exercise, run 'bptutor run arabic_example'.
