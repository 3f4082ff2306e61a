import io
import sys
import threading
from types import SimpleNamespace

import pytest

from valdsl.output import progress as module
from valdsl.output.progress import Tally, progress


@pytest.mark.parametrize(
    ("seen", "expected"),
    [
        ([(5, 0)], "0 of 1,000 fits"),
        ([(10, 100)], "100 of 1,000 fits, about 2 min left"),
        # 500 were reused at once; the pace is that of the rest.
        ([(1, 500), (101, 600)], "600 of 1,000 fits, about 7 min left"),
        ([(9, 1000)], "1,000 of 1,000 fits, concluding"),
    ],
)
def test_time_left(seen, expected):
    tally = Tally(1000, began=0)
    for now, tally.done in seen:
        text = tally.text(now)
    assert text == expected


class Screen(io.StringIO):
    def __init__(self, is_terminal):
        super().__init__()
        self.is_terminal, self.painted = is_terminal, threading.Event()

    def isatty(self):
        return self.is_terminal

    def write(self, text):
        if "3 of 10 fits" in text:
            self.painted.set()
        return super().write(text)


@pytest.mark.parametrize(("is_terminal", "wanted"), [(True, True), (True, False), (False, True)])
def test_the_bar_is_only_where_it_is_wanted_and_seen(monkeypatch, is_terminal, wanted):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(module, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", screen := Screen(is_terminal))
    with progress(10, wanted) as advance:
        advance(3)
        screen.painted.wait(30 if is_terminal and wanted else 0.05)
    assert screen.painted.is_set() == bool(screen.getvalue()) == (is_terminal and wanted)


def test_a_notebook_gets_html_that_is_cleared_at_the_end(monkeypatch):
    updates, screen = [], Screen(False)
    handle = SimpleNamespace(update=lambda data, raw: (updates.append(data), screen.write(str(data))))
    monkeypatch.setattr(module, "PATIENCE_SECONDS", 0)
    monkeypatch.setitem(
        sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: SimpleNamespace(kernel=1))
    )
    monkeypatch.setitem(sys.modules, "IPython.display", SimpleNamespace(display=lambda *_, **__: handle))
    with progress(10, True) as advance:
        advance(3)
        screen.painted.wait(30)
    assert updates[-2]["text/html"].startswith('<progress value="3" max="10">')
    assert updates[-1] == {"text/plain": ""}
