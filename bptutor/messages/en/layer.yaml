hidden: Hidden layer
numbered: Hidden layer {n}
output: Output layer
