net:
  say: >-
    A neuron, or unit, has several inputs. It multiplies each by its own weight, and adds them up with one
    more number that it learns: its bias, b. The total is its net input. Here in(X1) is the value of the
    input X1, and w(X1,O1) is the weight from X1 to the unit O1.
  ask: What is the net input?
  then: The bias lets a unit lean one way, even when its inputs are zero.
  hint: Multiply each input by its weight, add the two, and then add the bias.
out:
  ask: The net input goes through the sigmoid. What is the unit's output?
  hint: Take exp of minus the net input, add one, and take one over that.
way:
  say: >-
    Every weight of a unit acts through its net input. So we find that one gradient first, and share it. Most
    textbooks turn its sign round and call it δ (delta): it points the way that the net input should move.
  ask: 'Predict: what sign has δ here?'
  then: >-
    The output is too low, so the net input should rise. The gradient is negative, and δ is its opposite.
delta:
  say: >-
    You have done this chain already: the sigmoid's slope, times the miss. With the sign turned round, the miss
    is target minus output, which is called the error.
  ask: What is δ?
which:
  say: Both weights lead to the same unit, so they share its δ.
  ask: 'Predict: the weight from which input will change more?'
  not_X1: That weight is larger, but a weight's own size is not in its local derivative.
  then: >-
    The net input moves with a weight as fast as that weight's input. A larger input means a larger change.
change:
  say: >-
    Books write a weight's change as Δw. The minus sign of gradient descent is already inside δ, so none is left.
  ask: What is the change to the weight from X2?
new:
  ask: What is its new weight? Mind the signs.
bias:
  ask: A bias is a weight whose input is always one. What is its change?
  then: >-
    With all three changed, the output is nearer its target. To remember: δ is slope times error, and a weight
    changes by η times δ times its input.
