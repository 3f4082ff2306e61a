"""A small seeded part of the study. With 300 data sets, a rate of 4% has a standard error of 1.1 points."""

import pytest
from click.testing import CliRunner

from tests.calibration.__main__ import SETS, main
from tests.calibration.measurement import measure

CELLS = {str(cell): cell for cells in SETS.values() for cell in cells}


@pytest.mark.parametrize(
    ("name", "overconfident"),
    [
        ("kfold(10, stratified, repeats=10) best 1 of 20, faint signal", "corrected_t"),
        ("kfold(10, stratified) best 1 of 20, no signal", "paired_t"),
        ("loo best 1 of 20, no signal", "corrected_t"),
        ("bootstrap(50) centroid, n=60", "paired_t"),
        ("holdout centroid, 40 groups", "mcnemar"),
        ("holdout centroid, AR 0.8", "diebold_mariano"),
    ],
)
def test_the_default_holds_its_level_where_a_published_test_does_not(name, overconfident):
    (rates,) = measure(CELLS[name], 300, seed=1)
    assert rates.misses == []
    assert rates.power > 0.1
    assert rates.published[overconfident][0] > 0.065


def test_the_command_prints_a_table():
    result = CliRunner().invoke(main, ["--set", "choice", "--cells", "^loo.*n=60", "--data-sets", "5"])
    assert "| `loo` | centroid, n=60 | accuracy | calibrated_t |" in result.output
