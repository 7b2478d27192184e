slide:
  say: >-
    A pattern may turn up anywhere in a sound or a picture. So a convolution slides one small set of weights,
    the kernel k, along the input. At each place it multiplies what it covers, and adds.
  ask: Slide it down by one place. What is the second output?
  hint: The kernel now covers the second and third inputs.
shared:
  say: Here are all three outputs. Find the first weight, k[1], in them.
  ask: 'Predict: where does its gradient come from?'
  first: From the first output alone.
  not_first: It moves the other two as well.
  all: From all three, added up.
  mean: From all three, averaged.
  not_mean: A nudge to it acts in full at every place.
  then: A shared weight is a fork, with a path for each place.
kernel:
  ask: The loss has sent back a gradient for each output. What is the gradient of k[1]?
  hint: For each output, take its gradient times the input that met this weight there. Then add.
  then: 'You slid the gradients along the input: that is a convolution too.'
input:
  ask: An input is a fork too. What is the gradient of x[2]?
  hint: It is in two of the lines, and meets a different weight in each.
  then: It met the weights in reverse order, which is why books flip the kernel on the way back.
image:
  say: >-
    On a picture, a two-by-two kernel slides across and down, to four places. Its top right weight, k[1,2], meets
    the four inputs at the top right of x.
  ask: Fill in its gradient.
  hint: Lay the gradient of y over those four inputs. Multiply each pair, and add.
pool:
  say: >-
    Max pooling shrinks a picture: it cuts it into small windows, and keeps only the largest entry of each.
    Here z is one window, and p is what is kept.
  ask: 'Predict: what sign has the gradient of the bottom left entry?'
  hint: Nudge it a little. Does p move?
  then: >-
    Only the winner can move the result. To remember: a shared weight adds up its gradients, and a maximum hands
    its gradient to the winner.
