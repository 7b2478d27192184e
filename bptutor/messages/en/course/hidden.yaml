blame:
  say: >-
    Put a unit between the input and the output. It is called hidden, because the data never say what its output
    should be.
  ask: Where can its δ come from?
  target: From comparing its output with the network's target.
  not_target: That target is for the output unit. A hidden unit may help most by doing the very opposite.
  back: From the δ of the unit after it, by the chain rule.
  none: 'Nowhere: with no target, it cannot learn.'
  not_none: It moves the output, and so the loss. Whatever moves the loss has a gradient.
  then: The error is sent back along the same weight that carried the signal forward.
way:
  say: >-
    The output unit's δ is positive: its net input should rise. Look at the weight that joins the two units.
  ask: 'Predict: what sign has the hidden unit''s δ?'
  then: The weight is negative, so the hidden unit helps by saying less.
delta:
  say: 'Two more links of the chain: back along the weight, and back through the hidden unit''s own sigmoid.'
  ask: What is the hidden unit's δ?
  then: It has the same shape as an output's δ. What came back stands where the error stood.
fork:
  say: Now the hidden unit feeds two outputs. That is a fork.
  ask: What is its δ now?
  hint: Multiply each output's δ by its weight, and add the two. Then multiply by the hidden unit's slope.
  then: That is the rule for any hidden unit, however deep.
change:
  ask: >-
    The weight into the hidden unit learns like any other. Pick the values that you need: what is its change?
  hint: Take the rate, the δ at the weight's far end, and the signal at its near end.
order:
  say: >-
    Here is a trap in many exams. Suppose that you have already updated the output's weight, and only then come
    to the hidden δ.
  ask: Which weight carries the error back?
  new: The new one, as it is better.
  not_new: It played no part in the output that we are correcting.
  old: The old one, which made this output.
  either: 'Either: they give the same δ.'
  not_either: They are close, so the slip is easy to miss. But only one gives the gradient.
  then: 'To remember: find every δ first, and only then change any weight.'
