"""Every key of a scenario, as JSON Schema. The loader takes its known keys from here."""

from typing import Any

from bptutor.messages import languages
from bptutor.scenario.model import ACTIVATIONS, COMBINES, CONVENTIONS, LOSSES, PRINT_GIVENS, SCALES

Schema = dict[str, Any]
FORMAT = 1


def key(description: str, *types: str, **more: Any) -> Schema:
    return {"description": description} | ({"type": list(types)} if types else {}) | more


def section(properties: dict[str, Schema]) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


NUMBER = ("number", "string")
WHOLE = ("integer", "string")
NUMBERS = ("array", "number", "string")

EXAMPLE = {
    "input": key("One number for each input.", *NUMBERS),
    "target": key("One number for each output. Without it the trace ends after the forward pass.", *NUMBERS),
}
LAYER = {
    "weights": key("A row for each unit of this layer. 'none' is a missing connection.", *NUMBERS),
    "units": key("Instead of weights: this many units, with small random weights and biases.", *WHOLE),
    "bias": key("One number for all units, a list, or 'none'.", *NUMBERS),
    "activation": key("The function that turns net into out.", enum=ACTIVATIONS),
    "learning_rate": key("This layer's own learning rate.", *NUMBER),
    "previous_dw": key("The last weight changes, for momentum: one number, or a matrix.", *NUMBERS),
    "previous_db": key("The last bias changes, for momentum: one number, or a list.", *NUMBERS),
}
CONVENTION = {
    "delta": key("The sign of δ.", enum=CONVENTIONS["delta"]),
    "bias": key("Whether a bias learns, and whether it is added or subtracted.", enum=CONVENTIONS["bias"]),
    "hidden_deltas": key("Which weights carry δ backwards.", enum=CONVENTIONS["hidden_deltas"]),
    "weight_rows": key("What a row of a weight matrix belongs to.", enum=CONVENTIONS["weight_rows"]),
}
DATA = {
    "file": key("A CSV with a header row, relative to the scenario.", "string"),
    "target": key("The target column, or a list of them.", "string", "array"),
    "ignore": key("Columns that are not inputs.", "string", "array"),
    "scale": key("How columns of numbers are scaled.", enum=SCALES),
}
TRAINING = {
    "epochs": key("The most epochs to run.", *WHOLE),
    "stop_below": key("Stop when the mean training loss is below this.", *NUMBER),
    "validation": key("The fraction of the examples to hold out.", *NUMBER),
    "stop_validation_below": key("Stop when the mean validation loss is below this.", *NUMBER),
    "patience": key("Stop after this many epochs with no better validation loss, and keep the best.", *WHOLE),
    "folds": key("Cross-validate on this many folds.", *WHOLE),
    "shuffle": key("Take the examples in a new order each epoch.", "boolean"),
    "compare": key("A setting and its values, as for --compare.", "string"),
}
FEATURE = {
    "column": key("The column of the data.", "string"),
    "value": key("For a column of text: the input is 1 where it has this value.", "string"),
    "fill": key("What a missing cell counts as.", *NUMBER),
    "shift": key("Subtracted first.", *NUMBER),
    "scale": key("Divided by next.", *NUMBER),
}
ENCODING = {
    "inputs": key("One entry for each input unit.", "array", items=section(FEATURE)),
    "outputs": key("Where targets are scaled: one entry for each output unit.", "array", items=section(FEATURE)),
    "targets": key("The target columns.", "array"),
    "labels": key("The classes, in the order of the outputs.", "array"),
    "sample": key("The examples are only some of those that it was trained on.", "boolean"),
}
SCENARIO = {
    "format": key("The version of this file format.", const=FORMAT),
    "title": key("The lesson's heading.", "string"),
    "source": key("The credit.", "string"),
    "lang": key("The language of lessons and reports.", enum=languages()),
    **EXAMPLE,
    "examples": key("Instead of input and target: a list of both.", "array", items=section(EXAMPLE)),
    "layers": key("The hidden layers, then the output layer.", "array", items=section(LAYER)),
    "loss": key("What learning makes smaller.", enum=LOSSES),
    "learning_rate": key("η. Without it the trace ends after the gradients.", *NUMBER),
    "momentum": key("α: the share of the last change that is added again.", *NUMBER),
    "weight_decay": key("λ: the pull of each weight towards zero.", *NUMBER),
    "updates": key("How many updates to trace.", *WHOLE),
    "batch_size": key("Examples in each update: a number, or 'all'.", *WHOLE),
    "batch_combine": key("How a batch's losses and gradients are combined.", enum=COMBINES),
    "seed": key("The seed of everything random.", *WHOLE),
    "conventions": key("Where books differ.", **section(CONVENTION)),
    "given": key("Quantities whose values the exercise states.", "object"),
    "names": key("The book's own names for units and quantities.", "object"),
    "print_givens": key("Whether long givens are printed whole, or rounded like results.", enum=PRINT_GIVENS),
    "data": key("Instead of examples: a table of them.", **section(DATA)),
    "training": key("For 'train'.", **section(TRAINING)),
    "trained": key("Written by 'train --save': the weights have seen these examples.", "boolean"),
    "encoding": key("Written by 'train --save', for 'predict'.", **section(ENCODING)),
    "answers": key("Somebody's working, for 'check'.", "object"),
}

_SKIP = "Skip connections are not supported: each layer is fed by the one before it alone."
REFUSED = dict.fromkeys(("skip", "skips", "skip_connections", "skip_weights", "residual", "from"), _SKIP) | {
    "dropout": "Remove it: every unit takes part in every update.",
    "recurrent": "Remove it: networks here only feed forward.",
    "optimizer": "Updates are gradient descent, with 'momentum' and 'weight_decay' if you want them.",
}
REFUSED |= dict.fromkeys(("lr", "eta", "η", "rate"), "Call it 'learning_rate'.")
REFUSED |= dict.fromkeys(("alpha", "α"), "Call it 'learning_rate' or 'momentum', whichever your book means.")
for _home, _keys in (("'training'", TRAINING), ("'conventions'", CONVENTION), ("a layer in 'layers'", LAYER)):
    REFUSED |= dict.fromkeys(_keys, f"It goes under {_home}, indented.")
REFUSED["bias"] = "Numbers go under a layer in 'layers', and a word such as 'fixed' under 'conventions'."


def json_schema() -> Schema:
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A bptutor scenario"}
    return head | section(SCENARIO) | {"required": ["layers"]}
