graph: The computational graph, with values above its wires and gradients below
left_out: "Steps left out of the picture here: {count}"
epoch: Epoch
loss: Mean loss (logarithmic scale)
log_loss: Mean loss, as a power of ten
kept: the epoch whose weights were kept
threshold: "the threshold: {loss}"
start: the start
surface: "Each contour joins points of equal loss. Across: {across}. Up: {up}."
shades: "Each shade is a band of loss, and the lowest is blank. Across: {across}. Up: {up}."
