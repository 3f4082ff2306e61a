"""The caller's estimator, with arguments that a spec gives it."""

from collections.abc import Mapping
from typing import Any

from valdsl.arrays import Estimator
from valdsl.diagnostics import Collector, did_you_mean, error
from valdsl.models import safety
from valdsl.models.building import checked_argument
from valdsl.models.parameters import parameters_of
from valdsl.models.step import with_parameters
from valdsl.terms import Place


def configure(estimator: Estimator, keywords: Mapping[str, Any], place: Place) -> Estimator:
    """A nested name, such as `svc__C`, is as safe as it would be on the step that it reaches."""
    if not keywords:
        return estimator
    known = estimator.get_params() if hasattr(estimator, "get_params") else parameters_of(estimator)
    values, problems = {}, Collector()
    for key, value in keywords.items():
        with problems.catching(place.arguments.get(key, place.span)):
            if key not in known:
                message = f"`{type(estimator).__name__}` has no parameter `{key}`"
                raise error("unknown-name", message, did_you_mean(key, known))
            path, _, name = key.rpartition("__")
            owner: type = type(known[path] if path else estimator)
            problems.add(safety.check_class(owner, place))
            values[key] = checked_argument(owner, name, value, Place())
    problems.stop_on_errors()
    return with_parameters(estimator, values)
