"""The estimators that a spec can name, found without importing the others."""

import inspect
import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from valdsl.models.boosters import BOOSTERS, allowed_for
from valdsl.models.parameters import defaults_of

_STEPS = ("Keep", "Prepare", "Screen", "TopVariance", "Union")
_EXPERIMENTAL = {
    "IterativeImputer": ("enable_iterative_imputer", "sklearn.impute"),
    "HalvingGridSearchCV": ("enable_halving_search_cv", "sklearn.model_selection"),
    "HalvingRandomSearchCV": ("enable_halving_search_cv", "sklearn.model_selection"),
}
_WITHOUT_ESTIMATORS = {"base", "conftest", "datasets", "exceptions", "keras", "tensorflow", "tests", "utils"}
_PUBLIC = (
    "__init__.py",
    "[a-z]*/__init__.py",
    "[a-z]*.py",
    "feature_extraction/[a-z]*.py",
    "metrics/pairwise.py",
)
# What a module offers: the entries of its `__all__`, and its classes.
_EXPORTS = re.compile(r"__all__ = \[([^\]]*)|\nclass ([A-Z]\w*)")


@cache
def find_estimator(name: str) -> type | None:
    """The class of that name. Only the module that holds it is imported."""
    if name in _STEPS:
        modules = ["valdsl.models.steps"]
    elif name in _EXPERIMENTAL:
        switch, module = _EXPERIMENTAL[name]
        import_module(f"sklearn.experimental.{switch}")
        modules = [module]
    elif name in BOOSTERS:
        modules = [BOOSTERS[name]] if find_spec(BOOSTERS[name]) else []
    else:
        modules = _index("sklearn").get(name) or _index("imblearn").get(name, [])
    found = (getattr(import_module(module), name, None) for module in modules)
    return next((cls for cls in found if isinstance(cls, type) and _is_estimator(cls)), None)


def estimator_names() -> list[str]:
    """Every name that `find_estimator` knows. This imports all of scikit-learn, but no booster."""
    boosters = [name for name, package in BOOSTERS.items() if find_spec(package)]
    others = filter(find_estimator, {*_EXPERIMENTAL, *_index("sklearn"), *_index("imblearn")})
    return sorted([*_STEPS, *boosters, *others])


def parameter_names(cls: type) -> list[str]:
    """The keywords that a class takes; of a booster's, those that a spec may set."""
    return list(allowed_for(cls) or defaults_of(cls))


def _is_estimator(cls: type) -> bool:
    return hasattr(cls, "fit") and hasattr(cls, "get_params") and not inspect.isabstract(cls)


@cache
def _index(package: str) -> dict[str, list[str]]:
    """For each capitalised name, the public modules whose source offers it."""
    index: dict[str, list[str]] = {}
    for module, source in _public_sources(package):
        for listed, defined in _EXPORTS.findall(source.read_text(encoding="utf-8")):
            for name in [defined] if defined else re.findall(r'"([A-Z]\w*)"', listed):
                index.setdefault(name, []).append(module)
    return index


def _public_sources(package: str) -> Iterator[tuple[str, Path]]:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        return
    root = Path(spec.origin).parent
    for pattern in _PUBLIC:
        for source in sorted(root.glob(pattern)):
            parts = source.relative_to(root).with_suffix("").parts
            if parts[0] not in _WITHOUT_ESTIMATORS:
                yield ".".join([package, *parts]).removesuffix(".__init__"), source
