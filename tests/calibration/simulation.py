"""One simulated data set, taken through a real design to the evidence that a run would hold."""

import zlib
from collections.abc import Callable

import numpy as np
from attrs import frozen

from tests.calibration.learners import Fits
from tests.calibration.populations import Population
from valdsl.designs import Design, Rows
from valdsl.inference.evidence import Evidence
from valdsl.inference.setting import Setting
from valdsl.metrics import METRICS, Metric, Predictions, Target

_FRESH_ROWS, _FRESH_PER_TESTED = 800, 40


@frozen
class Problem:
    """Three candidates: a learner on each exchangeable block, and a rival."""

    name: str
    population: Population
    rows: int
    learner: Callable
    # Another learner on the first block. Without one, the rival is the same learner on the third block.
    rival: Callable | None = None
    stable: bool = False


@frozen
class Cell:
    problem: Problem
    design: Design
    metrics: tuple[Metric, ...]

    def __str__(self):
        return f"{self.design} {self.problem.name}"

    def setting(self, metric, evidence):
        target = evidence.target
        return Setting(
            shape=evidence.shape,
            metric=metric,
            task=target.task,
            rows=self.problem.rows,
            classes=target.class_count or None,
            groups=None if target.groups is None else evidence.splits.rows.units.count,
            timed=target.time is not None,
            weighted=target.weights is not None,
        )


def cells(design, *tasks):
    """A task is a problem and its metrics: their names, or the metrics themselves."""
    return [
        Cell(
            problem,
            design,
            tuple(METRICS[name]() for name in wanted.split()) if isinstance(wanted, str) else wanted,
        )
        for problem, wanted in tasks
    ]


def simulate(cell, seed, number):
    """The evidence, and what one of the fitted models predicts for fresh rows of the population."""
    problem, shape = cell.problem, cell.design.shape
    generator = np.random.default_rng([seed, zlib.crc32(str(cell).encode()), number])
    sample = problem.population.draw(generator, problem.rows)
    target, everything = _target(problem, sample), np.arange(problem.rows)
    rows = Rows(
        positions=everything,
        target=sample.target,
        numeric_target=target.classes is None,
        groups=sample.groups,
        time=sample.time,
    )
    splits = cell.design.splits(rows, int(generator.integers(2**31)))
    trains, tests, _ = map(list, zip(*splits, strict=True))
    unseen = _FRESH_PER_TESTED * len(tests[0]) if shape.kind == "holdout" else _FRESH_ROWS
    fresh = problem.population.draw(generator, unseen)
    parts = {
        "tested": (trains, tests),
        "fresh": (
            [everything if shape.needs_full_fit or shape.scores_all_rows else trains[number % len(trains)]],
            [problem.rows + np.arange(unseen)],
        ),
    }
    if shape.needs_full_fit:
        parts["full_fit"] = [everything], [everything]
    if shape.scores_all_rows:
        parts["extra"] = trains, [everything] * len(trains)
    both = np.concatenate([sample.blocks, fresh.blocks], axis=1)
    answers = _answers(problem, np.append(sample.target, fresh.target))
    found = {}
    for name, (fitted_on, predicted) in parts.items():
        fits = Fits.of(fitted_on, predicted, problem.rows)
        outputs = _outputs(problem, both if name == "fresh" else sample.blocks, answers, fits)
        bounds = np.cumsum([0, *map(len, predicted)])
        source, positions = (
            (_target(problem, fresh), np.arange(unseen)) if name == "fresh" else (target, fits.row)
        )
        found[name] = Predictions.of(source, positions, bounds, **outputs)
    on_fresh = found.pop("fresh")
    return Evidence(splits=splits, train_sizes=np.array(list(map(len, trains))), **found), on_fresh


def _target(problem, sample):
    shares = problem.population.shares
    return Target(
        values=sample.target,
        classes=None if shares is None else np.arange(len(shares)),
        weights=sample.weights,
        groups=sample.groups,
        time=sample.time,
    )


def _answers(problem, values):
    shares = problem.population.shares
    return values[:, None] if shares is None else np.eye(len(shares))[values]


def _outputs(problem, blocks, answers, fits):
    third = (problem.rival, blocks[0]) if problem.rival else (problem.learner, blocks[2])
    candidates = (problem.learner, blocks[0]), (problem.learner, blocks[1]), third
    said = np.array([learner(features, answers, fits) for learner, features in candidates], dtype=float)
    if problem.population.shares is None:
        return {"value": said[..., 0]}
    return {
        "value": said.argmax(axis=2),
        "proba": said,
        "ranking": said[..., 1:] if said.shape[2] == 2 else said,
    }


def truths(shape, estimates, on_fresh):
    """What the intervals should cover, [data sets, candidates], from scores of the same size."""
    if shape.kind == "holdout":
        return on_fresh
    # Under `rolling` a test window depends on the rows just before it, which fresh rows would not.
    means = np.nanmean(estimates if shape.kind == "rolling" else on_fresh, axis=0)
    return np.broadcast_to(means, estimates.shape)
