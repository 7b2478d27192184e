"""A network in matrices, for autograd to differentiate."""

import autograd.numpy as np
from support import ACTIVATIONS, LOSSES


def reference(spec):
    """The loss as a function of the parameters, in matrices, and the parameters to start from."""
    sign = -1 if "threshold" in spec["conventions"]["bias"] else 1
    masks = [np.array([[w is not None for w in row] for row in layer["weights"]]) for layer in spec["layers"]]

    def loss(parameters, batch):
        total = 0
        for example in batch:
            x = np.array(example["input"])
            for layer, mask, (w, b) in zip(spec["layers"], masks, parameters, strict=True):
                x = ACTIVATIONS[layer["activation"]](np.dot(w * mask, x) + sign * b * ("bias" in layer))
            total = total + LOSSES[spec["loss"]](x, np.array(example.get("target", 0.0)))
        return total / (len(batch) if spec["batch_combine"] == "mean" else 1)

    start = [
        [
            np.array([[w or 0.0 for w in row] for row in layer["weights"]]),
            np.array(layer.get("bias", [0.0] * len(layer["weights"]))),
        ]
        for layer in spec["layers"]
    ]
    size = len(spec["examples"]) if spec["batch_size"] == "all" else spec["batch_size"]
    return loss, start, [spec["examples"][n : n + size] for n in range(0, len(spec["examples"]), size)]


def links(trace, spec):
    """(layer, weight or bias, index), with the part of a name that goes with it."""
    units = trace.names.units
    for n, layer in enumerate(spec["layers"]):
        for j, row in enumerate(layer["weights"]):
            yield from ((n, 0, (j, i), f"w({units[n][i]},{units[n + 1][j]})") for i, w in enumerate(row) if w)
            if "bias" in layer:
                yield n, 1, j, f"b({units[n + 1][j]})"
