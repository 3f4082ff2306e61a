"""What an older valdsl wrote under older libraries must open for ever. Never renew these files."""

import shutil
from pathlib import Path

import pytest

import valdsl


@pytest.fixture(autouse=True)
def _copied(_in_a_new_folder):
    shutil.copytree(Path(__file__).with_name("format1"), ".", dirs_exist_ok=True)


def test_the_lock_still_holds():
    assert valdsl.load("plan.val").verify().same == ("protocol", "data", "splits", "models")


def test_the_run_still_opens(command):
    result = valdsl.load_result("run")
    assert result.to_dict()["models"]["bayes"]["metrics"]["accuracy"]["estimate"] == pytest.approx(28 / 48)
    assert "unreachable-alpha" in str(result)
    command("report", "run")
    assert "logistic" in Path("run/report.html").read_text(encoding="utf-8")


def test_the_run_can_be_run_again_on_the_same_splits(stored):
    columns = ["model", "split", "row", "target", "prediction"]
    before = valdsl.load_result("run").predictions[columns].to_numpy().tolist()
    assert stored("plan.val")[0].predictions[columns].to_numpy().tolist() == before
