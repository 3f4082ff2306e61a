"""Cells that played no part in choosing the defaults: other populations, sizes and designs."""

from functools import partial

import numpy as np

from tests.calibration.learners import centroid, kernel, nearest, ridge, tree, tuned
from tests.calibration.populations import Population
from tests.calibration.simulation import Problem, cells
from valdsl.designs.bootstrap import Bootstrap
from valdsl.designs.holdout import Holdout, Subsample
from valdsl.designs.kfold import FiveByTwo, KFold
from valdsl.designs.leave_out import LeaveGroupOut, LeaveOneOut
from valdsl.designs.rolling import Rolling
from valdsl.metrics.custom import CustomMetric

bayes = partial(centroid, priors=True)


def numeric(effect, better, **options):
    return Population(effect=effect, better=better, shares=None, **options)


PLAIN = Problem(
    "LDA, 3 features, n=300", Population(effect=0.7, better=1, features=3), 300, ridge, stable=True
)
MANY = Problem("ridge, n=2000", numeric(0.3, 0.36), 2000, ridge, stable=True)
TILTED = Problem(
    "Bayes, 15% positive, n=400",
    Population(effect=0.8, better=1.15, shares=(0.85, 0.15)),
    400,
    bayes,
    stable=True,
)
FOUR = Problem(
    "centroid, 4 classes, n=160", Population(effect=0.5, better=0.8, shares=(0.25,) * 4), 160, centroid
)
EMPTY = Problem("kernel, no signal, n=60", Population(effect=0, better=0.9, features=4), 60, kernel)
CLEAR = Problem("1-NN, 95% right, n=90", Population(effect=2.1, better=3, features=3), 90, nearest)
CLOSE = Problem("1-NN, n=140", Population(effect=0.8, better=1.4, features=3), 140, nearest)
SIFTED = Problem(
    "best 2 of 40, n=90", Population(effect=0.5, better=1, features=40), 90, partial(centroid, keep=2)
)
SMOOTH = Problem(
    "kernel and ridge, n=110", numeric(0.4, 0, features=3), 110, partial(kernel, width=0.5), ridge
)
LOPSIDED = Problem(
    "ridge, skewed errors, n=250", numeric(0.25, 0.45, noise="skewed"), 250, ridge, stable=True
)
GROWN = Problem("tree, rings, n=70", Population(effect=1, better=3, features=2, rings=True), 70, tree)
NESTED = Problem(
    "nested, best k of 12, n=120",
    Population(effect=0.4, better=0.8, features=12, informative=3),
    120,
    partial(tuned, options=[partial(centroid, keep=keep) for keep in (2, 12)]),
)
PATIENTS = Problem("1-NN, 25 groups of 5", Population(effect=0.7, better=1.6, group_size=5), 125, nearest)
SCHOOLS = Problem(
    "ridge, 12 uneven groups", numeric(0.25, 0.6, features=3, group_size=15, uneven=True), 180, ridge
)
FARMS = Problem(
    "ridge, 9 uneven groups", numeric(0.3, 0.7, features=2, group_size=25, uneven=True), 225, ridge
)
WARDS = Problem(
    "LDA, 16 uneven groups", Population(effect=0.6, better=1.5, group_size=12, uneven=True), 192, ridge
)
POLLED = Problem("LDA, weights, n=400", Population(effect=0.5, better=0.8, weighted=True), 400, ridge)

SHORT = Problem("LDA, n=80", Population(effect=0.6, better=1.1, features=4), 80, ridge, stable=True)
FEWER = Problem(
    "Bayes, 12% positive, n=300",
    Population(effect=0.9, better=1.4, shares=(0.88, 0.12)),
    300,
    bayes,
    stable=True,
)
CROWDED = Problem("LDA, 20 features, n=70", Population(effect=0.5, better=1, features=20), 70, ridge)
SOUGHT = Problem(
    "best 2 of 25, n=70", Population(effect=0.55, better=1.1, features=25), 70, partial(centroid, keep=2)
)
LOCAL = Problem(
    "kernel, 3 classes, n=110",
    Population(effect=0.7, better=1.3, features=3, shares=(0.4, 0.4, 0.2)),
    110,
    partial(kernel, width=0.4),
)

