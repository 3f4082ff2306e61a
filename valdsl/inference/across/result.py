"""What comparing models over several data sets gives."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

from attrs import field, frozen

from valdsl.inference.comparing import Comparisons


@frozen
class Across(Comparisons):
    # Each model's mean rank, where 1 is best.
    ranks: Mapping[str, float] = field(factory=dict)

    @property
    def cliques(self) -> tuple[tuple[str, ...], ...]:
        """The longest runs of models, in order of rank, in which every pair was tested and none differs."""
        ranked = sorted(self.ranks, key=self.ranks.__getitem__)
        alike = {frozenset(pair.models) for pair in self.pairs if pair.verdict != "different"}
        runs, reached = [], 0
        for start in range(len(ranked)):
            end = max(reached, start + 1)
            while end < len(ranked) and alike >= set(
                map(frozenset, combinations(ranked[start : end + 1], 2))
            ):
                end += 1
            if end > reached and end - start > 1:
                runs.append(tuple(ranked[start:end]))
            reached = end
        return tuple(runs)

    def to_dict(self) -> dict[str, Any]:
        return {
            "ranks": dict(self.ranks),
            "omnibus": self.omnibus and self.omnibus.to_dict(),
            "comparisons": [pair.to_dict() for pair in self.pairs],
            "cliques": [list(clique) for clique in self.cliques],
        }
