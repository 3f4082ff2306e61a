"""`nested`: choosing among candidates inside each training set."""

from attrs import field, frozen

from valdsl.designs import DESIGNS, Design
from valdsl.inference.selecting import RULES, Best, Rule
from valdsl.terms import Term, argument, registry
from valdsl.terms.kinds import term_from, whole


@frozen(kw_only=True)
class Grid(Term):
    """Try every candidate."""

    name = "grid"


@frozen(kw_only=True)
class Random(Term):
    """Try a random sample of the candidates, the same in every split."""

    name = "random"
    size: int = field(metadata=argument(whole(1), "Candidates to try for each model", positional=True))


SEARCHES: dict[str, type[Term]] = registry(Grid, Random)


@frozen(kw_only=True)
class Nested(Term):
    """In each outer split, choose on inner splits of the training rows, refit, and test."""

    name = "nested"
    outer: Design = field(metadata=argument(term_from(DESIGNS, "a design"), "Assesses the tuned models"))
    inner: Design = field(metadata=argument(term_from(DESIGNS, "a design"), "Chooses among candidates"))
    select: Rule = field(default=Best(), metadata=argument(term_from(RULES, "a rule"), "How to choose"))
    search: Term = field(default=Grid(), metadata=argument(term_from(SEARCHES, "a search"), "What to try"))

    @property
    def sample(self) -> int | None:
        return self.search.size if isinstance(self.search, Random) else None
