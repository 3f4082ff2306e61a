"""Cells that were meant to confirm the defaults, showed misses, and so became part of the choice."""

from functools import partial

import numpy as np

from tests.calibration.confirmation import CLOSE, EMPTY, GROWN, LABELLED, PLAIN, SCHOOLS
from tests.calibration.learners import centroid, kernel, nearest, ridge, tree, tuned
from tests.calibration.populations import Population
from tests.calibration.simulation import Problem, cells
from valdsl.designs.bootstrap import Bootstrap
from valdsl.designs.holdout import Holdout, Subsample
from valdsl.designs.kfold import FiveByTwo, KFold
from valdsl.designs.leave_out import LeaveGroupOut, LeaveOneOut
from valdsl.designs.rolling import Rolling
from valdsl.metrics.custom import CustomMetric
from valdsl.metrics.labels import Accuracy
from valdsl.metrics.ranking import RocAuc

bayes = partial(centroid, priors=True)

WIDE = Problem(
    "LDA, 12 features, n=150", Population(effect=0.4, better=0.7, features=12), 150, ridge, stable=True
)
BIG = Problem(
    "Bayes, 20% positive, n=2000",
    Population(effect=0.7, better=0.82, shares=(0.8, 0.2)),
    2000,
    bayes,
    stable=True,
)
SCARCE = Problem(
    "Bayes, 5% positive, n=500", Population(effect=0.9, better=1.4, shares=(0.95, 0.05)), 500, bayes
)
THREE = Problem(
    "Bayes, 3 classes, n=120",
    Population(effect=0.6, better=1, shares=(0.5, 0.3, 0.2)),
    120,
    bayes,
    stable=True,
)
BLIND = Problem("LDA, no signal, n=80", Population(effect=0, better=0.7, features=8), 80, ridge)
SURE = Problem("LDA, 97% right, n=100", Population(effect=1.8, better=2.6), 100, ridge)
RINGS = Problem("1-NN, rings, n=120", Population(effect=0.8, better=2, features=3, rings=True), 120, nearest)
WIDTHS = Problem(
    "kernel, two widths, n=100", Population(effect=0.7, better=0), 100, partial(kernel, width=0.3), kernel
)
UNLIKE = Problem("1-NN and LDA, n=150", Population(effect=0.6, better=0), 150, nearest, ridge)
PICKED = Problem(
    "best 3 of 30, n=60", Population(effect=0.4, better=1, features=30), 60, partial(centroid, keep=3)
)
BUSH = Problem(
    "regression tree, n=80",
    Population(effect=0.4, better=1, shares=None, features=2),
    80,
    partial(tree, depth=3),
)
HEAVY = Problem(
    "ridge, t errors, n=400",
    Population(effect=0.3, better=0.45, shares=None, noise="t5"),
    400,
    ridge,
    stable=True,
)
FANNED = Problem(
    "ridge, uneven errors, n=60", Population(effect=0.2, better=0.6, shares=None, noise="uneven"), 60, ridge
)
NESTED = Problem(
    "nested ridge, n=100",
    Population(effect=0.15, better=0.4, shares=None, features=8),
    100,
    partial(tuned, options=[partial(ridge, penalty=penalty) for penalty in (1000, 30, 1)]),
)
SUBJECTS = Problem("LDA, 30 groups of 6", Population(effect=0.6, better=1.3, group_size=6), 180, ridge)
SITES = Problem(
    "ridge, 15 uneven groups",
    Population(effect=0.2, better=0.5, shares=None, group_size=20, uneven=True),
    300,
    ridge,
)
SURVEY = Problem(
    "ridge, weights, n=300", Population(effect=0.2, better=0.4, shares=None, weighted=True), 300, ridge
)

DRIFT = Problem(
    "ridge, AR 0.7, n=300",
    Population(effect=0.2, better=0.4, shares=None, features=4, memory=0.7),
    300,
    ridge,
)
SLOW = Problem(
    "ridge, AR 0.9, n=1000",
    Population(effect=0.3, better=0.6, shares=None, features=3, memory=0.9),
    1000,
    ridge,
)
SPELLS = Problem("LDA, AR 0.6, n=400", Population(effect=0.4, better=0.8, memory=0.6), 400, ridge)
STORES = Problem(
    "ridge, panel, AR 0.7, n=600",
    Population(effect=0.2, better=0.45, shares=None, features=3, memory=0.7, panel=5),
    600,
    ridge,
)

LONE = Problem(
    "best 1 of 40, n=200", Population(effect=0.3, better=0.7, features=40), 200, partial(centroid, keep=1)
)
TENTH = Problem(
    "Bayes, 10% positive, n=250", Population(effect=0.7, better=1.1, shares=(0.9, 0.1)), 250, bayes
)

