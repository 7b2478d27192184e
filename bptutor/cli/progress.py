"""A long run's progress bar, and Ctrl-C as a request to stop at the next safe moment."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

PATIENCE = 0.5  # seconds before a bar appears


@contextmanager
def watching() -> Iterator[Callable[[float], bool]]:
    """Yields a function that takes the share done, and answers whether to go on."""
    stop, start = threading.Event(), time.monotonic()
    show: Callable[[float], None] | None = None

    def interrupted(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a second one does not wait

    with ExitStack() as stack:

        def progress(done: float) -> bool:
            nonlocal show
            if not show and time.monotonic() - start > PATIENCE and sys.stderr.isatty():
                show = stack.enter_context(_bar())
            if show:
                show(done)
            return not stop.is_set()

        stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, interrupted))
        yield progress


@contextmanager
def _bar() -> Iterator[Callable[[float], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    columns = BarColumn(), TaskProgressColumn(), TimeRemainingColumn(), "Ctrl-C stops and reports"
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=1)
        yield lambda done: bar.update(task, completed=done)
