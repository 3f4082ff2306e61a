"""A progress bar, with the time left, for runs that last."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

_PATIENCE_SECONDS = 2.0


@contextmanager
def progress(total: int, wanted: bool) -> Iterator[Callable[[int], None]]:
    """Gives the function that is told of finished fits. The bar is on stderr, and only where it is seen."""
    began, done = time.monotonic(), 0
    bar: Any = None
    with ExitStack() as stack:

        def advance(fits: int) -> None:
            nonlocal done, bar
            done += fits
            if wanted and bar is None and time.monotonic() - began > _PATIENCE_SECONDS:
                bar = stack.enter_context(_bar())
                bar.add_task("fitting", total=total, completed=done)
            if bar:
                bar.update(bar.task_ids[0], completed=done)

        yield advance


def _bar() -> Any:
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    columns = (
        "{task.description}",
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        "left",
    )
    is_seen = console.is_terminal or console.is_jupyter
    return bars.Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not is_seen
    )
