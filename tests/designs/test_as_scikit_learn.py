"""Where scikit-learn has the scheme, the splits are its splits, in its order."""

import numpy as np
import pytest
from sklearn import model_selection as ms

from valdsl.designs import DESIGNS, Rows

CASES = [
    ("kfold", {"k": 4}, lambda s: ms.KFold(4, shuffle=True, random_state=s)),
    ("kfold", {"k": 7, "ordered": True}, lambda s: ms.KFold(7)),
    ("kfold", {"k": 3, "stratified": True}, lambda s: ms.StratifiedKFold(3, shuffle=True, random_state=s)),
    ("kfold", {"k": 3, "stratified": True, "ordered": True}, lambda s: ms.StratifiedKFold(3)),
    ("kfold", {"k": 3, "repeats": 20}, lambda s: ms.RepeatedKFold(n_splits=3, n_repeats=20, random_state=s)),
    (
        "five_by_two",
        {"stratified": True},
        lambda s: ms.RepeatedStratifiedKFold(n_splits=2, n_repeats=5, random_state=s),
    ),
    ("holdout", {"test": 0.07}, lambda s: ms.ShuffleSplit(1, test_size=0.07, random_state=s)),
    ("holdout", {"test": 11}, lambda s: ms.ShuffleSplit(1, test_size=11, random_state=s)),
    ("subsample", {"repeats": 40}, lambda s: ms.ShuffleSplit(40, test_size=0.1, random_state=s)),
    (
        "subsample",
        {"repeats": 9, "test": 0.3, "stratified": True},
        lambda s: ms.StratifiedShuffleSplit(9, test_size=0.3, random_state=s),
    ),
    ("loo", {}, lambda s: ms.LeaveOneOut()),
    ("rolling", {"folds": 4}, lambda s: ms.TimeSeriesSplit(4)),
    (
        "rolling",
        {"folds": 3, "horizon": 5, "gap": 2, "window": 11},
        lambda s: ms.TimeSeriesSplit(3, test_size=5, gap=2, max_train_size=11),
    ),
]
GROUPED = [
    ("leave_group_out", {}, lambda s: ms.LeaveOneGroupOut()),
    ("kfold", {"k": 4}, lambda s: ms.GroupKFold(4, shuffle=True, random_state=s)),
    (
        "subsample",
        {"repeats": 5, "test": 0.3},
        lambda s: ms.GroupShuffleSplit(5, test_size=0.3, random_state=s),
    ),
]


def as_lists(splits):
    return [(split[0].tolist(), split[1].tolist()) for split in splits]


@pytest.mark.parametrize(("name", "arguments", "peer"), CASES)
def test_rows(name, arguments, peer):
    for seed, size in enumerate([48, 60, 61, 100, 103, 257]):
        rng = np.random.default_rng(seed)
        y = rng.permutation(np.arange(size) % 4 if seed % 2 else np.arange(size) % 7 % 3)
        splits = DESIGNS[name](**arguments).splits(Rows(positions=np.arange(size), target=y), seed)
        expected = as_lists(peer(seed).split(y, y))
        assert as_lists(splits) == expected
        backwards = [splits[number] for number in reversed(range(splits.size))]
        assert as_lists(backwards) == expected[::-1]


@pytest.mark.parametrize(("name", "arguments", "peer"), GROUPED)
def test_groups_of_one_size(name, arguments, peer):
    groups = np.random.default_rng(0).permutation(np.repeat(np.arange(23), 3))
    splits = DESIGNS[name](**arguments).splits(Rows(positions=np.arange(69), groups=groups), 5)
    assert as_lists(splits) == as_lists(peer(5).split(groups, groups=groups))


def test_bootstrap_samples_are_successive_draws():
    generator = np.random.RandomState(7)
    for train, test, _ in DESIGNS["bootstrap"](repeats=40).splits(Rows(positions=np.arange(30)), 7):
        assert train.tolist() == generator.randint(0, 30, 30).tolist()
        assert test.tolist() == sorted(set(range(30)) - set(train))


def test_unshuffled_groups_of_any_size():
    groups = np.random.default_rng(0).permutation(np.repeat(np.arange(9), [4, 9, 1, 7, 3, 12, 2, 6, 5]))
    splits = DESIGNS["kfold"](k=3, ordered=True).splits(Rows(positions=np.arange(49), groups=groups), 0)
    assert as_lists(splits) == as_lists(ms.GroupKFold(3).split(groups, groups=groups))


@pytest.mark.parametrize("size", [50, 101, 150, 569])
def test_three_ways_are_two_cuts(size):
    rest, test = ms.train_test_split(np.arange(size), test_size=0.2, random_state=3)
    expected = [*ms.train_test_split(rest, test_size=0.25, random_state=3), test]
    (split,) = DESIGNS["split"](validate=0.2, test=0.2).splits(Rows(positions=np.arange(size)), 3)
    assert [side.tolist() for side in split] == [side.tolist() for side in expected]


def test_a_sample_that_holds_every_row_is_drawn_again():
    generator = np.random.RandomState(0)
    samples = [sample.tolist() for sample in generator.randint(0, 3, (30, 3)) if len(set(sample)) < 3]
    splits = DESIGNS["bootstrap"](repeats=len(samples)).splits(Rows(positions=np.arange(3)), 0)
    assert [split.train.tolist() for split in splits] == samples and len(samples) < 30
