"""A progress bar, with the time left, for runs that last."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from attrs import define, field

PATIENCE_SECONDS = 1.5
_TICK_SECONDS, _SETTLING_SECONDS = 0.25, 3

Painter = Callable[[int, int, str], None]


@define
class Tally:
    total: int
    done: int = 0
    began: float = field(factory=time.monotonic)
    # When work was first seen to be done, and how much. Starting workers and reusing fits set no pace.
    _first: tuple[float, int] | None = None

    def advance(self, fits: int) -> None:
        self.done += fits

    def text(self, now: float) -> str:
        done = min(self.done, self.total)
        if not done:
            return f"0 of {self.total:,} fits"
        self._first = self._first or (now, done)
        has_pace = done > self._first[1] and now - self._first[0] > _SETTLING_SECONDS
        since, before = self._first if has_pace else (self.began, 0)
        left = (now - since) / (done - before) * (self.total - done)
        return f"{done:,} of {self.total:,} fits, " + (
            f"about {_duration(left)} left" if left else "concluding"
        )


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


@contextmanager
def progress(total: int, wanted: bool) -> Iterator[Callable[[int], None]]:
    """Gives the function that is told of finished fits. The bar is on stderr, and only where it is seen."""
    tally, finished = Tally(total), threading.Event()
    canvas = _notebook if _in_notebook() else _terminal if sys.stderr and sys.stderr.isatty() else None
    if not (wanted and canvas):
        yield tally.advance
        return

    def keep_painting() -> None:  # in a thread, so that the bar also shows during one long fit
        if not finished.wait(PATIENCE_SECONDS):
            with canvas() as paint:
                while not finished.is_set():
                    paint(tally.done, total, tally.text(time.monotonic()))
                    finished.wait(_TICK_SECONDS)

    painter = threading.Thread(target=keep_painting, daemon=True)
    painter.start()
    try:
        yield tally.advance
    finally:
        finished.set()
        painter.join()


def _in_notebook() -> bool:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return hasattr(shell, "kernel")


@contextmanager
def _terminal() -> Iterator[Painter]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    options: dict[str, Any] = {"auto_refresh": False, "redirect_stdout": False, "redirect_stderr": False}
    with Progress(
        BarColumn(30), "{task.description}", console=Console(stderr=True), transient=True, **options
    ) as bar:
        task = bar.add_task("")
        yield lambda done, total, text: bar.update(
            task, completed=done, total=total, description=text, refresh=True
        )


@contextmanager
def _notebook() -> Iterator[Painter]:
    """Plain HTML, since rich's bar would need ipywidgets."""
    handle = sys.modules["IPython.display"].display({"text/plain": ""}, raw=True, display_id=True)

    def paint(done: int, total: int, text: str) -> None:
        bar = f'<progress value="{done}" max="{total}"></progress> {text}'
        handle.update({"text/html": bar, "text/plain": text}, raw=True)

    try:
        yield paint
    finally:
        handle.update({"text/plain": ""}, raw=True)
