import io
import re
from itertools import chain

import pytest
from rich.cells import cell_len
from rich.console import Console

import valdsl
from valdsl.output.columns import panels
from valdsl.output.content.blocks import Sheet
from valdsl.output.content.estimates import estimate_sheet
from valdsl.output.content.numbers import Scale, p_value
from valdsl.output.content.reading import families, parts_of
from valdsl.output.content.verdict import verdict
from valdsl.output.terminal import result_view, tree_view
from valdsl.results.outline import Item


def shown(parts, width=80, encoding="utf-8"):
    stream = io.TextIOWrapper(io.BytesIO(), encoding=encoding, newline="\n", write_through=True)
    Console(file=stream, width=width, color_system=None).print(*parts)
    return stream.buffer.getvalue().decode(encoding)


def flowing(result):
    return " ".join(shown(result_view(result.record)).split())


@pytest.mark.parametrize("width", [40, 80])
def test_every_score_is_whole_within_the_width(any_result, width):
    text = shown(result_view(any_result.record), width)
    assert max(map(cell_len, text.splitlines())) <= width
    for part in parts_of(any_result.record.summary).values():
        assert all(cell in text for row in estimate_sheet(part).rows for cell in row[1:])


def test_the_cells_are_the_results_numbers(results):
    summary = results("nested").to_dict()
    for name, cell, _ in estimate_sheet(summary).rows:
        score = summary["models"][name]["metrics"]["roc_auc"]
        numbers = [float(each) for each in re.findall(r"[\d.]+", cell)]
        assert numbers == pytest.approx([score["estimate"], *score["interval"]], abs=5e-5)


def test_a_nested_run_shows_all_its_conclusions(results):
    text, summary = flowing(results("nested")), results("nested").to_dict()
    tuning, pair = summary["models"]["linear"]["tuning"], summary["comparisons"][1]
    for setting, wins in zip(tuning["candidates"], tuning["wins"], strict=True):
        assert (f"linear[C={setting['C']}] {wins} of 4" in text) == bool(wins)
    assert f"{pair['p_adjusted']:.3g} {pair['confirmation']['p_adjusted']:.3g} {pair['verdict']}" in text
    assert "actual no {} {} actual yes {} {}".format(*chain(*summary["models"]["bayes"]["confusion"])) in text
    assert "Order assumed, simplest first: bayes; guess; linear." in text
    assert "FAILED: `require guess.roc_auc >= 0.9`" in text


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("failed", "broken failed"),
        ("failed", "Scores on the validation set"),
        ("timed", "model mean sd min q1 median q3 max"),
        ("sets", "model mean rank iris wine bayes 1.00"),
        ("many", "Each model's verdicts in 435 pairs"),
    ],
)
def test_sections(results, name, expected):
    assert expected in flowing(results(name))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "ascii"])
def test_names_stay_text(results, hostile, encoding):
    tree = tree_view(Item(hostile[0], "", [Item("x", hostile[1])]))
    for parts in (result_view(results("hostile").record), [tree]):
        text = shown(parts, 200, encoding)
        assert "[red]a[/red]" in text
        assert r"\x1b[2J\nz" in text
        assert ("日本語" if encoding == "utf-8" else r"\u65e5") in text


@pytest.mark.parametrize(
    ("name", "width", "expected"),
    [
        ("a", 20, ["m         x     y", "a     1.000  22.0"]),
        ("a", 12, ["m         x", "a     1.000", "m        y", "a     22.0"]),
        (
            "a very long name of a model",
            20,
            ["m         x     y", "a very long name of", "a model", "      1.000  22.0"],
        ),
    ],
)
def test_layout(name, width, expected):
    found = panels(Sheet(["m", "x", "y"], [[name, "1.000", "22.0"]]), width)
    assert [line for top, body in found for line in top + body] == expected


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ([0.77123, 0.5, None], ["0.7712", "0.5000", "n/a"]),
        ([57.831, 3344.2], ["57.83", "3344.20"]),
        ([123456.7], ["123457"]),
        ([0.5, 0.5, -0.00002, -0.0], ["0.5000", "0.5000", "-2e-05", "0.0000"]),
        ([1.5e-12], ["1.500e-12"]),
        ([2.5e12], ["2.500e+12"]),
    ],
)
def test_digits(column, expected):
    assert list(map(Scale(column), column)) == expected


@pytest.mark.parametrize(
    ("p", "alpha", "expected"),
    [(0.0625, 0.05, "0.0625"), (0.049996, 0.05, "0.049996"), (1e-9, 0.05, "<0.0001"), (2e-5, 1e-5, "2e-05")],
)
def test_p_values_keep_their_side_of_alpha(p, alpha, expected):
    assert p_value(p, alpha) == expected


_MODELS = {"a": "GaussianNB", "twin": "GaussianNB", "b": "DummyClassifier", "c": "DummyClassifier"}


def _summary(names, stages):
    models = "".join(f"model {name} = {_MODELS[name]}\n" for name in names.split())
    return valdsl.run(f"data builtin(iris)\n{models}kfold(5) {stages}", jobs=1).to_dict()


@pytest.mark.parametrize(
    ("names", "stages", "expected"),
    [
        ("a", "", "The accuracy of `a` is 0.9"),
        ("b a", "", "`a` has the best accuracy of 2 models"),
        ("b a", "then compare", "`a` is better than `b`"),
        ("b a c", "then compare", "`a` has the best accuracy, and is better than every other model"),
        (
            "a twin b",
            "then compare",
            "`a` shares the best accuracy. It is shown to be better than `b`, but not than `twin`",
        ),
        ("a b c", "then compare(baseline=c)", "and is shown to be better than `c`. In all, 1 of the 2 pairs"),
        ("a b c", "then compare wilcoxon", "no difference is shown in any of the 3 pairs"),
        ("a b c", "then compare(alternative=less)", "no difference in the direction tested"),
    ],
)
def test_the_verdict_says_only_what_was_tested(names, stages, expected):
    assert expected in verdict(_summary(names, stages))


def test_each_compare_keeps_its_own_pairs():
    summary = _summary("a b c", "then compare(baseline=c) then compare sign")
    assert [(test["name"], len(pairs)) for test, pairs in families(summary)] == [("compare", 2), ("sign", 3)]
