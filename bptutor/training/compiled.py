"""The kernel under numba: wherever it calls a step of arrays.py, the loop of that name is compiled in."""

from collections.abc import Callable
from inspect import getmembers, isfunction
from pathlib import Path
from types import ModuleType
from typing import Any
from zlib import crc32

from numba import njit
from numba.extending import overload

from bptutor.training import arrays, kernel, loops, power, rules

# Sums may be reordered and fused, which lets them use vector instructions. inf and nan keep their meaning.
OPTIONS = {"fastmath": {"reassoc", "contract", "nsz"}, "error_model": "numpy", "_nrt": False}


def _functions(module: ModuleType) -> dict[str, Callable[..., Any]]:
    return {name: f for name, f in getmembers(module, isfunction) if f.__module__ == module.__name__}


def _stand_in(called: Callable[..., Any], compiled: Callable[..., Any], **options: Any) -> None:
    overload(called, jit_options=OPTIONS | {"forceinline": True} | options, strict=False)(lambda *args: compiled)


for _name, _step in _functions(arrays).items():
    _stand_in(_step, getattr(loops, _name))
for _function in (loops.shape, *_functions(rules).values(), *_functions(kernel).values()):
    _stand_in(_function, _function, forceinline=_function.__name__ != "mean_loss")
_stand_in(power.exp, power.inline_exp, fastmath={"contract"})  # its order of sums is the point


def _cached(sources: int) -> Any:
    """numba's cache looks at one file and at what the function closes over, so it closes over all the sources."""

    def epochs(a: Any, x: Any, t: Any, orders: Any, count: int, watch: Any, done: int) -> tuple[int, int]:
        assert sources
        return kernel.epochs(a, x, t, orders, count, watch, done)

    return njit(cache=True, **OPTIONS)(epochs)


epochs = _cached(1 + crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))))
