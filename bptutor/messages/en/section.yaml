forward: Forward pass
error: Error
output_deltas: Output deltas
hidden_deltas: Hidden deltas
gradients: Gradients
weights: Weight changes
biases: Bias changes
after: Forward pass on the new weights
after_step: Forward pass after the update
backward: Backward pass
tangents: Forward mode
update: Taking a step
