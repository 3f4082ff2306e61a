"""`require`: conditions that a run must meet. A new relation is one class and one entry in `RELATIONS`."""

from valdsl.inference.gating.beats import Beats
from valdsl.inference.gating.gate import Gate, GateOutcome, Relation
from valdsl.inference.gating.no_worse_than import NoWorseThan
from valdsl.inference.gating.score import ScoreGate
from valdsl.terms import registry

RELATIONS: dict[str, type[Relation]] = registry(Beats, NoWorseThan)

__all__ = ["RELATIONS", "Gate", "GateOutcome", "Relation", "ScoreGate"]
