"""Scores, comparisons, the selection and the gates: all functions of the predictions."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from attrs import frozen

from valdsl.binding import Experiment
from valdsl.diagnostics import Diagnostic
from valdsl.execution import Assessment
from valdsl.inference.comparing import Comparisons, compare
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

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return [diagnostic for each in self.comparisons for diagnostic in each.diagnostics]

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
        return names, scores[metric], experiment.setting(metric), experiment.method(metric)

    def judge(gate: Gate) -> GateOutcome:
        lead = next(iter(plan.tests), None)
        metric = gate.metric or (lead.metric_for(first) if lead else first)
        return gate.judge(*grounds(metric), lead, next(iter(comparisons), None))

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
    )
