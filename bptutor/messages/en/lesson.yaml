title: Backpropagation in a {shape} network
source: "Source: {source}"
givens: What is given
rows:
  to_unit: Each row below holds the weights into one unit, and then its bias if it has one.
  from_unit: Each row below holds the weights out of one unit. Biases, if any, are in the last row.
drawn: Weights that the scenario does not give are small random ones, from seed {seed}.
stated: The exercise states these values, and they are used as they are.
precision: >-
  Numbers are rounded only for printing: full precision is carried throughout. Where a line needs
  more digits to come out right on a calculator, it shows them.
step: "{layer}: {topic}"
of_update: "{section}, update {n}"
of_example: "{section}, example {n}"
of_batch: "{section}, whole batch"
after: Did it help? The same input goes through the network again, now with the new weights.
after_step: Did it help? The forward pass is worked again, now with the new values.
outcome: The loss before and after
loss_fell: The loss went down. Training repeats this update, often thousands of times.
ends:
  no_target: The scenario has no target, so the lesson ends after the forward pass.
  no_rate: The scenario has no learning rate, so the lesson ends after the gradients.
  too_little: That is all that can be worked out from what the exercise gives.
  nothing_learned: Those are all the gradients. To take a step with them, add 'learn' and 'learning_rate'.
results: The gradients, as formulas
summary: The update at a glance
matrices: >-
  In matrices, x is the input and t the target. Each layer has its weights W, with a row for each unit,
  its biases b, its net inputs z and its outputs a. The sign ⊙ multiplies entry by entry.
column:
  update: step
  old_value: old
  gradient: gradient
  change: change
  new_value: new