APART = Problem("1-NN, 92% right, n=130", Population(effect=1.6, better=2.2, features=4), 130, nearest)
CRISP = Problem(
    "kernel, 96% right, n=70", Population(effect=2.6, better=3.8, features=2), 70, partial(kernel, width=0.3)
)

DAILY = Problem("ridge, AR 0.6, n=365", numeric(0.3, 0.5, features=3, memory=0.6), 365, ridge)
STICKY = Problem("ridge, AR 0.85, n=700", numeric(0.25, 0.55, features=2, memory=0.85), 700, ridge)
REGIMES = Problem(
    "Bayes, AR 0.7, n=500", Population(effect=0.5, better=0.9, features=3, memory=0.7), 500, bayes
)
SHOPS = Problem("ridge, panel, AR 0.4, n=800", numeric(0.2, 0.4, features=2, memory=0.4, panel=8), 800, ridge)

TAIL = CustomMetric(
    name="upper_quartile",
    function=lambda y, said: np.quantile(np.abs(y - said), 0.75),
    higher_is_better=False,
)

RETESTED = [(EMPTY, "roc_auc"), (SMOOTH, "mse"), (LOPSIDED, "rmse")]
# Where rows are tested again, these informed a revision, and so stand among its cells.
LABELLED = [
    (TILTED, "f1"),
    (FOUR, "balanced_accuracy"),
    (CLEAR, "accuracy"),
    (CLOSE, "accuracy"),
    (SIFTED, "accuracy"),
]
CORE = [(PLAIN, "accuracy roc_auc"), *LABELLED, *RETESTED]
COUNTED = [
    (SHORT, "accuracy"),
    (FEWER, "f1 recall mcc"),
    (CROWDED, "accuracy"),
    (SOUGHT, "accuracy kappa"),
    (LOCAL, "accuracy f1_macro"),
    (APART, "accuracy f1"),
    (CRISP, "error_rate"),
]

CELLS = [
    *cells(KFold(k=8, repeats=6, stratified=True), *COUNTED),
    *cells(Subsample(repeats=16, test=0.25, stratified=True), *COUNTED),
    *cells(Bootstrap(repeats=35, stratified=True), *COUNTED),
    *cells(KFold(k=10, stratified=True), *CORE, (MANY, "r2"), (GROWN, "accuracy")),
    *cells(KFold(k=4), (NESTED, "roc_auc"), (PATIENTS, "accuracy"), (SCHOOLS, "mse"), (POLLED, "log_loss")),
    *cells(KFold(k=10, repeats=5, stratified=True), *RETESTED),
    *cells(KFold(k=4, repeats=3), (MANY, "mse"), (PATIENTS, "accuracy"), (SCHOOLS, "mae")),
    *cells(FiveByTwo(stratified=True), (PLAIN, "brier")),
    *cells(Subsample(repeats=20, test=0.15, stratified=True), *RETESTED),
    *cells(Bootstrap(repeats=40), *RETESTED, (SCHOOLS, "mae")),
    *cells(Bootstrap(repeats=20, estimator="optimism"), (PLAIN, "roc_auc")),
    *cells(LeaveOneOut(), (EMPTY, "accuracy"), (CLOSE, "mcc"), (SIFTED, "accuracy"), (SMOOTH, "mae")),
    *cells(LeaveGroupOut(), (PATIENTS, "accuracy"), (FARMS, "mse r2"), (WARDS, "accuracy")),
    *cells(Holdout(test=0.2, stratified=True), *CORE, (MANY, "mse"), (POLLED, "accuracy"), (MANY, (TAIL,))),
    *cells(
        Holdout(test=0.35), (PATIENTS, "accuracy"), (SCHOOLS, "mae"), (DAILY, "mae"), (REGIMES, "accuracy")
    ),
    *cells(Rolling(initial=90), (DAILY, "rmse"), (REGIMES, "brier")),
    *cells(Rolling(initial=150, horizon=14, step=7, window=150), (STICKY, "mae"), (REGIMES, "accuracy")),
    *cells(Rolling(initial=30, horizon=2, gap=1), (SHOPS, "mse")),
    *cells(Rolling(folds=8), (STICKY, "mse")),
]
