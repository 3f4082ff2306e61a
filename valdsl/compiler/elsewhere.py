"""`predictions("r.csv")`: a model that was run elsewhere, on the exported splits."""

from pathlib import Path
from typing import Any, NoReturn

from attrs import field, frozen

from valdsl.terms import Term, argument
from valdsl.terms.kinds import TEXT


@frozen(kw_only=True)
class Elsewhere(Term):
    """A model that was run elsewhere on the exported splits."""

    name = "predictions"
    path: str = field(metadata=argument(TEXT, "Relative to the spec", positional=True))
    model: str | None = field(default=None, metadata=argument(TEXT, "Which one, where the file has several"))
    folder: Path = field(eq=False)


class StandIn:
    """Takes such a model's place among the steps. Its answers come from the file, so it is never called."""

    categorical_features = "all"  # so that no text column is held against it

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> NoReturn:
        raise TypeError("a model that was run elsewhere cannot be fitted here")

    predict = predict_proba = fit
