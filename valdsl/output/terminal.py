"""Results and plans for a terminal."""

from collections.abc import Iterable

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text
from rich.tree import Tree

from valdsl.diagnostics.wording import printable
from valdsl.results import Record
from valdsl.results.outline import Item


def result_view(record: Record) -> Iterable[RenderableType]:
    for part in record.summary.get("datasets", {"": record.summary}).values():
        table = Table("model", *part["metrics"])
        for name, entry in part["models"].items():
            table.add_row(
                Text(printable(name)), *(str(each["estimate"]) for each in entry["metrics"].values())
            )
        yield table
        for each in [*part["comparisons"], *filter(None, [part["selection"]]), *part["gates"]]:
            yield Text(printable(each["explanation"]))


def tree_view(item: Item) -> Tree:
    tree = Tree(Text.assemble((printable(item.label), "bold"), " ", printable(item.text)))
    tree.children = [tree_view(part) for part in item.parts]
    return tree


def as_text(parts: Iterable[RenderableType]) -> str:
    console = Console(force_terminal=False, force_jupyter=False)
    with console.capture() as captured:
        for part in parts:
            console.print(part)
    return captured.get().rstrip()
