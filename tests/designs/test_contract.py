"""What every design promises, on every split at both levels of `nested`."""

import itertools

import numpy as np
import pytest
from attrs import evolve, frozen

import valdsl
from valdsl.binding import Scheme
from valdsl.designs import DESIGNS, Rows, Split
from valdsl.designs.kfold import KFold
from valdsl.designs.rolling import Rolling
from valdsl.designs.splits import Drawn
from valdsl.diagnostics import ValdslError

FORMS = [
    "resubstitution",
    "holdout",
    "holdout(stratified, test=40%)",
    "split",
    "split(stratified, test=12)",
    "kfold(3)",
    "kfold(3, ordered)",
    "kfold(3, ordered, stratified)",
    "kfold(2, stratified, repeats=2)",
    "five_by_two",
    "loo",
    "leave_group_out",
    "subsample(3, test=30%)",
    "subsample(2, stratified, test=8)",
    "bootstrap(3)",
    "bootstrap(2, stratified)",
    "rolling(2)",
    "rolling(initial=5, horizon=3, gap=1, window=4)",
    "rolling(initial=9d, horizon=1w, step=10d)",
    "predefined(site)",
    "predefined(site, test=1)",
]
DESIGN_OF = {form: valdsl.compile(form).compiled.design for form in FORMS}
ROLES = [(), ("groups",), ("time",), ("groups", "time")]


def table(seed, roles):
    """Groups are uneven and scattered. Each lies in one day and one site, so that any design can suit."""
    rng = np.random.default_rng(seed)
    groups = rng.permutation(np.append(np.arange(24), rng.integers(0, 24, rng.integers(16, 30))))
    days = rng.permutation(60)[:24][groups]
    known = {"groups": groups, "time": np.datetime64("2024-01-20") + days.astype("timedelta64[D]")}
    return Rows(
        positions=np.arange(len(groups)),
        target=rng.integers(0, 3, len(groups)),
        columns={"site": groups % 4},
        **{role: known[role] for role in roles},
    )


def as_lists(splits):
    return [[side.tolist() for side in split if side is not None] for split in splits]


def check_splits(design, splits, rows):
    available = np.bincount(rows.positions, minlength=len(rows.target))
    assert splits.size == len(list(splits)) > 0
    for number, (train, test, extra) in enumerate(splits):
        sides = [train, test, extra] if design.shape.reserve else [train, test]
        assert np.array_equal(splits.test(number), test)
        for side in sides:
            drawn = np.bincount(side, minlength=len(available))
            assert len(side) and available[side].all(), "rows from outside"
            assert not (drawn[side] % available[side]).any(), "copies are divided"
        for before, after in itertools.combinations(sides, 2) if design.name != "resubstitution" else ():
            assert not set(before) & set(after), "a row is on both sides"
            # Whether a rolling window or given marks divide a group is for binding to say.
            if rows.groups is not None and (design.name != "rolling" or rows.time is not None):
                assert not set(rows.groups[before]) & set(rows.groups[after]), "a group is on both sides"
            if rows.time is not None and not design.is_given:
                assert rows.time[before].max() < rows.time[after].min(), "training reaches the test period"
    if splits.shape.kind in ("kfold", "loo"):
        tested = np.bincount(np.concatenate([split.test for split in splits]), minlength=len(available))
        assert np.array_equal(tested, available * splits.shape.repeats)


def check_scheme(outer, inner, rows, seed):
    scheme, again = (Scheme(outer, inner, evolve(rows), seed) for _ in range(2))
    for level in [None] if inner is None else range(scheme.outer.size):
        own = rows if level is None else rows.subset(scheme.outer[level].train)
        check_splits(inner or outer, scheme.at(level), own)
        backwards = [again.at(level)[number] for number in reversed(range(again.at(level).size))]
        assert as_lists(backwards)[::-1] == as_lists(scheme.at(level))


def is_accepted(outer, inner, rows, seed):
    try:
        check_scheme(outer, inner, rows, seed)
    except ValdslError:
        return False
    return True


def test_every_design_has_a_form_here():
    assert {design.name for design in DESIGN_OF.values()} == DESIGNS.keys() - {"from_file"}


@pytest.mark.parametrize("form", FORMS)
def test_outer_splits(form):
    cases = itertools.product(range(6), ROLES)
    assert sum(is_accepted(DESIGN_OF[form], None, table(seed, roles), seed) for seed, roles in cases) >= 6


@pytest.mark.parametrize("inner", FORMS)
def test_inner_splits(inner):
    outers = [design for design in DESIGN_OF.values() if design.name not in ("loo", "leave_group_out")]
    cases = enumerate(itertools.product(outers, ROLES))
    assert sum(is_accepted(outer, DESIGN_OF[inner], table(n, roles), n) for n, (outer, roles) in cases) >= 6


