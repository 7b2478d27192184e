"""From the gradient g of a learned value x to the change that is added to x."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bptutor.engine.formula import Expr, apply


class Update(NamedTuple):
    """What an optimiser may use, for one value at one step."""

    x: Expr
    g: Expr
    settings: Mapping[str, Expr]  # rate and the optimiser's own; momentum and decay only where they are not 0
    previous: Mapping[str, Expr]  # the last step's "change", if there was one, and its state
    let: Callable[[str, Expr], Expr]  # names a formula, as the state of this step
    epsilon_inside: bool = False

    @property
    def decayed(self) -> Expr:
        """The gradient, with weight decay's pull towards zero."""
        return self.g + self.settings["decay"] * self.x if "decay" in self.settings else self.g

    def average(self, state: str, keep: str, latest: Expr) -> Expr:
        """A running average, which keeps a share of what it was and takes the rest from the latest value."""
        kept = self.settings[keep]
        return self.let(state, kept * self.previous[state] + (1 - kept) * latest)

    def scaled_step(self, direction: Expr, squares: Expr) -> Expr:
        """A step that is smaller where gradients have been large. ε only keeps the divisor from 0."""
        epsilon = self.settings["epsilon"]
        size = apply("sqrt", squares + epsilon) if self.epsilon_inside else apply("sqrt", squares) + epsilon
        return -self.settings["rate"] * direction / size

    def shrunk(self, change: Expr) -> Expr:
        return change - self.settings["rate"] * self.settings["decay"] * self.x if "decay" in self.settings else change


def sgd(u: Update) -> Expr:
    change = u.shrunk(-u.settings["rate"] * u.g)
    if "momentum" in u.settings and "change" in u.previous:
        return change + u.settings["momentum"] * u.previous["change"]
    return change


def pytorch_nesterov(u: Update) -> Expr:
    """Nesterov's method rearranged, so that g is taken at x itself."""
    m = u.let("m", u.settings["momentum"] * u.previous["m"] + u.decayed)
    return -u.settings["rate"] * (u.decayed + u.settings["momentum"] * m)


def adagrad(u: Update) -> Expr:
    return u.scaled_step(u.decayed, u.let("v", u.previous["v"] + u.decayed**2))


def rmsprop(u: Update) -> Expr:
    return u.scaled_step(u.decayed, u.average("v", "rho", u.decayed**2))


def adam(u: Update) -> Expr:
    m = u.average("m", "beta1", u.decayed)
    v = u.average("v", "beta2", u.decayed**2)
    # Both averages start from 0, which makes them too small at first.
    m_hat = u.let("m_hat", m / (1 - u.settings["beta1"] ** u.settings["step_number"]))
    v_hat = u.let("v_hat", v / (1 - u.settings["beta2"] ** u.settings["step_number"]))
    return u.scaled_step(m_hat, v_hat)


def adamw(u: Update) -> Expr:
    """Adam, with the decay kept out of its averages."""
    return u.shrunk(adam(u._replace(settings={key: q for key, q in u.settings.items() if key != "decay"})))


class Optimizer(NamedTuple):
    change: Callable[[Update], Expr]
    settings: tuple[str, ...]  # that it takes, beside rate and decay
    state: tuple[str, ...] = ()  # that it carries from step to step, from 0
    looks_ahead: bool = False  # g is taken where momentum alone would carry x: at x + α × previous change


OPTIMIZERS = {
    "sgd": Optimizer(sgd, ("momentum",)),
    "nesterov": Optimizer(sgd, ("momentum",), looks_ahead=True),
    "adagrad": Optimizer(adagrad, ("epsilon",), ("v",)),
    "rmsprop": Optimizer(rmsprop, ("rho", "epsilon"), ("v",)),
    "adam": Optimizer(adam, ("beta1", "beta2", "epsilon", "step_number"), ("m", "v")),
    "adamw": Optimizer(adamw, ("beta1", "beta2", "epsilon", "step_number"), ("m", "v")),
}
PYTORCH_NESTEROV = Optimizer(pytorch_nesterov, ("momentum",), ("m",))
