"""Checks of splits that valdsl did not draw to respect groups and time."""

from collections.abc import Iterator

import numpy as np

from valdsl.binding.experiment import Experiment
from valdsl.binding.scheme import Level, place_of
from valdsl.designs import Design
from valdsl.diagnostics import Diagnostic


def leaks(experiment: Experiment, design: Design, level: Level) -> Iterator[Diagnostic]:
    """Only a design that follows time or the user's own marks can cut a group or look ahead."""
    rows, dataset = experiment.scheme.rows, experiment.dataset
    timed = design.cuts_by_time(rows)
    is_panel = any(
        each.shape.kind == "rolling" and each.cuts_by_time(rows) for each in (design, experiment.plan.design)
    )
    groups = None if is_panel and timed else rows.groups
    time = rows.time if timed and design.is_given else None
    if not (design.is_given or timed or design.shape.kind == "rolling") or (groups is None and time is None):
        return
    for number, (train, test, extra) in enumerate(experiment.scheme.at(level)):
        where = place_of(level, number)
        for before, after in [(train, test)] + ([] if extra is None else [(np.append(train, test), extra)]):
            if groups is not None and (cut := np.isin(groups[after], groups[before])).any():
                assert dataset.group_names is not None
                group = dataset.group_names[groups[after][cut.argmax()]]
                message = f"{where} has rows of the group `{group}` on both sides"
                yield Diagnostic("group-leak", message, _group_hint(design, timed), design.at())
                groups = None
            if time is not None and (last := time[before].max()) >= (first := time[after].min()):
                message = (
                    f"{where} trains on rows up to {_shown(last)}, but tests on rows from {_shown(first)}"
                )
                hint = "use `rolling` or `holdout`; if order does not matter here, add the flag `ignore_time`"
                yield Diagnostic("time-leak", message, hint, design.at())
                time = None
        if groups is None and time is None:
            return


def _group_hint(design: Design, timed: bool) -> str:
    if design.is_given:
        return "give all rows of a group the same mark, or let `kfold` draw whole groups"
    if timed:
        return (
            "use `rolling` to follow the same groups through time, or add `ignore_time` to draw whole groups"
        )
    return "declare `time` to follow the same groups through it, or let `kfold` draw whole groups"


def _shown(time: np.generic) -> str:
    return str(np.datetime_as_string(time, unit="auto") if isinstance(time, np.datetime64) else time)
