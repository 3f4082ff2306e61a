"""Scores, comparisons, the selection and the gates: all functions of the predictions."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from attrs import evolve, frozen

from valdsl.binding import Experiment
from valdsl.diagnostics import Diagnostic, counted
from valdsl.execution import Assessment
from valdsl.inference.comparing import Comparisons, compare
from valdsl.inference.estimate import is_mean_of_splits
from valdsl.inference.gating import Gate, GateOutcome
from valdsl.inference.methods import Method
from valdsl.inference.scores import Scores
from valdsl.inference.selecting import Selection, select
from valdsl.inference.setting import Setting
from valdsl.metrics import Metric


@frozen(kw_only=True, eq=False)
class Conclusions:
    # Of the rows that did not fail; empty if all did.
    scores: Mapping[Metric, Scores]
    comparisons: tuple[Comparisons, ...] = ()
    selection: Selection | None = None
    selected_row: int | None = None
    gates: tuple[GateOutcome, ...] = ()
    undefined: tuple[Diagnostic, ...] = ()

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return [*self.undefined, *(found for each in self.comparisons for found in each.diagnostics)]

    def to_dict(self) -> dict[str, Any]:
        return {
            "comparisons": [pair.to_dict() for each in self.comparisons for pair in each.pairs],
            "omnibus": next((each.omnibus.to_dict() for each in self.comparisons if each.omnibus), None),
            "selection": self.selection.to_dict() if self.selection else None,
            "gates": [gate.to_dict() for gate in self.gates],
        }


@np.errstate(all="ignore")
def conclude(experiment: Experiment, assessment: Assessment) -> Conclusions:
    plan, first = experiment.plan, experiment.metrics[0]
    if assessment.evidence is None:
        gates = tuple(GateOutcome(str(gate), False, "Every model failed.") for gate in plan.gates)
        return Conclusions(scores={}, gates=gates)
    scores = {metric: Scores.of(metric, assessment.evidence) for metric in experiment.metrics}
    names = [experiment.row_names[row] for row in assessment.sound]

    def grounds(metric: Metric) -> tuple[list[str], Scores, Setting, Method]:
        own = scores[metric]  # the caller's metric knows its direction only here, not in a test or gate
        return names, own, experiment.setting(own.metric), experiment.method(own.metric)

    def judge(gate: Gate) -> GateOutcome:
        lead = next(iter(plan.tests), None)
        _, own, setting, method = grounds(gate.metric or (lead.metric_for(first) if lead else first))
        # The validation rows chose the winner of `split`, so they would let it pass too easily.
        is_winner = selection is not None and list(gate.rows.values()) == [selection.model]
        if own.shape.reserve and is_winner:
            own = own.on_reserve()
        outcome = gate.judge(names, own, setting, method, lead, next(iter(comparisons), None))
        where = f" That is on the {'test' if is_winner else 'validation'} set." * own.shape.reserve
        return evolve(outcome, explanation=outcome.explanation + where)

    comparisons = tuple(compare(test, *grounds(test.metric_for(first))) for test in plan.tests)
    selection = (
        select(rule, names, scores[first], experiment.method(first)) if (rule := experiment.rule) else None
    )
    return Conclusions(
        scores=scores,
        comparisons=comparisons,
        selection=selection,
        selected_row=assessment.sound[selection.index] if selection and selection.index is not None else None,
        gates=tuple(map(judge, plan.gates)),
        undefined=tuple(filter(None, (_undefined(each, names) for each in scores.values()))),
    )


def _undefined(scores: Scores, names: list[str]) -> Diagnostic | None:
    """Some scores lack a value for reasons that only the predictions show, such as a kappa of 0/0."""
    rows, metric = np.flatnonzero(~np.isfinite(scores.estimates)), scores.metric
    if not len(rows):
        return None
    splits = np.flatnonzero(~np.isfinite(scores.per_split[rows[0]]))
    where = f" on {counted(len(splits), 'test set')}, first that of split {splits[0]}" if len(splits) else ""
    hint = f"use larger test sets, or score all predictions together with `{evolve(metric, pooled=True)}`"
    return Diagnostic(
        "metric-undefined",
        f"`{metric}` has no value for `{names[rows[0]]}`{where}, so there is no estimate",
        hint if is_mean_of_splits(metric, scores.shape) else "take another metric",
        metric.at(),
        severity="warning",
    )
