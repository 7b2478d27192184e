bias_left_out:
  name: bias left out
  why: The bias was left out of the net input.
activation_skipped:
  name: activation skipped
  why: The net input was used as the output, without the activation function.
slope_from_net:
  name: slope from net
  why: The slope's formula takes the unit's output. It was given the net input, or the output activated again.
slope_left_out:
  name: slope left out
  why: The slope of the activation was left out of δ.
updated_weights:
  name: updated weights
  why: The error was sent back through the new weights. It must go through those of the forward pass.
transposed_weights:
  name: transposed weights
  why: The weight matrix was read the other way round, with rows for columns.
one_path:
  name: one path only
  why: Only one path was followed back. A hidden unit collects the error from every unit that it feeds.
rate_left_out:
  name: rate left out
  why: The change was not multiplied by the learning rate.
momentum_left_out:
  name: momentum left out
  why: The momentum term, a share of the previous change, was left out.
decay_left_out:
  name: decay left out
  why: The weight decay term, which pulls the weight towards zero, was left out.
update_direction:
  name: update direction
  why: The change was applied the wrong way, uphill, which raises the loss.
factor_two:
  name: factor of two
  why: A half was lost or gained. Check whether the formula has one, and whether the square's two cancels it.
log_base:
  name: base of logarithm
  why: The logarithm was taken to another base. The loss uses the natural logarithm.
other_activation:
  name: other activation
  why: The sigmoid, or its slope, was used. This layer has another activation.
other_convention:
  name: other convention
  why: This is right under another book's convention, but not under this scenario's.
sign:
  name: sign
  why: A minus sign was lost or gained.
decimal_place:
  name: decimal place
  why: The decimal point slipped, in the result or in one of its terms.
wrong_operand:
  name: wrong operand
  why: "Another quantity was used in one operand's place: {other}"
copied:
  name: copied
  why: "This is the value of another line: {other}"
digit:
  name: digit
  why: One digit was changed, dropped or swapped with its neighbour.
unknown:
  name: unknown
  why: No known mistake clearly gives this number. Work the line again.
