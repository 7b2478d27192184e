"""`why sigmoid`: the ideas of the subject, each in a screenful."""

from collections.abc import Iterator

from bptutor.document.blocks import Block, Rule, Text
from bptutor.document.notation import Sigma
from bptutor.engine.activations import ACTIVATIONS
from bptutor.engine.formula import Op, Symbol, exp
from bptutor.engine.names import Name
from bptutor.lesson.plan import Plan
from bptutor.messages import Words, languages, say, section
from bptutor.models.outline import derivative
from bptutor.reading.text import keyword
from bptutor.tutor import derivations
from bptutor.tutor.derivations import Passage

# An optimiser's idea: the engine's name for it, the settings that it adds, and the sentences under its rule.
UPDATES = {
    "learning_rate": ("sgd", (), ()),
    "momentum": ("sgd", ("momentum",), ()),
    "nesterov": ("nesterov", ("momentum",), ("topic.ahead.why",)),
    "weight_decay": ("sgd", ("decay",), ()),
    "adagrad": ("adagrad", (), ("topic.scaled_change.why",)),
    "rmsprop": ("rmsprop", (), ("topic.scaled_change.why",)),
    "adam": ("adam", (), ("topic.m.why", "topic.v.why", "idea.adam.hats", "topic.scaled_change.why")),
    "adamw": ("adamw", ("decay",), ()),
}
# Those that sentences alone can tell.
IN_WORDS = {
    "backpropagation": ("idea.backpropagation.what", "topic.downstream.why", "topic.fork.why", "topic.change.why"),
    "activation": ("topic.out.why", "idea.activation.what", "topic.slope.why"),
    "bias": ("idea.bias.what", "topic.grad_b.why"),
    "batch": ("topic.batch_loss.why", "topic.batch_gradient.why"),
    "convolution": ("graph.forward.conv", "graph.back.conv"),
    "pooling": ("idea.pooling.what", "graph.back.avgpool"),
    "forward_mode": ("topic.tangent.why",),
    "vanishing_gradients": ("idea.vanishing_gradients.what",),
}
IN_FORMULAS = ("gradient", "chain_rule", "delta", "loss", "fork", "transpose", "softmax", "cross_entropy")
IDEAS = (*IN_FORMULAS, *ACTIVATIONS, *UPDATES, *IN_WORDS)
SPELLINGS = {
    "derivative": "gradient", "grad": "gradient", "chain": "chain_rule", "δ": "delta", "error_term": "delta",
    "logistic": "sigmoid", "σ": "sigmoid", "binary_sigmoid": "sigmoid", "identity": "linear", "slope": "activation",
    "rate": "learning_rate", "lr": "learning_rate", "eta": "learning_rate", "η": "learning_rate",
    "sgd": "learning_rate", "gradient_descent": "learning_rate", "decay": "weight_decay", "error": "loss",
    "backprop": "backpropagation", "conv": "convolution", "maxpool": "pooling", "matrix": "transpose",
    "matmul": "transpose", "vanishing": "vanishing_gradients", "tangent": "forward_mode", "back": "delta",
}  # fmt: skip


def idea_named(typed: str) -> str | None:
    """By its keyword, or by its title in any language."""
    word = keyword(typed.strip().rstrip("?؟")).removeprefix("the_")
    for spelling in (word, word.removesuffix("s")):
        if (name := SPELLINGS.get(spelling, spelling)) in IDEAS:
            return name
    titles = ((name, section(lang, "idea").get(f"idea.{name}.title", "")) for lang in languages() for name in IDEAS)
    return None if word.isascii() else next((name for name, title in titles if keyword(title) == word), None)


def title(name: str) -> Words:
    key = f"idea.{name}.title"
    return say(key) if key in section("en", "idea") else name


def idea(plan: Plan, name: str) -> Iterator[Block]:
    for key, equations in _passages(plan, name):
        yield Text(say(key))
        if equations:
            yield Rule(equations)


