import itertools
import json
import os
import re
import shutil
import subprocess
import threading
from functools import cache

import matplotlib
import pytest
from click.testing import CliRunner

import valdsl
from valdsl.cli import cli
from valdsl.output.pages.notebook import plan_html
from valdsl.results.outline import Item

_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --remote-debugging-pipe"
)


@pytest.fixture(scope="module")
def reports(results, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    return cache(lambda name: results(name).report(folder / f"{name}.html"))


@pytest.mark.parametrize(
    ("name", "in_order"),
    [
        (
            "nested",
            "<h1>.*has the best roc_auc.*FAILED.*dependent-splits.*>Scores<.*<svg.*>Comparison in.*<svg"
            ".*>Splits<.*>group<.*>Tuning<.*winner of an outer split.*true positive rate"
            ".*observed share.*true class.*>Methods<.*Student.*>Spec<",
        ),
        ("timed", ">Splits<.*2020-01-01.*one standard error.*>Residuals<.*<svg"),
        ("sets", "mean rank over 2 data sets.*<h2>iris.*add <code>roc_auc</code>.*<h2>wine"),
        ("many", "Every pair.*no. 28 vs a model"),
    ],
)
def test_sections(reports, name, in_order):
    page = reports(name).read_text(encoding="utf-8")
    for phrase in in_order.split(".*"):
        _, found, page = page.partition(phrase)
        assert found, phrase


def test_names_stay_text(results, reports, hostile):
    pages = [
        reports("hostile").read_text("utf-8"),
        results("hostile")._repr_html_(),
        plan_html(Item(*hostile)),
    ]
    for page in pages:
        assert "&lt;script&gt;" in page
        assert "{{ 7 * 7 }}" in page
        assert not re.search("<script|<i>|\x1b", page)
    assert re.search(r"<text[^>]*>[^<]*\$\\nope\$", pages[0])


def test_a_stored_run_gives_the_same_report_and_leaves_matplotlib_alone(tmp_path):
    spec, settings = "data builtin(diabetes)\nmodel a = Ridge\nholdout", matplotlib.rcParams.copy()
    fresh = valdsl.run(spec, out=tmp_path / "run", jobs=1)
    page = fresh.report(tmp_path).read_text("utf-8")

    def report(*options):
        return CliRunner().invoke(cli, ["report", str(tmp_path / "run"), *options])

    assert report().exit_code == 0
    assert (tmp_path / "run/report.html").read_text("utf-8") == page
    assert dict.items(matplotlib.rcParams) == dict.items(settings)
    assert report("--methods").stdout == fresh.methods() + "\n"
    assert report("--table", "estimates", "--format", "latex").stdout == fresh.to_latex()
    (tmp_path / "run/split_map.parquet").write_bytes(b"damaged")
    assert report().exit_code == 2


class Browser:
    """Chromium, driven through its DevTools pipe."""

    def __init__(self, process):
        self.process, self.numbers, self.events, self.session = process, itertools.count(1), [], {}
        self.messages = self._messages()
        target = self.ask("Target.createTarget", url="about:blank")
        self.session = self.ask("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Network", "Log", "Runtime"):
            self.ask(f"{domain}.enable")

    def _messages(self):
        rest = b""
        while chunk := self.process.stdout.read1():
            *whole, rest = (rest + chunk).split(b"\0")
            yield from map(json.loads, whole)

    def _until(self, is_awaited):
        for message in self.messages:
            self.events.append(message)
            if is_awaited(message):
                return message
        pytest.fail("Chromium stopped")

    def ask(self, method, **params):
        message = {"id": next(self.numbers), "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()
        return self._until(lambda answer: answer.get("id") == message["id"])["result"]

    def visit(self, path, width):
        """What the page complained of, what it fetched, and how wide it is."""
        self.ask(
            "Emulation.setDeviceMetricsOverride", width=width, height=800, deviceScaleFactor=1, mobile=False
        )
        self.events.clear()
        self.ask("Page.navigate", url=path.as_uri())
        script = """new Promise(done => document.readyState == "complete" ? done() : onload = done)
            .then(() => document.documentElement.scrollWidth)"""
        needed = self.ask("Runtime.evaluate", expression=script, awaitPromise=True)["result"]["value"]
        noisy = ("Log.entryAdded", "Runtime.consoleAPICalled", "Runtime.exceptionThrown")
        complaints = [event["params"] for event in self.events if event.get("method") in noisy]
        asked = [
            e["params"]["request"]["url"]
            for e in self.events
            if e.get("method") == "Network.requestWillBeSent"
        ]
        return (
            complaints,
            [url for url in asked if url != path.as_uri() and not url.startswith("data:")],
            needed,
        )


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not program or os.name != "posix":
        pytest.skip("needs Chromium on PATH, and a POSIX shell")
    flags = [*_FLAGS.split(), f"--user-data-dir={tmp_path_factory.mktemp('profile')}"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)
    command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        watchdog = threading.Timer(300, process.kill)
        watchdog.start()
        try:
            yield Browser(process)
        finally:
            watchdog.cancel()
            process.terminate()


@pytest.mark.parametrize("name", ["nested", "timed", "hostile", "many", "sets"])
def test_chromium_neither_complains_nor_fetches_nor_scrolls_sideways(browser, reports, name):
    complaints, requests, width = browser.visit(reports(name), 360)
    assert (complaints, requests) == ([], [])
    assert 300 < width <= 360


def test_chromium_would_notice(browser, tmp_path):
    (page := tmp_path / "bad.html").write_text(
        '<img src="gone.png"><script>oops</script><p style="width:900px">.'
    )
    complaints, requests, width = browser.visit(page, 360)
    assert complaints
    assert requests == [(tmp_path / "gone.png").as_uri()]
    assert width > 900
