output:
  say: >-
    A network learns by making its mistakes smaller. This course teaches how, and needs only school calculus.
    Here is the smallest network there is: it multiplies an input x by a weight w, to give an output y.
  ask: What is its output? Type the number, or the arithmetic, and press Enter.
  hint: Put the numbers from the table into the formula.
  then: Working from the input to the output is called the forward pass.
  not_added: That adds the two. A weight multiplies its input.
loss:
  say: >-
    We wanted the output to be the target, t. The loss L says in one number how badly it missed. Squaring makes
    a miss in either direction count, and the half will tidy up the derivative.
  ask: What is the loss?
  hint: Subtract, square, and halve.
  then: The input and the target are data, and cannot change. Learning means changing w so that L falls.
  not_whole: That is the whole square. Halve it.
  not_unsquared: That is half the miss. Square the miss before you halve it.
predict:
  ask: 'Predict, with no arithmetic: if w grows a little, what does the loss do?'
  hint: Is the output too small or too large? Which way does a larger w move it?
  then: The output was too small, and a larger weight brings it closer to the target.
nudge:
  say: >-
    We nudged w up by h, and the loss went from L to L_new. The slope is the change in the loss, for each unit
    of change in w.
  ask: What slope does this nudge measure? Mind its sign.
  hint: Take the new loss minus the old one, and divide by the nudge.
  then: A negative slope says that the loss falls as w grows.
  not_undivided: That is the change in the loss. It has still to be divided by the nudge.
limit:
  say: >-
    Smaller nudges close in on one number: the derivative. It is written ∂L/∂w, and is the dL/dw of school, with
    everything but w held still. It is also called the gradient of w.
  ask: Which whole number are they closing in on?
  hint: >-
    The last column creeps towards a whole number, but never gets there. Give that number, with its sign.
  then: >-
    Calculus gives it with no nudging. Half the square of the miss, output minus target, has the miss itself
    as its slope. And y moves x times as fast as w, so multiply by x.
  not_row: That is what the smallest nudge measured. A smaller one still would come nearer to a whole number.
other_side:
  say: Here is the same network with a larger weight.
  ask: 'Predict: what sign does the gradient of w have now?'
  then: The output is now too large, so more weight means more loss.
yours:
  ask: 'Now work it out: the miss, output minus target, times the input.'
  hint: The output minus the target is the slope of L against y. Then y moves x times as fast as w.
  then: >-
    To remember: a gradient's sign says which way is uphill, and its size says how steep. Backpropagation is a
    quick way to find it for every weight.
