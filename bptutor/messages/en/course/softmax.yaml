share:
  say: >-
    To choose among classes, such as cat, dog and bird, we want probabilities. Softmax makes each net input positive
    with exp, and gives each class its share of the total.
  ask: What probability does the second class get?
  then: The three add up to one.
shift:
  ask: 'Predict: if we add ten to every net input, what does that probability do?'
  then: The top and the bottom grow by the same factor. Only the differences between classes matter.
loss:
  say: >-
    The true class has the target one, and the others zero. Softmax goes with a loss of its own, the cross-entropy:
    minus the natural logarithm of the probability given to the true class.
  ask: What is the loss? You may type ln( ).
  hint: Only the class whose target is one counts.
  then: Being sure and right costs nothing. Being sure and wrong costs without limit.
rival:
  say: The loss used only the second output. Recall that δ points the way that a net input should move.
  ask: 'Predict: what sign has the δ of the first class?'
  then: The classes share one total. Lowering a rival raises the true class.
delta:
  say: >-
    The logarithm turns the fraction into a difference of two terms (Σ means "add up over the classes"). Differentiate
    by one class's net input. The first term gives its exp over the total, which is its output. The second gives
    one if it is the true class, and otherwise zero: its target.
  ask: δ is minus that gradient. What is the δ of the true class?
  then: No slope is left to multiply by, so a badly wrong output learns fast.
change:
  ask: From δ on, all is as before. What is the change to the weight into the first class?
  hint: Its δ is its target minus its output. Multiply by the rate and the input.
  then: 'To remember: with softmax and cross-entropy, δ is just target minus output.'
