"""The names that `let` gives, and the plain values of expressions."""

from collections.abc import Iterable, Iterator
from typing import Any

from valdsl.diagnostics import error
from valdsl.limits import Limits
from valdsl.metrics import METRICS, Metric
from valdsl.metrics.custom import CUSTOM_METRICS
from valdsl.syntax import nodes
from valdsl.terms import Word


class Scope:
    def __init__(self, lets: Iterable[nodes.Let], limits: Limits, own_metrics: Iterable[Metric] = ()) -> None:
        self.metrics: dict[str, Any] = {
            **METRICS,
            **CUSTOM_METRICS,
            **{each.name: each for each in own_metrics},
        }
        self.lets = {let.name.text: let for let in lets}
        self.limits = limits
        # Those that the spec defines. They are not steps, but are often taken for them.
        self.models: set[str] = set()
        self._measures: dict[str, tuple[int, int]] = {}

    def resolve(self, node: nodes.Expression) -> nodes.Expression:
        while isinstance(node, nodes.Name) and node.text in self.lets:
            node = self.lets[node.text].value
        return node

    def value(self, node: nodes.Expression) -> Any:
        """A number, text, word, or a list or map of them."""
        match node := self.resolve(node):
            case nodes.Literal():
                return node.value
            case nodes.Name():
                return Word(node.text)
            case nodes.List():
                return [self.value(item) for item in node.items]
            case nodes.Map():
                return {self.key(key): self.value(item) for key, item in node.items}
        what = {nodes.Choice: "choice", nodes.Pipeline: "pipeline"}.get(type(node), "call")
        hint = (
            "only a model's steps and their arguments can vary" if what == "choice" else "write a plain value"
        )
        raise error("bad-argument", f"a {what} cannot stand here", hint, node.span)

    def key(self, node: nodes.Expression) -> Any:
        if isinstance(key := self.value(node), list | dict):
            raise error("bad-argument", "a map's key must be a number or text", None, node.span)
        return key

    def check_expansion(self, expressions: Iterable[nodes.Expression]) -> None:
        """Refuse names that stand for themselves, or for more than a spec could spell out."""
        total = 0
        for node in expressions:
            size, depth = self._measure(node, (), 0)
            total += size
            self.limits.check(
                "nesting", depth, "with `let` names spelled out, this is nested {} deep", node.span
            )
            self.limits.check(
                "spec_bytes", total, "with `let` names spelled out, the spec has {} values", node.span
            )

    def _measure(self, node: nodes.Expression, open_names: tuple[str, ...], level: int) -> tuple[int, int]:
        """The number of values in an expression, and how deep they are nested."""
        self.limits.check("nesting", level // 3, "names and brackets are nested over {} deep", node.span)
        if not (isinstance(node, nodes.Name) and node.text in self.lets):
            parts = [self._measure(child, open_names, level + 1) for child in children(node)]
            brackets = 0 if isinstance(node, nodes.Pipeline) else 1
            return 1 + sum(size for size, _ in parts), max((d + brackets for _, d in parts), default=0)
        name = node.text
        if name in open_names:
            hint = f'rename it, or quote the word: `"{name}"`'
            raise error("bad-argument", f"`let {name}` stands for itself", hint, node.span)
        if name not in self._measures:
            self._measures[name] = self._measure(self.lets[name].value, (*open_names, name), level + 1)
        return self._measures[name]


def children(node: nodes.Expression) -> Iterator[nodes.Expression]:
    match node:
        case nodes.Call():
            yield from (argument.value for argument in node.arguments)
        case nodes.Map():
            yield from (part for item in node.items for part in item)
        case nodes.List(items=parts) | nodes.Choice(options=parts) | nodes.Pipeline(steps=parts):
            yield from parts
