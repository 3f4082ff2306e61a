"""Help and syntax errors answer at once, because they load nothing heavy."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("arguments", "status"), [(["--help"], 0), (["run", "--help"], 0), (["run", "-e", "kfold(5"], 2)]
)
def test_neither_scikit_learn_nor_pandas(arguments, status):
    command = [sys.executable, "-X", "importtime", "-m", "valdsl", *arguments]
    outcome = subprocess.run(command, capture_output=True, text=True, check=False)
    imported = {line.rpartition("|")[2].strip() for line in outcome.stderr.splitlines()}
    assert outcome.returncode == status and "click" in imported
    assert not imported & {"sklearn", "pandas", "scipy"}
