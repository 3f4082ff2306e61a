"""An unfitted estimator as a value."""

from collections.abc import Hashable, Mapping
from functools import cached_property
from typing import Any

from valdsl.arrays import Estimator
from valdsl.models.identity import describe
from valdsl.models.parameters import (
    defaults_of,
    inherits,
    is_a,
    is_library_class,
    library_of,
    parameters_of,
    walk,
)
from valdsl.models.probing import expectation
from valdsl.models.seeding import copy_of
from valdsl.models.traits import is_pairwise, needs_coded_labels

_SCALARS = (bool, int, float, str, type(None))


class Step:
    """`estimator` is seeded, belongs to valdsl, and is never fitted: `fresh` gives a copy to fit."""

    def __init__(self, estimator: Estimator) -> None:
        self.estimator = estimator
        self.kind: type = type(estimator)

    def fresh(self) -> Estimator:
        return copy_of(self.estimator)

    @cached_property
    def description(self) -> str | None:
        return describe(self.estimator)

    @property
    def key(self) -> Hashable:
        """Equal for steps that are sure to behave alike."""
        return self.description or self

    @cached_property
    def parameters(self) -> dict[str, Any]:
        return parameters_of(self.estimator)

    @cached_property
    def is_foreign(self) -> bool:
        """Whether fitting it runs code of the caller's, of which nothing can be assumed."""
        return any(
            not is_library_class(type(part))
            or is_a(part, "FrozenEstimator")
            or any(map(_is_foreign_function, parameters_of(part).values()))
            for part in walk(self.estimator)
        )

    @cached_property
    def needs_coded_labels(self) -> bool:
        return needs_coded_labels(self.estimator)

    @cached_property
    def is_pairwise(self) -> bool:
        return is_pairwise(self.estimator)

    @cached_property
    def known_as(self) -> str | None:
        """Its class's name, if that is exactly a library's and it was set up only through parameters."""
        is_plain = not any(
            name.startswith(("_sklearn", "_metadata")) for name in getattr(self.estimator, "__dict__", ())
        )
        return self.kind.__name__ if is_plain and self.description and not self.is_foreign else None

    @cached_property
    def is_valid(self) -> bool:
        """Whether scikit-learn's check of its parameters is sure to pass. `fit` need not repeat it then."""
        if not self.known_as or library_of(self.kind) != "sklearn" or len(walk(self.estimator)) > 1:
            return False
        return not any(expectation(self.kind, name, self.parameters) for name in self.changed)

    @cached_property
    def needs_its_frame(self) -> bool:
        """Whether it might read columns by name or type, or hand the frame on."""
        is_plain = all(isinstance(value, _SCALARS) or callable(value) for value in self.changed.values())
        return not is_plain or self.kind.__name__.endswith(("Encoder", "FunctionTransformer"))

    @cached_property
    def feels_last_digits(self) -> bool:
        """Whether rounding in its input can change its answer, as by deciding between equal distances."""
        return self.is_foreign or any("Neighbo" in type(part).__name__ for part in walk(self.estimator))

    @cached_property
    def effort(self) -> float:
        """A rough guess of how long a fit takes, to order work that has not been timed."""
        sizes = [self.parameters.get(name) for name in ("n_estimators", "hidden_layer_sizes", "max_bins")]
        return max((size if isinstance(size, int) else 100 for size in sizes if size is not None), default=1)

    def apart_from(self, *names: str) -> Hashable:
        """Equal for steps that differ at most in these parameters."""
        return describe(with_parameters(self.estimator, dict.fromkeys(names))) or self

    @cached_property
    def changed(self) -> Mapping[str, Any]:
        """The parameters that may differ from their defaults."""
        defaults = defaults_of(self.kind)
        return {
            name: value
            for name, value in self.parameters.items()
            if name not in defaults or not is_same(value, defaults[name])
        }


def is_same(value: object, other: object) -> bool:
    """Equality that tells `1` from `1.0`, as scikit-learn does."""
    return value is other or (type(value) is type(other) and isinstance(value, _SCALARS) and value == other)


def with_parameters(estimator: Estimator, parameters: Mapping[str, Any]) -> Estimator:
    """A copy with these parameters set. The estimators among their values are copied too."""
    twin = copy_of(estimator)
    values = {
        name: value if type(value) in _SCALARS else copy_of(value) for name, value in parameters.items()
    }
    cls: type = type(twin)
    if inherits(cls, "set_params") and values.keys() <= defaults_of(cls).keys():
        for name, value in values.items():
            setattr(twin, name, value)
    elif hasattr(twin, "set_params"):
        twin.set_params(**values)
    else:
        for name, value in values.items():
            getattr(twin, name)  # a misspelt name must not pass as a new attribute
            setattr(twin, name, value)
    return twin


def _is_foreign_function(value: Any) -> bool:
    function = getattr(value, "func", value)
    is_code = callable(function) and not isinstance(function, type)
    return is_code and not (hasattr(function, "__module__") and is_library_class(function))
