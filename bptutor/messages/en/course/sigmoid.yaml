value:
  say: >-
    A chain of products is still only a straight line. To learn curves, a network bends its signals with an activation
    function. The classic one is the sigmoid, s, here in two lines. exp(−z) is e to the power −z.
  ask: 'What is s? Give three decimal places, or type the arithmetic: exp( ) works here.'
  hint: Work out u first, and then take one over it.
  then: Whatever z is, s lies between zero and one.
steepest:
  say: The sigmoid is shaped like a stretched S. It climbs from nearly zero to nearly one.
  ask: 'Predict: in which of these rows is it steepest?'
  low: Where s is near zero.
  middle: Where s is a half.
  high: Where s is near one.
  then: Even at its steepest the slope is only a quarter. Let us find its formula.
outer:
  say: The sigmoid is itself a chain of two, so we can walk back through it.
  ask: Start with the last line. What is the slope of s against u?
  hint: One over u is u to the power minus one. Its derivative is minus one over u squared.
  not_unsquared: "The sign is right, but differentiating lowers the power: u ends up squared."
inner:
  ask: 'One link further back: multiply by the slope of u against z. What is the slope of the whole sigmoid?'
  hint: The derivative of exp(−z) is −exp(−z). Two minus signs make a plus.
  then: That took some work. There is a shortcut, which you will use from now on.
shortcut:
  say: >-
    Here is the same product in letters. As exp(−z) is u − 1, it splits into two fractions. The first is s, and
    the second is what s lacks of one.
  ask: Use it at a new point. What is the slope here?
  hint: Use s, the sigmoid's output. You do not need z.
  then: The slope comes from the output alone, which the forward pass has already found.
flat:
  ask: Find a z at which the sigmoid is almost flat.
  hint: The slope is small when either of its factors is. Push s towards one, or towards zero.
  then: >-
    Out here the sigmoid is saturated. Any gradient that comes back through it is multiplied by almost nothing,
    so the weights before it barely learn.
through:
  ask: Now put a loss after it. What is the gradient of z?
  hint: 'Two links: the loss gives output minus target, and the sigmoid gives its slope.'
  then: 'To remember: going back through a sigmoid multiplies by s × (1 − s).'
