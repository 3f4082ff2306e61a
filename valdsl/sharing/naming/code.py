"""A digest of any object's state and of the caller's code that it can reach.

Installed code is named by its version. The caller's own is followed through its globals, closures,
defaults, base classes and imports.
"""

import dis
import hashlib
import importlib
import pickle
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from types import CodeType, FunctionType, MappingProxyType, ModuleType, SimpleNamespace
from typing import Any

_PLAIN = frozenset({str, int, float, bool, bytes, type(None), tuple, list, dict})
_INSTALLED = (sysconfig.get_path("stdlib"), sysconfig.get_path("platstdlib"))
# A class's entries that say nothing of its behaviour, or that Python adds while it is in use.
_BOOKKEEPING = frozenset(
    {"__dict__", "__weakref__", "__doc__", "__module__", "__firstlineno__", "__slotnames__", "_abc_impl"}
    | {
        "__annotations__",
        "__dataclass_fields__",
        "__dataclass_params__",
        "__attrs_attrs__",
        "__attrs_props__",
    }
)
_SEES_ALL_GLOBALS = frozenset({"globals", "eval", "exec"})


class Identity:
    """`digest` is None where something cannot be followed. `own` has the caller's functions and classes."""

    def __init__(self, value: object) -> None:
        self.own: list[Any] = []
        self._seen: dict[int, int] = {}
        self.digest: str | None
        try:
            self.digest = self._digest(value)
        except Exception:  # the caller's objects can raise anything when asked for their state
            self.digest = None

    def _digest(self, value: object) -> str:
        found = hashlib.sha256()
        pickler = _Walker(SimpleNamespace(write=found.update), protocol=5)
        pickler.stand_in = self._stand_in
        pickler.fast = True  # or equal values would differ by which of them are one object
        pickler.dump(value)
        return found.hexdigest()

    def _stand_in(self, value: Any) -> object:
        """What to digest in place of a value that a pickle would only name, refuse or put in any order."""
        if type(value) in _PLAIN:
            return None
        if type(value) in (set, frozenset):
            return ["set", *sorted(map(self._digest, value))]
        if isinstance(value, ModuleType | type | FunctionType):
            return _installed_name(value) or self._own(value)
        if isinstance(value, CodeType):
            signature = value.co_argcount, value.co_posonlyargcount, value.co_kwonlyargcount, value.co_flags
            names = value.co_names, value.co_varnames, value.co_freevars
            return value.co_code, value.co_consts, value.co_exceptiontable, signature, names
        if isinstance(value, property):
            return "property", value.fget, value.fset
        if isinstance(value, cached_property):
            return "cached", value.func
        if isinstance(value, MappingProxyType):
            return dict(value)
        if isinstance(value, staticmethod | classmethod) or type(value) is type(_version_of):
            return type(value).__name__, value.__wrapped__
        return None

    def _own(self, value: Any) -> object:
        if id(value) in self._seen:
            return "seen", self._seen[id(value)]
        self._seen[id(value)] = len(self.own)
        self.own.append(value)
        if isinstance(value, FunctionType):
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            return (
                value.__code__,
                value.__defaults__,
                value.__kwdefaults__,
                cells,
                vars(value),
                [*_used(value)],
            )
        if isinstance(value, type):
            entries = {name: each for name, each in vars(value).items() if _is_behaviour(name, each)}
            return value.__qualname__, value.__bases__, entries
        return _public(vars(value))


class _Walker(pickle.Pickler):
    stand_in: Any

    def persistent_id(self, value: object) -> object:
        return self.stand_in(value)


def _is_behaviour(name: str, entry: object) -> bool:
    is_generated = type(entry).__module__.startswith("sklearn.") and name.endswith("_request")
    return not (name in _BOOKKEEPING or is_generated or type(entry).__name__ == "member_descriptor")


def _public(namespace: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in namespace.items() if not name.startswith("__")}


def _used(function: FunctionType) -> Iterator[object]:
    """The globals that a function reads, and the modules that it imports."""
    codes, known = [function.__code__], function.__globals__
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
        constants: list[Any] = []
        for step in dis.get_instructions(code):
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                if step.argval in known:
                    yield step.argval, known[step.argval]
                elif step.argval in _SEES_ALL_GLOBALS:
                    yield _public(known)
            elif step.opname == "IMPORT_NAME":
                level, names = constants[-2:]
                yield importlib.__import__(step.argval, known, None, names or (), level)
            constants.append(step.argval)


def is_installed(function: FunctionType) -> bool:
    module = sys.modules.get(function.__globals__.get("__name__", ""))
    return module is not None and _version_of(module) is not None


def _installed_name(value: Any) -> str | None:
    """None for the caller's code, and for a function that a library made out of something else."""
    if isinstance(value, ModuleType):
        return _version_of(value)
    module = sys.modules.get(value.__module__)
    if module is None or (version := _version_of(module)) is None:
        return None
    found: object = module
    for part in value.__qualname__.split("."):
        found = getattr(found, part, None)
    if found is value or getattr(found, "__func__", None) is value or value.__module__ == "builtins":
        return f"{version} {value.__qualname__}"
    return None


@cache
def _version_of(module: ModuleType) -> str | None:
    """With a digest of its file, since not every package has a version, or changes it with its code."""
    file, top = getattr(module, "__file__", None), module.__name__.partition(".")[0]
    if file is None:
        return module.__name__ if top in sys.stdlib_module_names else None
    path = Path(file)
    is_installed = file.startswith(_INSTALLED) or not {"site-packages", "dist-packages"}.isdisjoint(
        path.parts
    )
    if not (is_installed or top == "valdsl"):
        return None
    version = getattr(sys.modules.get(top), "__version__", "")
    return f"{module.__name__} {version} {hashlib.sha256(path.read_bytes()).hexdigest()}"
