"""Candidates as trees of steps, in which a shared prefix is fitted once.

Before: `Scale | A`, `Scale | B`. After: `Scale | (A, B)`.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import chain as joined

from attrs import evolve, frozen

from valdsl.fitting.fold import Table
from valdsl.models.step import Step
from valdsl.optimizer.rewrite import Chain, Shortcut, Sweep
from valdsl.optimizer.rewrites import REWRITES

SHARED_PREFIXES = "share prefixes"
_SHORTCUTS = [each for each in REWRITES if isinstance(each, Shortcut)]
_SWEEPS = [each for each in REWRITES if isinstance(each, Sweep)]
# Candidates, by their number in the experiment.
Chains = Mapping[int, Chain]


@frozen(eq=False)
class Node:
    """One step or, under a sweep, several that differ along its axis."""

    steps: tuple[Step, ...]
    members: tuple[tuple[int, ...], ...]  # the candidates that have each step
    below: tuple[tuple["Node", ...], ...]  # what follows each step; nothing after a predictor
    sweep: Sweep | None = None

    @property
    def candidates(self) -> tuple[int, ...]:
        return tuple(sorted(joined(*self.members)))

    def walk(self) -> Iterator["Node"]:
        yield self
        for node in joined(*self.below):
            yield from node.walk()


@frozen(eq=False)
class Branch:
    """Work that shares nothing with other branches. `nodes` do whatever a `shortcut` declines."""

    nodes: tuple[Node, ...]
    shortcut: Shortcut | None = None

    @property
    def candidates(self) -> tuple[int, ...]:
        return tuple(sorted(joined(*(node.candidates for node in self.nodes))))

    @property
    def fits(self) -> int:
        """Of single steps, on one split."""
        nodes = [] if self.shortcut else [each for node in self.nodes for each in node.walk()]
        return sum(node.sweep.fits(node.steps) if node.sweep else 1 for node in nodes)

    @property
    def rewrites(self) -> Iterator[tuple[str, tuple[int, ...]]]:
        """The name of each that applies, with the candidates that it serves."""
        if self.shortcut:
            yield self.shortcut.name, self.candidates
            return
        for node in (each for root in self.nodes for each in root.walk()):
            if node.sweep:
                yield node.sweep.name, node.candidates
            yield from ((SHARED_PREFIXES, members) for members in node.members if len(members) > 1)


def plain(chains: Chains) -> list[Branch]:
    """Every step of every candidate is fitted."""

    def alone(number: int, steps: Chain) -> tuple[Node, ...]:
        return (Node(steps[:1], ((number,),), (alone(number, steps[1:]),)),) if steps else ()

    return [Branch(alone(number, steps)) for number, steps in chains.items()]


def optimise(chains: Chains, table: Table) -> list[Branch]:
    branches, rest = [], dict(chains)
    for shortcut in _SHORTCUTS:
        families = _grouped({number: shortcut.family(steps, table) for number, steps in rest.items()})
        branches += [Branch(grow({n: rest.pop(n) for n in numbers}, table), shortcut) for numbers in families]
    return branches + [Branch((node,)) for node in grow(rest, table)]


def grow(chains: Chains, table: Table | None) -> tuple[Node, ...]:
    """The nodes for the first steps of these chains, which get rows of `table` if it is given."""

    def node_for(numbers: list[int]) -> Node:
        step, tails = chains[numbers[0]][0], {n: chains[n][1:] for n in numbers if chains[n][1:]}
        below = grow(tails, table if step.known_as == "Keep" else None) if tails else ()
        return Node((step,), (tuple(numbers),), (below,))

    groups = _grouped({number: (steps[0].key, len(steps) == 1) for number, steps in chains.items()})
    rest = dict(enumerate(map(node_for, groups)))
    swept = []
    for sweep in _SWEEPS:
        if len(rest) < sweep.least or not sweep.suits(table):
            continue
        suitable = {index: node for index, node in rest.items() if _may_serve(sweep, node)}
        for family in _grouped({index: sweep.family(node.steps[0]) for index, node in suitable.items()}):
            if len(family) >= sweep.least:
                swept.append(_merged([rest.pop(index) for index in family], sweep))
    return (*swept, *rest.values())


def _may_serve(sweep: Sweep, node: Node) -> bool:
    later = (step for below in node.below[0] for each in below.walk() for step in each.steps)
    if sweep.rounds_differently and any(step.feels_last_digits for step in later):
        return False
    return sweep.predicts != bool(node.below[0])


def _merged(nodes: Sequence[Node], sweep: Sweep) -> Node:
    steps, members, below = zip(*((n.steps[0], n.members[0], n.below[0]) for n in nodes), strict=True)
    return Node(steps, members, below, sweep)


def _grouped(keys: Mapping[int, Hashable | None]) -> list[list[int]]:
    groups: dict[Hashable, list[int]] = {}
    for number, key in keys.items():
        if key is not None:
            groups.setdefault(key, []).append(number)
    return list(groups.values())


def divided(branch: Branch, parts: int) -> list[tuple[int, ...]]:
    """Its candidates in up to so many groups, for idle cores. Each repeats the prefix; sweeps stay whole."""
    nodes = branch.nodes
    while len(nodes) == 1 and len(nodes[0].steps) == 1 and nodes[0].below[0]:
        nodes = nodes[0].below[0]
    if branch.shortcut or len(nodes) == 1:
        return [branch.candidates]
    return [evolve(branch, nodes=nodes[start::parts]).candidates for start in range(min(parts, len(nodes)))]
