"""The kinds of quantity that a network has."""

from bptutor.scenario.names import SETTING_SYMBOLS

# What comes before w or b in the kinds of a weight and of a bias, and how a lesson prints it.
PREFIXES = {"": "", "grad_": "grad_", "d": "Δ", "new_": "new_", "previous_d": "previous_Δ"}
PREFIXES |= {prefix: prefix for prefix in ("m_", "v_", "m_hat_", "v_hat_", "previous_m_", "previous_v_", "ahead_")}
WEIGHT_KINDS = tuple(prefix + "w" for prefix in PREFIXES)
BIAS_KINDS = tuple(prefix + "b" for prefix in PREFIXES)
UNIT_KINDS = ("in", "target", "sum", "net", "out", "error", "loss", "back", "slope", "delta", "grad_in", *BIAS_KINDS)
# ∂loss/∂net and ∂loss/∂out. A trace holds them as δ and back, which one convention gives the opposite sign.
TRUE_DERIVATIVES = {"grad_net": "delta", "grad_out": "back"}
SYMBOLS = {"delta": "δ"} | SETTING_SYMBOLS
SYMBOLS |= {prefix + letter: shown + letter for prefix, shown in PREFIXES.items() for letter in "wb"}
