"""The cells on which the defaults were chosen."""

from functools import partial

from tests.calibration.learners import centroid, erratic, nearest, ridge, tree, tuned
from tests.calibration.populations import Population
from tests.calibration.simulation import Problem, cells
from valdsl.designs.bootstrap import Bootstrap
from valdsl.designs.holdout import Holdout, Subsample
from valdsl.designs.kfold import FiveByTwo, KFold
from valdsl.designs.leave_out import LeaveGroupOut, LeaveOneOut
from valdsl.designs.rolling import Rolling

USUAL = Population(effect=0.5, better=0.8)
NOISE = Population(effect=0, better=0.4)
LINEAR = Population(effect=0.2, better=0.35, shares=None)

CENTROID = Problem("centroid", USUAL, 200, centroid, stable=True)
SMALL = Problem("centroid, n=60", Population(effect=0.5, better=1), 60, centroid, stable=True)
LARGE = Problem("centroid, n=2000", Population(effect=0.5, better=0.59), 2000, centroid, stable=True)
GUESS = Problem("centroid, no signal", NOISE, 200, centroid)
NEAREST = Problem("1-NN, no signal", Population(effect=0, better=0.6), 200, nearest)
TREE = Problem("tree", Population(effect=0.5, better=1), 100, tree)
SCREENED = Problem(
    "best 1 of 20, no signal", Population(effect=0, better=0.8, features=20), 100, partial(centroid, keep=1)
)
FAINT = Problem(
    "best 1 of 20, faint signal",
    Population(effect=0.4, better=1, features=20),
    100,
    partial(centroid, keep=1),
)
ERRATIC = Problem("fails 1 fit in 10", Population(effect=1, better=2), 400, erratic)
EASY = Problem("centroid, 99% right", Population(effect=2, better=3), 200, centroid, stable=True)
RARE = Problem(
    "LDA, 10% positive", Population(effect=0.6, better=1, shares=(0.9, 0.1)), 300, ridge, stable=True
)
RIDGE = Problem("ridge", LINEAR, 200, ridge, stable=True)
PENALTY = Problem("ridge, two penalties", LINEAR, 100, ridge, partial(ridge, penalty=30))
SKEWED = Problem(
    "ridge, skewed errors", Population(effect=0.05, better=0.2, shares=None, noise="skewed"), 100, ridge
)
TUNED = Problem(
    "nested, best k of 20",
    Population(effect=0.2, better=0.8, features=20),
    100,
    partial(tuned, options=[partial(centroid, keep=keep) for keep in (1, 5, 20)]),
)
GROUPS = Problem("centroid, 40 groups", Population(effect=0.5, better=1.2, group_size=10), 400, centroid)
FEW = Problem("ridge, 10 groups", Population(effect=0.1, better=0.4, shares=None, group_size=20), 200, ridge)
UNEVEN = Problem(
    "centroid, uneven groups", Population(effect=0.5, better=1.2, group_size=10, uneven=True), 300, centroid
)
EASY_GROUPS = Problem(
    "centroid, 20 groups, 97% right", Population(effect=1.8, better=2.6, group_size=10), 200, centroid
)
FAINT_GROUPS = Problem(
    "best 1 of 20, 50 groups",
    Population(effect=0.4, better=1, features=20, group_size=3),
    150,
    partial(centroid, keep=1),
)
WEIGHTED = Problem("centroid, weights", Population(effect=0.5, better=1, weighted=True), 200, centroid)


def series(memory, rows, **options):
    population = Population(effect=0.3, better=0.6, shares=None, features=2, memory=memory, **options)
    return Problem(f"ridge, {'panel, ' if options else ''}AR {memory}, n={rows}", population, rows, ridge)


STATES = Problem("centroid, AR 0.8", Population(effect=0.5, better=1, memory=0.8), 300, centroid)

CORE = [
    (CENTROID, "accuracy roc_auc"),
    (SMALL, "accuracy"),
    (GUESS, "accuracy roc_auc"),
    (NEAREST, "accuracy"),
    (SCREENED, "accuracy"),
    (FAINT, "accuracy"),
    (EASY, "accuracy roc_auc"),
    (RARE, "accuracy f1 average_precision"),
    (PENALTY, "mse r2"),
    (SKEWED, "rmse"),
]

CELLS = [
    *cells(KFold(k=10, stratified=True), *CORE, (TREE, "accuracy"), (LARGE, "accuracy")),
    *cells(KFold(k=5), (GUESS, "accuracy"), (TUNED, "accuracy"), (WEIGHTED, "accuracy"), (FEW, "mse")),
    *cells(KFold(k=5), (GROUPS, "accuracy"), (UNEVEN, "accuracy")),
    *cells(KFold(k=10, repeats=10, stratified=True), *CORE, (RIDGE, "mse"), (ERRATIC, "accuracy")),
    *cells(KFold(k=20, stratified=True), (FAINT, "accuracy"), (GUESS, "roc_auc")),
    *cells(KFold(k=5, repeats=3), (TREE, "accuracy"), (LARGE, "accuracy"), (CENTROID, "accuracy")),
    *cells(KFold(k=5, repeats=3), (GUESS, "accuracy"), (GROUPS, "accuracy"), (FEW, "mse")),
    *cells(KFold(k=5, repeats=3), (ERRATIC, "accuracy"), (EASY_GROUPS, "accuracy")),
    *cells(FiveByTwo(stratified=True), *CORE),
    *cells(Subsample(repeats=30, test=0.2, stratified=True), *CORE),
    *cells(Bootstrap(repeats=50), *CORE, (GROUPS, "accuracy")),
    *cells(Bootstrap(repeats=30, estimator="point632"), (NEAREST, "accuracy"), (PENALTY, "mse")),
    *cells(Bootstrap(repeats=30, estimator="point632plus"), (NEAREST, "accuracy"), (SMALL, "accuracy")),
    *cells(Bootstrap(repeats=30, estimator="optimism"), (SMALL, "roc_auc")),
    *cells(
        LeaveOneOut(), *((problem, "accuracy") for problem in (SMALL, GUESS, NEAREST, SCREENED, FAINT, EASY))
    ),
    *cells(LeaveOneOut(), (PENALTY, "mse r2"), (SKEWED, "rmse")),
    *cells(
        LeaveGroupOut(), (FAINT_GROUPS, "accuracy"), (FEW, "mse"), (GROUPS, "accuracy"), (UNEVEN, "accuracy")
    ),
    *cells(Holdout(stratified=True), *CORE, (TREE, "accuracy"), (SMALL, "roc_auc log_loss")),
    *cells(Holdout(), (GROUPS, "accuracy"), (UNEVEN, "accuracy"), (FEW, "mse"), (WEIGHTED, "accuracy")),
    *cells(Holdout(), (series(0.5, 200), "mse"), (series(0.8, 400), "mse"), (STATES, "accuracy")),
    *cells(Rolling(initial=50), *((series(memory, 200), "mse") for memory in (0, 0.5, 0.8))),
    *cells(
        Rolling(initial=30),
        (series(0.5, 60), "mae"),
        (series(0.8, 40), "mae"),
        (series(0.5, 600, panel=10), "mse"),
    ),
    *cells(Rolling(initial=100, horizon=10, step=5), (series(0.8, 400), "mse"), (STATES, "accuracy")),
    *cells(Rolling(folds=5), (series(0.8, 2000), "mse"), (STATES, "accuracy roc_auc")),
]
