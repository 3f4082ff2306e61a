"""Whether a test suits a plan, as far as that is known before any fit."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from attrs import evolve

from valdsl.diagnostics import Diagnostic, Span, counted, did_you_mean, listed
from valdsl.inference.methods import default_method
from valdsl.inference.setting import Setting

if TYPE_CHECKING:
    from valdsl.inference.comparing.test import Test

BARE = "write a bare `compare`, which takes the test that suits the design"
_MOST_SCORES = 64


def check(test: "Test", setting: Setting) -> list[Diagnostic]:
    setting = seen_by(test, setting)
    if errors := list(_rows(test, setting.names)):
        return errors
    if setting.data_sets > 1:
        within = test.within_data_set().check(evolve(setting, data_sets=1))
        across = unreachable(test, setting, setting.data_sets, "data set")
        return [across, *within] if across else within
    if mismatch := test.mismatch(setting):
        return [Diagnostic("test-mismatch", f"`{test.name}` {mismatch[0]}", mismatch[1], test.at())]
    found = [unreachable(test, setting, setting.shape.splits, "split"), _dependent(test, setting)]
    return [each for each in (*found, withheld(setting, test.at())) if each]


def seen_by(test: "Test", setting: Setting) -> Setting:
    """With the metric that the test compares."""
    return evolve(setting, metric=test.metric_for(setting.metric) if setting.metric else test.metric)


def unknown_row(name: str, names: Sequence[str] | None, span: Span | None) -> Diagnostic | None:
    if names is None or name in names:
        return None
    if candidates := [row for row in names if row.startswith(f"{name}[")]:
        return Diagnostic(
            "unknown-name",
            f"`{name}` has choices, so it stands for {listed(candidates, most=3)}",
            f'name one, as `"{candidates[0]}"`, or tune the model with `nested`',
            span,
        )
    return Diagnostic("unknown-name", f"there is no model `{name}`", did_you_mean(name, names), span)


def unreachable(test: "Test", setting: Setting, scores: int | None, noun: str) -> Diagnostic | None:
    pairs = test.pair_count(len(setting.names)) if setting.names else 1
    # Across data sets, a test that is not made for them gives way to one of signs or signed ranks.
    own = noun == "split" or test.spans_data_sets
    floor = test.smallest_p if own else test.all_one_way
    if scores is None or (smallest := min(1, floor(scores, pairs))) < test.alpha:
        return None
    alone = min(1, floor(scores, 1))
    adjusted = f", or {smallest:.4g} once adjusted for {pairs:,} pairs," if smallest > alone else ","
    enough = next((n for n in range(scores, _MOST_SCORES) if floor(n, pairs) < test.alpha), None)
    remedy = f"use at least {enough} {noun}s" if enough else "compare fewer pairs, with `baseline=`"
    name = f"`{test.name}`" if own and test.name != "friedman" else "the test of a pair"
    return Diagnostic(
        "unreachable-alpha",
        f"{name} on {counted(scores, noun)} cannot go below p = {alone:.4g}{adjusted} "
        f"so it can never find a difference at alpha = {test.alpha:g}",
        f"{BARE}, or {remedy}" if noun == "split" else remedy,
        test.at(),
    )


def withheld(setting: Setting, span: Span | None) -> Diagnostic | None:
    if not (reason := default_method(setting).withheld):
        return None
    hint = "use `kfold`, or `rolling` for rows in time order"
    return Diagnostic("no-inference", f"there will be no verdict: {reason}", hint, span)


def _rows(test: "Test", names: Sequence[str] | None) -> Iterator[Diagnostic]:
    if names is not None and len(names) < 2:
        message = (
            f"`compare` needs at least two models, and there is {f'only `{names[0]}`' if names else 'none'}"
        )
        hint = "add a model to compare with, such as `DummyClassifier` or `DummyRegressor`"
        yield Diagnostic("test-mismatch", message, hint, test.at())
    elif test.baseline is not None and (unknown := unknown_row(test.baseline, names, test.at("baseline"))):
        yield unknown


def _dependent(test: "Test", setting: Setting) -> Diagnostic | None:
    if not (reason := test.dependence(setting)):
        return None
    return Diagnostic(
        "dependent-splits",
        f"`{test.name}` {reason}, so it may find differences that are not there",
        f"{BARE}; until then, a verdict needs that test to agree",
        test.at(),
    )
