rate: The learning rate is {value}.
momentum: The momentum is {value}.
decay: The weight decay is {value}.
loss:
  half_squared: The loss is half the sum of the squared errors.
  squared: The loss is the sum of the squared errors, with no half.
  mean_squared: The loss is the mean of the squared errors.
  cross_entropy: The loss is the cross-entropy, with natural logarithms.
  binary_cross_entropy: The loss is the binary cross-entropy, with natural logarithms.
  absolute: The loss is the sum of the absolute errors.
  output: "There is no target: the output itself is differentiated, and stands in for the loss."
  typed: Each output's share of the loss is {value}.
delta:
  target_minus_output: δ has the sign of target minus output, so it points the way the loss falls.
  output_minus_target: δ has the sign of output minus target, so it points the way the loss rises.
batch_combine:
  mean: The weights change once for each batch, by the mean of its examples' gradients.
  sum: The weights change once for each batch, by the sum of its examples' gradients.
bias:
  learned: Each bias is added to its unit's sum, and learns like a weight.
  fixed: The biases stay as they are; only the weights learn.
  threshold: Each bias is a threshold. It is subtracted, and learns like a weight on an input of minus one.
  fixed_threshold: Each bias is a threshold. It is subtracted, and it stays as it is.
hidden_deltas:
  old_weights: Hidden deltas use the weights as they were in the forward pass.
  updated_weights: >-
    Hidden deltas here use the weights that have just been updated, as some books do. That is not
    the true gradient, which uses the weights of the forward pass.
weight_rows:
  to_unit: Each row of a weight matrix holds the weights into one unit.
  from_unit: Each row of a weight matrix holds the weights out of one unit.
optimizer: The optimiser is {value}.
steps_taken: "Steps that it has already taken: {n}"
activation: The activation of layer {value}
delta_of_output:
  output_minus_target: δ is the derivative of the output by a unit's net input.
  target_minus_output: δ is minus the derivative of the output by a unit's net input.
max_ties:
  first: Where values tie for the largest or the smallest, the first of them gets the gradient.
  split: Where values tie for the largest or the smallest, they share the gradient equally.
  all: Where values tie for the largest or the smallest, each of them gets the whole gradient.
convolution:
  unflipped: The kernel slides as it is written, without being flipped.
  flipped: The kernel is flipped before it slides.
nesterov:
  look_ahead: The gradient is taken where momentum alone would carry each value.
  pytorch: The gradient is taken at the value itself, as in PyTorch.
relu_at_zero:
  0: At exactly zero, the slope of a ReLU is taken as zero.
  1: At exactly zero, the slope of a ReLU is taken as one.
