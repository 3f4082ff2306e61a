"""The result in a sentence."""

import math
from collections import Counter

from valdsl.diagnostics import counted, listed
from valdsl.output.content.numbers import Scale
from valdsl.output.content.reading import Json, families, first_metric, ranked
from valdsl.stats.rounding import TOLERANCE


def verdict(summary: Json) -> str:
    if family := next(families(summary), None):
        return verdict_of(summary, family.pairs)
    if "datasets" in summary:
        return (
            f"No two models have scores on all {len(summary['datasets']):,} data sets, so none were compared."
        )
    if summary["selection"]:
        return str(summary["selection"]["explanation"])
    metric, order = first_metric(summary), ranked(summary)
    if not order:
        return f"No model has a score in {metric}."
    score = summary["models"][order[0]]["metrics"][metric]
    scale = Scale([score["estimate"]])
    shown = scale(score["estimate"])
    if ends := score["interval"]:
        shown += f" (95% interval {scale(ends[0])} to {scale(ends[1])})"
    if len(order) == 1:
        return f"The {metric} of `{order[0]}` is {shown}."
    return (
        f"`{order[0]}` {_leads(summary, order, metric)} of {len(order):,} models, {shown}. "
        "Whether they differ by more than chance was not tested."
    )


def verdict_of(part: Json, pairs: list[Json]) -> str:
    """Of several pairs: how the model with the best score, or the best mean rank, fared."""
    metric, counts = pairs[0]["metric"], Counter(pair["verdict"] for pair in pairs)
    order = sorted(part["ranks"], key=part["ranks"].get) if "ranks" in part else ranked(part, metric)
    if len(pairs) == 1 or not order:
        return str(pairs[0]["explanation"])
    leader = order[0]
    opening = f"`{leader}` {_leads(part, order, metric)}"
    if all(pair["p_value"] is None for pair in pairs):
        return f"{opening}, but the test has no answer for any of the {len(pairs):,} pairs."
    shown = f"{counts['different']:,} of the {len(pairs):,} pairs are shown to differ in {metric}"
    if counts["equivalent"]:
        return f"{opening}. In all, {shown}, and {counts['equivalent']:,} to be equivalent."
    if not counts["different"]:
        side = " in the direction tested" * (pairs[0]["alternative"] != "two-sided")
        nothing = f"no difference{side} is shown in any of the {len(pairs):,} pairs"
        return f"{opening}, but {nothing}. That does not make the models equal."
    own = {next(n for n in p["models"] if n != leader): p for p in pairs if leader in p["models"]}
    beaten = [name for name, pair in own.items() if pair["winner"] == leader]
    if not beaten:
        return f"{opening}, but is not shown to be better than any other. In all, {shown}."
    if len(beaten) == len(order) - 1:
        return f"{opening}, and is better than every other model by more than chance explains."
    if len(own) < len(order) - 1:
        return f"{opening}, and is shown to be better than {_some(beaten)}. In all, {shown}."
    rest = [name for name in own if name not in beaten]
    return f"{opening}. It is shown to be better than {_some(beaten)}, but not than {_some(rest)}."


def _leads(part: Json, order: list[str], metric: str) -> str:
    if "ranks" in part:
        metric, top = "mean rank", [part["ranks"][name] for name in order[:2]]
    else:
        top = [part["models"][name]["metrics"][metric]["estimate"] for name in order[:2]]
    is_tied = len(top) == 2 and math.isclose(*top, rel_tol=TOLERANCE)
    return f"{'shares' if is_tied else 'has'} the best {metric}"


def _some(names: list[str]) -> str:
    return listed(names) if len(names) <= 3 else counted(len(names), "other")
