import json

import pytest
from click.testing import CliRunner

from valdsl.cli import cli


@pytest.mark.parametrize("mistake", [["--jobs", "two"], ["--bogus"]])
def test_json_is_printed_even_for_a_wrong_option(mistake):
    done = CliRunner().invoke(cli, ["run", "-e", "kfold(3)", *mistake, "--json"])
    (found,) = json.loads(done.stdout)["diagnostics"]
    assert done.exit_code == 2 and mistake[0] in found["message"]
    assert CliRunner().invoke(cli, ["run", "-e", "kfold(3)", *mistake]).stdout == ""
