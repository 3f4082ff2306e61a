"""Every example spec is tidy, runs, and draws only the warnings that it is there to show."""

import runpy
from pathlib import Path

import pytest
from click.testing import CliRunner

import valdsl
from valdsl.cli import cli
from valdsl.designs import DESIGNS

FOLDER = Path(__file__).parents[2] / "specs"
SPECS = sorted(FOLDER.glob("*.val"))
MEANT = {
    "nested": {"unreachable-alpha", "dependent-splits"},
    "five_by_two": {"dependent-splits"},
    "resubstitution": {"optimistic-estimate"},
    "data_sets": {"unreachable-alpha"},
}


@pytest.mark.parametrize("path", SPECS, ids=lambda path: path.stem)
def test_spec(path):
    assert path.read_text(encoding="utf-8").startswith("# ")
    assert CliRunner().invoke(cli, ["fmt", "--check", str(path)]).exit_code == 0
    result = valdsl.load(path).run(jobs=1, progress=False)
    assert result.passed
    assert {each.code for each in result.diagnostics if each.severity != "note"} == MEANT.get(
        path.stem, set()
    )


def test_every_design_has_an_example():
    shown = {design.name for path in SPECS for design in valdsl.load(path).compiled.designs}
    assert shown >= DESIGNS.keys() - {"from_file"}


def test_the_tables_are_what_their_generator_writes():
    generator = runpy.run_path(str(FOLDER / "data/generate.py"))
    for name in generator["TABLES"]:
        assert (FOLDER / "data" / name).read_text(encoding="utf-8") == generator["text_of"](name)