MEDIAN = CustomMetric(
    name="median_error", function=lambda y, said: np.median(np.abs(y - said)), higher_is_better=False
)
PER_GROUP = Accuracy(unit="group"), RocAuc(unit="group", pooled=True)

CORE = [
    (WIDE, "accuracy log_loss"),
    (SCARCE, "f1 roc_auc"),
    (THREE, "f1_macro"),
    (BLIND, "balanced_accuracy"),
    (SURE, "error_rate"),
    (RINGS, "accuracy"),
    (WIDTHS, "brier"),
    (PICKED, "roc_auc"),
    (FANNED, "mse"),
]

# Counted classes get a narrower variance than ranks and losses, so they meet the hardest learners too.
COUNTED = [
    (PICKED, "accuracy mcc"),
    (LONE, "accuracy"),
    (WIDTHS, "accuracy"),
    (TENTH, "recall precision balanced_accuracy"),
]

CELLS = [
    *cells(KFold(k=10, repeats=4, stratified=True), *COUNTED),
    *cells(KFold(k=4, repeats=5, stratified=True), *COUNTED),
    *cells(Subsample(repeats=25, test=0.2, stratified=True), *COUNTED),
    *cells(KFold(k=10, repeats=5, stratified=True), (PLAIN, "accuracy roc_auc"), *LABELLED),
    *cells(KFold(k=4, repeats=3), (GROWN, "accuracy")),
    *cells(FiveByTwo(stratified=True), (EMPTY, "accuracy"), (CLOSE, "accuracy")),
    *cells(Subsample(repeats=20, test=0.15, stratified=True), *LABELLED),
    *cells(Bootstrap(repeats=40), *LABELLED),
    *cells(Bootstrap(repeats=20, estimator="point632plus"), (CLOSE, "accuracy")),
    *cells(KFold(k=5, stratified=True), *CORE, (BUSH, "r2"), (BIG, "recall"), (NESTED, "rmse")),
    *cells(KFold(k=8), (UNLIKE, "kappa"), (SUBJECTS, "accuracy"), (SITES, "mae"), (FANNED, (MEDIAN,))),
    *cells(KFold(k=5, repeats=5, stratified=True), *CORE, (HEAVY, "rmse"), (UNLIKE, "mcc")),
    *cells(
        KFold(k=10, repeats=10, stratified=True), (RINGS, "accuracy"), (WIDTHS, "brier"), (PICKED, "roc_auc")
    ),
    *cells(KFold(k=10, repeats=2), (BIG, "roc_auc f1"), (SURVEY, "mse"), (SUBJECTS, PER_GROUP)),
    *cells(KFold(k=3, repeats=2), (NESTED, "mse"), (SITES, "mae"), (FANNED, (MEDIAN,))),
    *cells(FiveByTwo(), (WIDE, "accuracy"), (RINGS, "accuracy"), (PICKED, "roc_auc"), (BUSH, "mse")),
    *cells(Subsample(repeats=10, test=0.3, stratified=True), *CORE),
    *cells(Bootstrap(repeats=30, stratified=True), *CORE),
    *cells(Bootstrap(repeats=25, estimator="leave_one_out"), (UNLIKE, "accuracy")),
    *cells(Bootstrap(repeats=25, estimator="point632"), (WIDE, "accuracy")),
    *cells(Bootstrap(repeats=25, estimator="point632plus"), (FANNED, "mae")),
    *cells(Bootstrap(repeats=25, estimator="optimism"), (PICKED, "roc_auc")),
    *cells(Bootstrap(repeats=25, estimator="naive"), (BLIND, "accuracy")),
    *cells(LeaveOneOut(), (BLIND, "accuracy"), (PICKED, "accuracy"), (RINGS, "f1"), (FANNED, "rmse")),
    *cells(LeaveGroupOut(), (SUBJECTS, "accuracy"), (SITES, "mae"), (SCHOOLS, "rmse")),
    *cells(Holdout(test=0.3, stratified=True), *CORE, (BIG, "roc_auc precision"), (HEAVY, "mae r2")),
    *cells(Holdout(test=0.4), (SUBJECTS, "accuracy"), (SITES, "mae"), (SURVEY, "mse"), (HEAVY, (MEDIAN,))),
    *cells(Holdout(test=0.4), (DRIFT, "rmse"), (SPELLS, "roc_auc")),
    *cells(Rolling(initial=60, window=60), (DRIFT, "mae"), (SPELLS, "accuracy")),
    *cells(Rolling(initial=200, horizon=7, gap=3), (SLOW, "mse"), (SPELLS, "log_loss")),
    *cells(Rolling(initial=40, horizon=4, step=1), (STORES, "mse")),
    *cells(Rolling(folds=3), (DRIFT, "mse"), (SPELLS, "roc_auc")),
]
