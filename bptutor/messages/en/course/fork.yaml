branch:
  say: >-
    So far each value was used once. Here x is used twice, so it reaches f along two paths. That is a fork.
    There is no loss here: gradients are slopes of the last line, f. The picture has each value above its
    name.
  ask: Start at the end, as always. What is the slope of f against p?
  hint: In a product, the slope by one factor is the other factor.
one_way:
  ask: Follow just the path through p. How much gradient does it bring back to x?
  hint: 'It is a plain chain: the gradient of p, times the slope of p against x.'
  not_other: That is what comes back along the other path.
other_way:
  ask: And the path through q?
  hint: The derivative of x squared is two x. Multiply the gradient of q by that.
join:
  say: Two gradients have come back to x. A nudge to x travels along both paths at once.
  ask: 'Predict: how do they make the one gradient of x?'
  multiply: Multiply them.
  not_multiply: Links that follow one another multiply. These paths run side by side.
  larger: Keep the larger.
  not_larger: The weaker path moves f too.
  add: Add them.
  mean: Average them.
  not_mean: The nudge is not shared out. Each path gets all of it.
  then: 'School calculus agrees: put two into that derivative. The product rule is just a fork.'
against:
  say: Paths can pull against each other.
  ask: Work out both paths in your head. What sign has the gradient of x?
  hint: What is subtracted sends its gradient back with a minus sign.
  then: They cancel. Following only one path would have shown a slope that is not there.
twice:
  say: A weight can be the fork. This network uses the same w in both links.
  ask: What is the gradient of w?
  hint: For each line that uses w, take that line's gradient times what multiplies w there. Then add.
  then: >-
    To remember: multiply along a path, and add across paths. The rest of this course uses those two rules again
    and again.
  not_multiplied: That multiplies the two paths. They run side by side, so add them.
