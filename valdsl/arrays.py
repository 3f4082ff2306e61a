"""Type aliases for arrays and for objects that come from untyped libraries."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

# A NumPy array, a pandas frame or a SciPy sparse matrix, with one row per observation.
Features: TypeAlias = Any

# Any object with `fit`, and `predict`, `transform` or `fit_resample`.
Estimator: TypeAlias = Any