def _passages(plan: Plan, name: str) -> Iterator[Passage]:
    names = plan.trace.names
    if name in IN_WORDS:
        yield from ((key, []) for key in IN_WORDS[name])
    elif name in UPDATES:
        optimizer, settings, afterwards = UPDATES[name]
        yield f"idea.{name}.what", derivations.update_rule(optimizer, names, *settings)
        yield from ((key, []) for key in ("idea.letters", *afterwards))
    elif name in ACTIVATIONS:
        x, y = (names.label(Name(kind, ("j",))) for kind in ("net", "out")) if plan.scenario.layers else "xy"
        yield from derivations.activation(name, Symbol(x), Symbol(y), derivative(y, x))
    elif name == "delta":
        yield from _delta(plan)
    else:
        yield from _in_formulas(name)


def _delta(plan: Plan) -> Iterator[Passage]:
    """With the scenario's own sign and rules, if it is a network."""
    yield "idea.delta.what", []
    chains = {step.topic: step for step in reversed(plan.steps) if step.first.kind == "delta" and not step.first.given}
    if not chains:
        yield "idea.delta.graph", [(Symbol("δ"), derivative("loss", "z"))]
        return
    first = chains.get("output_delta") or chains.get("direct_delta") or chains["hidden_delta"]
    yield "idea.delta.chain", [plan.outline.chain(first).equations[0], *plan.outline.rules(first)]
    if sent_back := next((step for step in plan.steps if step.topic == "hidden_back"), None):
        hidden = plan.outline.rules(chains["hidden_delta"]) if "hidden_delta" in chains else []
        yield "topic.hidden_back.why", [*plan.outline.rules(sent_back), *hidden]
    if plan.trace.model.sign(first.first) < 0:
        yield "chain.sign", []


def _in_formulas(name: str) -> Iterator[Passage]:
    by = derivative
    if name == "gradient":
        nudge = Symbol("h")
        rise = Op("loss", (Symbol("x") + nudge,)) - Op("loss", (Symbol("x"),))
        yield "idea.gradient.what", [(Symbol("slope"), rise / nudge)]
        yield "idea.gradient.limit", [(Symbol("gradient"), by("loss", "x"))]
        yield "idea.gradient.use", []
    elif name == "chain_rule":
        yield "idea.chain_rule.what", [(by("z", "x"), by("z", "y") * by("y", "x"))]
        yield "idea.chain_rule.paths", [(by("z", "x"), Sigma("k", by("z", "y[k]") * by("y[k]", "x")))]
        yield "idea.backpropagation.what", []
    elif name == "fork":
        yield "topic.fork.why", [(by("f", "x"), by("f", "u") * by("u", "x") + by("f", "v") * by("v", "x"))]
        yield "idea.fork.what", []
    elif name == "loss":
        error = Symbol("target") - Symbol("out")
        yield "topic.loss.why", []
        yield "idea.loss.what", [(Symbol("loss"), 0.5 * error**2), (by("loss", "out"), -error)]
    elif name == "transpose":
        w, x, up = Symbol("W"), Symbol("x"), by("f", "q")
        yield "graph.forward.matmul", [(Symbol("q"), Op("matmul", (w, x)))]
        yield "idea.transpose.what", [(by("f", "x[j]"), Sigma("i", Symbol("W[i,j]") * by("f", "q[i]")))]
        by_x, by_w = Op("matmul", (Op("transpose", (w,)), up)), Op("outer", (up, x))
        yield "graph.back.matmul", [(by("f", "x"), by_x), (by("f", "W"), by_w)]
    elif name == "softmax":
        z, whole, p, other = map(Symbol, ("z[j]", "S", "p[j]", "p[k]"))
        yield "graph.forward.softmax", [(p, exp(z) / whole), (whole, Sigma("k", exp(Symbol("z[k]"))))]
        yield from derivations.softmax(z, whole, p, other, by("p[j]", "z[j]"), by("p[k]", "z[j]"))
    else:
        yield from derivations.cross_entropy(Symbol("loss"), Symbol("p"), by("loss", "p"), by("loss", "z"))