@pytest.mark.parametrize(("outer", "roles"), [("loo", ()), ("leave_group_out", ("groups",))])
def test_inside_leaving_one_out(outer, roles):
    check_scheme(DESIGN_OF[outer], DESIGN_OF["kfold(3)"], table(0, roles), 0)


def leaking_at_last(base, moved):
    @frozen(kw_only=True)
    class Leaky(base):
        def _splits(self, rows, seed):
            sound = base._splits(self, rows, seed)
            return Drawn(
                rows, sound.shape, sound.size, lambda n: [*list(sound)[:-1], moved(sound[n], rows)][n]
            )

    return Leaky


def copy_a_row(split, rows):
    return Split(np.append(split.train, split.test[0]), split.test)


def move_a_relative(split, rows):
    row = next(row for row in split.test if (rows.groups[split.test] == rows.groups[row]).sum() > 1)
    return Split(np.append(split.train, row), split.test[split.test != row])


@pytest.mark.parametrize("is_inner", [False, True])
@pytest.mark.parametrize(
    ("design", "roles", "complaint"),
    [
        (leaking_at_last(KFold, copy_a_row)(k=3, repeats=4), (), "a row is on both sides"),
        (leaking_at_last(KFold, move_a_relative)(k=3, repeats=4), ("groups",), "a group is on both sides"),
        (
            leaking_at_last(Rolling, lambda s, _: Split(s.test, s.train))(folds=4),
            ("time",),
            "reaches the test",
        ),
    ],
)
def test_a_leak_in_the_last_split_alone_is_caught(design, roles, complaint, is_inner):
    levels = (DESIGN_OF["holdout"], design) if is_inner else (design, None)
    with pytest.raises(AssertionError, match=complaint):
        check_scheme(*levels, table(0, roles), 0)


@pytest.mark.parametrize("form", ["kfold(3)", "holdout", "split", "subsample(3, test=30%)", "bootstrap(3)"])
@pytest.mark.parametrize("roles", ROLES[:2])
def test_another_seed_gives_other_splits(form, roles):
    first, second = (as_lists(DESIGN_OF[form].splits(table(0, roles), seed)) for seed in (0, 1))
    assert first != second


@pytest.mark.parametrize("stratified", [False, True])
def test_uneven_groups_give_even_folds(stratified):
    rng = np.random.default_rng(0)
    groups = np.repeat(np.arange(80), rng.integers(1, 20, 80))
    rows = Rows(positions=np.arange(len(groups)), groups=groups, target=(groups % 4 == 0).astype(int))
    tests = [split.test for split in KFold(k=4, repeats=10, stratified=stratified).splits(rows, 0)]
    assert np.ptp([len(test) for test in tests]) < 0.1 * len(groups) / 4
    assert len({tuple(test) for test in tests}) == 40
    assert (np.ptp([rows.target[test].mean() for test in tests]) < 0.07) == stratified


def test_a_numeric_target_is_stratified_by_quantiles():
    y = np.random.default_rng(0).lognormal(size=200)
    rows = Rows(positions=np.arange(200), target=y, numeric_target=True)
    for _, test, _ in KFold(k=5, stratified=True).splits(rows, 0):
        assert np.bincount(y.argsort().argsort()[test] // 20).tolist() == [4] * 10


def test_golden_splits(snapshot):
    """Locks depend on these. A change here changes every user's numbers."""
    positions = np.arange(24)
    groups = np.array([0, 0, 0, 0, 1, 1, 2, 3, 3, 3, 4, 5, 5, 6, 6, 6, 6, 6, 7, 8, 8, 9, 10, 10])
    plain = Rows(positions=positions, target=positions * 7 % 5 % 2, columns={"site": groups % 3})
    tables = {
        "rows": plain,
        "groups": evolve(plain, groups=groups),
        "time": evolve(plain, time=np.datetime64("2024-01-01") + positions // 2 * np.timedelta64(3, "D")),
        "copies": plain.subset(np.random.RandomState(0).randint(0, 24, 24)),
    }
    lines = []
    for (form, design), (name, rows) in itertools.product(DESIGN_OF.items(), tables.items()):
        try:
            splits = as_lists(design.splits(rows, 7))
        except ValdslError as problem:
            lines.append(f"{form} on {name}: {problem.diagnostics[0].code}")
            continue
        lines.append(f"{form} on {name}: {len(splits)} splits")
        shown = splits if len(splits) < 3 else [splits[0], splits[-1]]
        lines += ["  " + " | ".join(" ".join(map(str, side)) for side in split) for split in shown]
    snapshot("golden.txt", "\n".join(lines) + "\n")
