way:
  say: We are back at the first network, and we know its gradient.
  ask: To lower the loss, what should happen to w?
  up: Raise it.
  down: Lower it.
  same: Leave it.
  then: >-
    The gradient points uphill, so always step against it: up when it is negative, down when it is positive.
change:
  say: >-
    How far? We take a small share of the gradient. That share is the learning rate, η (eta), and we choose it
    ourselves. The minus sign turns uphill into downhill.
  ask: What is the change to w?
  then: A steep slope gives a long step, and a gentle one a short step.
new:
  ask: The change is added to the weight. What is the new weight?
  then: >-
    One such step is an update. "@after" marks a value after the update. The loss fell: the network has
    learned. Repeating this is called gradient descent.
shrink:
  say: We now take a second step from the new weight, with the same learning rate.
  ask: 'Predict: how will the second step compare with the first?'
  up: It is longer.
  down: It is shorter.
  same: It is the same.
  then: >-
    The loss is a bowl, which flattens towards its bottom. So descent slows down by itself, and the gradient must
    be worked out afresh at each step.
leap:
  say: Why not hurry? Start again, with a learning rate six times as large.
  ask: 'Predict: what does the loss do after one such step?'
  hint: Work out the new weight and its output, and compare that with the target.
  then: >-
    The direction was right, but the step crossed the bowl and landed higher on the far side. A slope is true
    only nearby.
tune:
  say: One rate crept, and another overshot. Now you choose.
  ask: Type learning rates until a single step lands near the bottom.
  hint: If the new output is below the target, go higher. If it is above, go lower.
  then: >-
    To remember: new weight = old weight − η × gradient. No one rate suits every weight of a real network, so
    it takes many small steps.
