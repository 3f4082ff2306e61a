import numpy as np
import pytest
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from sklearn.metrics import confusion_matrix, roc_auc_score

import valdsl
from valdsl import plots


def lines(ax, **wanted):
    return [line for line in ax.lines if all(getattr(line, f"get_{k}")() == v for k, v in wanted.items())]


def test_estimates_on_the_callers_axes(results):
    result, ax = results("nested"), Figure().add_subplot()
    assert plots.estimates(result, "brier", ax=ax) is ax
    expected = result.estimates.query("metric == 'brier'")
    assert [label.get_text() for label in ax.get_yticklabels()] == list(expected["model"])
    assert [line.get_xdata()[0] for line in lines(ax, marker="o")] == list(expected["estimate"])
    assert [list(line.get_xdata()) for line in lines(ax, linewidth=2)] == expected[
        ["low", "high"]
    ].values.tolist()


def test_differences_are_first_minus_second_in_each_split(results):
    models = results("nested").to_dict()["models"]
    first, second = (np.array(models[name]["metrics"]["roc_auc"]["scores"]) for name in ("bayes", "guess"))
    dots = lines(plots.differences(results("nested")), markersize=3.5)[0]
    assert dots.get_xdata() == pytest.approx(first - second)


def test_the_splits_show_training_then_a_gap_then_testing(results):
    first_split = plots.splits(results("timed")).images[0].get_array()[0]
    runs = np.flatnonzero(np.diff(first_split, axis=0).any(axis=1)) + 1
    assert runs.tolist() == [60, 65, 75]
    assert tuple(first_split[70]) == to_rgba("#d55e00")


def test_the_dashed_line_is_the_bar_of_one_se(results):
    (line,) = lines(plots.tuning(results("timed")), linestyle="--")
    assert line.get_ydata()[0] == pytest.approx(results("timed").to_dict()["selection"]["threshold"])


def test_rings_mark_each_outer_splits_winner(results):
    tuning = results("nested").to_dict()["models"]["linear"]["tuning"]
    (rings,) = lines(plots.tuning(results("nested"), "linear"), markersize=8)
    assert list(rings.get_xdata()) == tuning["winners"]
    assert list(rings.get_ydata()) == [max(scores) for scores in tuning["inner_estimates"]]


def _area(ax):
    false, true = ax.lines[-1].get_data()
    return np.trapezoid(true, false)


def test_the_area_under_the_roc_curve_is_the_estimate(results):
    expected = results("nested").to_dict()["models"]["linear"]["metrics"]["roc_auc"]["estimate"]
    assert _area(plots.roc(results("nested"), "linear")) == pytest.approx(expected, abs=0.002)


def test_curves_follow_the_positive_class_and_the_weights(results, hostile):
    result = results("hostile")
    own = result.predictions[result.predictions["model"] == hostile[1]]
    hit, proba, weight = own["target"] == "_b", own["proba__b"], own["weight"]
    assert _area(plots.roc(result, hostile[1])) == pytest.approx(
        roc_auc_score(hit, proba, sample_weight=weight), abs=0.002
    )
    top = proba >= 0.9 * proba.max()
    expected = [np.average(each[top], weights=weight[top]) for each in (proba, hit)]
    assert plots.calibration(result, hostile[1]).lines[-1].get_xydata()[-1] == pytest.approx(expected)


def test_confusion_has_a_row_for_each_true_class(results):
    own = results("sets").predictions.query("dataset == 'wine' and model == 'guess'")
    ax = plots.confusion(results("sets"), "guess", dataset="wine")
    cells = {text.get_position()[::-1]: int(text.get_text()) for text in ax.texts}
    assert cells == dict(np.ndenumerate(confusion_matrix(own["target"], own["prediction"])))


def test_residuals(results):
    own = results("timed").predictions.query("model == 'ridge[alpha=1]'")
    points = plots.residuals(results("timed"), "ridge[alpha=1]").lines[0]
    assert points.get_ydata() == pytest.approx(own["target"] - own["prediction"])


def test_a_bar_joins_the_ranks_that_no_test_separates(results):
    assert list(lines(plots.ranks(results("sets")), linewidth=3)[0].get_xdata()) == [1, 2]


@pytest.mark.parametrize(
    ("plot", "name", "options", "expected"),
    [
        ("roc", "failed", {}, "add `roc_auc`"),
        ("calibration", "failed", {}, "add `brier`"),
        ("roc", "timed", {}, "residuals"),
        ("confusion", "timed", {}, "residuals"),
        ("residuals", "nested", {}, "confusion"),
        ("tuning", "failed", {}, "write choices"),
        ("ranks", "nested", {}, "several data sets"),
        ("splits", "sets", {}, "`iris` or `wine`"),
        ("estimates", "nested", {"metric": "rocauc"}, "did you mean `roc_auc`"),
        ("confusion", "failed", {"model": "broken"}, "no model `broken`"),
    ],
)
def test_what_cannot_be_drawn_says_why(results, plot, name, options, expected):
    with pytest.raises(valdsl.ValdslError, match=expected):
        getattr(plots, plot)(results(name), **options)
