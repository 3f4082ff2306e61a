"""Which column each name in a `data` statement means."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence

from attrs import frozen

from valdsl.data.sources import BeforeLast, DataSource
from valdsl.diagnostics import Collector, Diagnostic, did_you_mean, error, listed

# What pandas calls a column that had no name when it was read.
_UNNAMED = re.compile(r"\s*(Unnamed: \d+(\.\d+)?)?\s*")


@frozen
class Selection:
    """Positions of columns. `roles` has `target`, `group`, `time`, `weight` and `id`, where they are set."""

    roles: Mapping[str, list[int]]
    design: Mapping[str, int]
    features: list[int]


def is_named(name: str) -> bool:
    return not _UNNAMED.fullmatch(name)


def loosely(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


class Names:
    """Finds columns, whatever their case and spaces."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self._alike: dict[str, list[int]] = defaultdict(list)
        for position, name in enumerate(names):
            self._alike[loosely(name)].append(position)

    def matches(self, name: str) -> list[int]:
        alike = self._alike.get(loosely(name))
        if not alike:
            hint = did_you_mean(name, filter(is_named, self.names))
            if re.fullmatch(r"c\d+", name) and not any(re.fullmatch(r"c\d+", known) for known in self.names):
                hint = "if the file has no header, write `header=false`"
            raise error("unknown-name", f"the table has no column `{name}`", hint)
        return [position for position in alike if self.names[position] == name] or alike

    def find(self, name: str) -> int:
        first, *others = self.matches(name)
        if others:
            raise error(
                "bad-data",
                f"the name `{name}` is repeated in the header: it fits columns "
                + listed(position + 1 for position in (first, *others)),
                "give each column a name of its own, or leave them all out with `drop=`",
            )
        return first


def select(names: Sequence[str], source: DataSource, design_columns: Sequence[str]) -> Selection:
    """Reports every wrong name at once."""
    columns, problems = Names(names), Collector()

    def find(option: str, wanted: Sequence[str]) -> list[int]:
        found = []
        for name in wanted:
            with problems.catching(source.at(option)):
                found += columns.matches(name) if option == "drop" else [columns.find(name)]
        return list(dict.fromkeys(found))

    roles = {role: find(role, wanted) for role, wanted in named_roles(source).items()}
    design = {name: position for name in design_columns for position in find("", [name])}
    dropped = set(find("drop", source.drop))
    if source.features is None:
        taken = dropped.union(design.values(), *roles.values())
        wanted = [name for at, name in enumerate(names) if at not in taken and is_named(name)]
    else:
        wanted = list(source.features)
    features = [position for position in find("features", wanted) if position not in dropped]
    for target in set(roles.get("target", ())) & set(features):
        message = f"the target `{names[target]}` is among the features"
        problems.add(
            [Diagnostic("target-leak", message, "take it out of `features=`", source.at("features"))]
        )
    problems.stop_on_errors()
    if not features:
        message = "no column is left for the models to learn from"
        raise error("bad-data", message, "name some with `features=[...]`", source.at("features"))
    return Selection(roles, design, features)


def named_roles(source: DataSource) -> dict[str, tuple[str, ...]]:
    """The columns of each role that is set."""
    group = source.group.column if isinstance(source.group, BeforeLast) else source.group
    roles = {
        "target": source.target,
        "group": group or None,
        "time": source.time,
        "weight": source.weight,
        "id": source.id,
    }
    return {
        role: (names,) if isinstance(names, str) else names
        for role, names in roles.items()
        if names is not None
    }
