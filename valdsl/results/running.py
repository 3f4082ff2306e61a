"""Runs each experiment, and draws the plan's conclusions."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from valdsl.arrays import Estimator
from valdsl.binding import Bound, Experiment
from valdsl.binding.binder import about
from valdsl.diagnostics import Collector, Diagnostic
from valdsl.execution import Assessment, Options, Runner, assess
from valdsl.inference.across import compare_across
from valdsl.results import describing, frames, remarks
from valdsl.results.conclusions import Conclusions, conclude
from valdsl.results.entries import model_entries
from valdsl.results.final import Shelf, final_of, model_of
from valdsl.results.record import Deferred, Record


class _Part(NamedTuple):
    experiment: Experiment
    assessment: Assessment
    conclusions: Conclusions
    summary: dict[str, Any]
    diagnostics: list[Diagnostic]
    model: Callable[[], Estimator] | None
    fits_reused: int


def run_bound(bound: Bound, options: Options, shelf: Shelf | None = None) -> Record:
    parts = [_run(experiment, options, shelf) for experiment in bound.experiments]
    everything = Collector(list(bound.diagnostics))
    summary = describing.plan_facts(bound.plan)
    if len(parts) == 1:
        everything.add(parts[0].diagnostics)
        summary |= parts[0].summary
    else:
        for part in parts:
            everything.add(about(part.experiment.name, each) for each in part.diagnostics)
        summary |= _across(bound, parts, everything)
    return Record(
        summary=summary | {"diagnostics": [each.to_dict() for each in everything.found]},
        diagnostics=tuple(everything.found),
        predictions=cache(partial(_table, parts, _predictions)),
        split_map=cache(partial(_table, parts, lambda part: frames.split_map(part.experiment))),
        models=Deferred({part.experiment.name: part.model for part in parts if part.model}),
        fits_reused=sum(part.fits_reused for part in parts),
    )


def _run(experiment: Experiment, options: Options, shelf: Shelf | None) -> _Part:
    found, final, model = Collector(), None, None
    with Runner(experiment, options) as runner:
        assessment = assess(runner)
        conclusions = conclude(experiment, assessment)
        if experiment.plan.refit and conclusions.selected_row is not None:
            with found.catching():
                final = final_of(runner, conclusions.selected_row, shelf)
                model = partial(model_of, final, experiment, conclusions.selected_row, options)
    if experiment.plan.refit and conclusions.selected_row is None and not assessment.failures:
        found.add([Diagnostic("nothing-selected", "no model was selected, so none is refitted")])
    found.add(remarks.about_fits(experiment, assessment, runner.warnings))
    found.add(conclusions.diagnostics)
    summary = describing.experiment_facts(experiment, assessment) | {
        "fits": {"planned": experiment.fits},
        "models": model_entries(experiment, assessment, conclusions),
        **conclusions.to_dict(),
        "refit": {"setting": dict(final.setting)} if final else None,
    }
    return _Part(experiment, assessment, conclusions, summary, found.found, model, runner.fits_reused)


def _across(bound: Bound, parts: list[_Part], found: Collector) -> dict[str, Any]:
    summary: dict[str, Any] = {
        "rows": sum(len(part.experiment.dataset) for part in parts),
        "datasets": {
            part.experiment.name: describing.plan_facts(bound.plan)
            | part.summary
            | {"diagnostics": [each.to_dict() for each in (*part.experiment.diagnostics, *part.diagnostics)]}
            for part in parts
        },
        "comparisons": [],
    }
    first = parts[0].experiment
    names = [n for n in first.row_names if not any(part.summary["models"][n]["failed"] for part in parts)]
    for test in reversed(bound.plan.tests or [None]):  # the first test's ranks are the ones shown
        metric = test.metric_for(first.metrics[0]) if test else first.metrics[0]
        metric = first.metrics[first.metrics.index(metric)]  # the caller's own knows its direction only there
        estimates = [
            [p.summary["models"][n]["metrics"][str(metric)]["estimate"] for n in names] for p in parts
        ]
        across = compare_across(test, names, np.array(estimates, dtype=float), metric)
        found.add(across.diagnostics)
        own = across.to_dict()
        summary |= own | {"comparisons": own["comparisons"] + summary["comparisons"]}
    return summary


def _predictions(part: _Part) -> pd.DataFrame:
    return frames.predictions(part.experiment, part.assessment, part.conclusions.selected_row)


def _table(parts: list[_Part], make: Any) -> pd.DataFrame:
    if len(parts) == 1:
        return make(parts[0])
    tables = {part.experiment.name: make(part) for part in parts}
    return pd.concat(tables, names=["dataset", None]).reset_index(0).reset_index(drop=True)
