from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import valdsl
from valdsl.cli import cli


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def table(_in_a_new_folder):
    """Sixty rows, also saved as `t.csv`."""
    rng = np.random.RandomState(0)
    a, b, noise = rng.normal(size=(3, 60)).round(3)
    frame = pd.DataFrame({"key": [f"p{n:02}" for n in range(60)], "a": a, "b": b})
    frame = frame.assign(
        y=np.where(a + noise > 0, "yes", "no"), site=np.arange(60) % 12, day=np.arange(60) // 2
    )
    frame.to_csv("t.csv", index=False)
    return frame


@pytest.fixture
def spec(table):
    """Writes `plan.val` about that table."""

    def write(rest, roles="id=key", name="plan.val"):
        roles = ", ".join(filter(None, ["features=[a, b]", roles]))
        Path(name).write_text(f'data table("t.csv", target=y, {roles})\n{rest}\n')
        return name

    return write


@pytest.fixture
def command():
    def invoke(*arguments, status=0):
        result = CliRunner().invoke(cli, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture
def refusal():
    """The text of the error that a call raises."""

    def call(function, *arguments, **options):
        with pytest.raises(valdsl.ValdslError) as caught:
            function(*arguments, **options)
        return str(caught.value)

    return call


@pytest.fixture
def stored():
    """Runs into the folder `run`, and gives the result and how many fits it had to make."""

    def run(*arguments, **options):
        result = valdsl.run(*arguments, jobs=1, progress=False, out="run", **options)
        parts = result.record.summary.get("datasets", {"": result.record.summary}).values()
        return result, sum(part["fits"]["planned"] for part in parts) - result.record.fits_reused

    return run
