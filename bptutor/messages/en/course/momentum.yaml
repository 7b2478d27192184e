second:
  say: >-
    Small steps down a long slope are slow. With momentum, each change keeps a share α (alpha) of the one before,
    like a rolling ball. The first change is done, and "@2" marks the second update.
  ask: What is the second change?
  hint: Take the usual step, and add α times the first change, with its sign.
  then: The slope has eased, and yet the step has grown.
race:
  say: Two learners start here with the same rate, and one has momentum. The bottom is at zero.
  ask: 'Predict: whose w is nearer to it after eight updates?'
  plain: The one without momentum.
  heavy: The one with momentum.
  then: >-
    Steps that agree build up, and steps that zigzag cancel. It can also roll through a small dip, or past the
    bottom.
mean:
  say: >-
    Adam is another rule for the step. It keeps two running averages for each weight. The first, m, averages
    the gradients, much like momentum. β₁ (beta) is the share of the old average that it keeps.
  ask: What is m after the first gradient?
  hint: The old average is zero, so only the second term counts.
  not_swapped: That gives the gradient the old average's share. The gradient gets what is left of one.
square:
  say: >-
    The second, v, averages the squares of the gradients. It says how large they have been, whatever their sign.
  ask: What is v?
  hint: Square the gradient first, and then take its small share.
  not_unsquared: That takes the gradient itself. This average takes its square.
correct:
  say: >-
    Both averages began at zero, so at first they are far too small. A division makes up for that, and "hat"
    marks the corrected value. Here t is no target: it counts the updates.
  ask: What is the corrected v?
  then: Those are the gradient's square and the gradient, as averages of a single gradient should be.
  hint: Work out the bottom first. It is tiny, so the result is much larger than v.
  not_beta: That uses the first β, which belongs to m. Each average has its own.
step:
  say: >-
    Adam divides the corrected m by the square root of the corrected v. The tiny ε (epsilon) only guards
    against dividing by zero.
  ask: What is the change?
  not_rootless: That leaves out the square root, which is written sqrt.
scale:
  ask: 'Predict: if the gradient is a hundred times as large, what does Adam''s first step do?'
  up: It gets longer.
  down: It gets shorter.
  then: >-
    The size cancels, so steep and flat weights move at a like pace. To remember: these methods change only the
    step. The gradients are found as before.
