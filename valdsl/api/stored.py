"""Reading a stored run."""

import os
from pathlib import Path

from valdsl.api.result import Result
from valdsl.sharing import load_record


def load_result(folder: str | os.PathLike[str], *, trust_model: bool = False) -> Result:
    """The result that `out=` or `--out` stored.

    Its `model` is a pickle, which can run any code, so it is given only with `trust_model=True`.
    """
    return Result(load_record(Path(folder), trust_model))
