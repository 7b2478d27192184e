"""A tutor for backpropagation. docs/api.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "InputError",
    "Quantity",
    "Scenario",
    "Trace",
    "check",
    "export",
    "load",
    "loads",
    "practice",
    "predict",
    "trace",
    "train",
]

if TYPE_CHECKING:
    from bptutor.api import (
        InputError,
        Quantity,
        Scenario,
        Trace,
        check,
        export,
        load,
        loads,
        practice,
        predict,
        trace,
        train,
    )


def __getattr__(name: str) -> object:
    """The API loads on first use, so that the command line pays only for what it runs."""
    if name not in __all__:
        raise AttributeError(f"module 'bptutor' has no attribute {name!r}")
    return getattr(import_module("bptutor.api"), name)
