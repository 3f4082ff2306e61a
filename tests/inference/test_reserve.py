"""Under `split`, a gate on the winner reads the test set, and no other model's test score is used."""

import valdsl

SPEC = "data builtin(diabetes)\nmodel guess = DummyRegressor\nmodel ridge = Ridge(alpha=0.1)\nsplit"


def test_the_winner_is_gated_on_the_test_set():
    selection = valdsl.run(SPEC, jobs=1).to_dict()["selection"]
    validated, tested = selection["selection_score"], selection["estimate"]
    between = (validated + tested) / 2
    gates = f" then require ridge.rmse <= {between} then require guess.rmse <= 1000"
    winner, loser = valdsl.run(SPEC + gates, jobs=1).to_dict()["gates"]
    assert winner["passed"] == (tested <= between) != (validated <= between)
    assert winner["explanation"].endswith("on the test set.")
    assert loser["explanation"].endswith("on the validation set.")
