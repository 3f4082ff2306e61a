"""From `name(arguments)` to a design, test, metric or any other term."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from valdsl.compiler.scope import Scope
from valdsl.diagnostics import Collector, Span, did_you_mean, error, listed
from valdsl.metrics import METRICS
from valdsl.syntax import nodes
from valdsl.terms import Place, Term, arguments_of
from valdsl.terms.term import Argument


def parts_of(node: nodes.Expression, what: str) -> tuple[nodes.Name, tuple[nodes.Argument, ...]]:
    """A call's name and arguments. A call without arguments needs no brackets."""
    match node:
        case nodes.Call():
            return node.name, node.arguments
        case nodes.Name():
            return node, ()
        case nodes.Literal(value=str(text)):
            return nodes.Name(text, span=node.span), ()
    raise error("bad-argument", f"a {what} is expected here, not `{shortened(node.span)}`", None, node.span)


def shortened(span: Span) -> str:
    text = " ".join(span.text[:200].split())
    return text if len(text) <= 40 else text[:37] + "..."


def term_of(node: nodes.Expression, terms: Mapping[str, Any], what: str, scope: Scope, **fixed: Any) -> Any:
    """The entry of a registry that an expression names, with its arguments checked."""
    node = scope.resolve(node)
    if terms is METRICS:
        terms = scope.metrics
    name, arguments = parts_of(node, what)
    if name.text not in terms:
        hint = did_you_mean(name.text, [*terms, *scope.lets])
        raise error("unknown-name", f"there is no {what} `{name.text}`", hint, name.span)
    return make_term(terms[name.text], arguments, node.span, scope, **fixed)


def make_term(entry: Any, arguments: Sequence[nodes.Argument], span: Span, scope: Scope, **fixed: Any) -> Any:
    """`entry` is a term's class, or a term whose other fields are already set."""
    known = {each.name: each for each in arguments_of(entry if isinstance(entry, type) else type(entry))}
    named = {argument.keyword.text for argument in arguments if argument.keyword}
    free = [each for each in known.values() if each.positional or each.default is attrs.NOTHING]
    free = [each for each in free if each.name not in named] or free
    values: dict[str, Any] = {}
    spans: dict[str, Span] = {}
    problems = Collector()
    for argument in arguments:
        with problems.catching(argument.span):
            slot, value = _matched(entry.name, argument, known, free, scope)
            if slot.name in values:
                raise error("bad-argument", f"`{slot.name}` is set twice", "keep one of them")
            values[slot.name], spans[slot.name] = value, argument.span
    problems.stop_on_errors()
    if missing := [
        name for name, each in known.items() if each.default is attrs.NOTHING and name not in values
    ]:
        hint = "; ".join(f"`{name}` is {known[name].kind.description}" for name in missing)
        raise error("bad-argument", f"`{entry.name}` needs {listed(missing)}", hint, span)
    fields = {**values, **fixed, "place": Place(span, spans)}
    return attrs.evolve(entry, **fields) if isinstance(entry, Term) else entry(**fields)


def _matched(
    owner: str, argument: nodes.Argument, known: Mapping[str, Argument], free: list[Argument], scope: Scope
) -> tuple[Argument, Any]:
    hint: str | None
    if keyword := argument.keyword:
        if keyword.text not in known:
            hint = did_you_mean(keyword.text, known) or "it takes no arguments"
            raise error("unknown-name", f"`{owner}` has no argument `{keyword.text}`", hint, keyword.span)
        return known[keyword.text], _value(owner, known[keyword.text], argument.value, scope)
    node = scope.resolve(argument.value)
    if isinstance(node, nodes.Name):
        flags = [name for name, each in known.items() if each.is_flag]
        if node.text in flags:
            return known[node.text], True
        if flags and not (
            free and (free[0].kind.terms or free[0].kind.fits(node.text) or free[0].kind.words)
        ):
            hint = _with_its_name(node, known, scope) or did_you_mean(node.text, [*flags, *scope.lets])
            raise error("unknown-name", f"`{owner}` has no flag `{node.text}`", hint)
    if not free:
        hint = _with_its_name(node, known, scope) or (f"it takes {listed(known, most=9)}" if known else None)
        raise error("bad-argument", f"this argument of `{owner}` needs a name", hint)
    slot = free.pop(0)
    return slot, _value(owner, slot, argument.value, scope)


def _with_its_name(node: nodes.Expression, known: Mapping[str, Argument], scope: Scope) -> str | None:
    if not isinstance(node, nodes.Literal | nodes.Name):
        return None
    value = scope.value(node)
    fitting = [name for name, each in known.items() if not each.positional and each.kind.fits(value)]
    # A design's own arguments come last, after those that all designs share.
    own = [name for name in fitting if name != "min_per_class"] or fitting
    return f"did you mean `{own[0]}={shortened(node.span)}`?" if own else None


def _value(owner: str, slot: Argument, written: nodes.Expression, scope: Scope) -> Any:
    kind, node = slot.kind, scope.resolve(written)
    if isinstance(node, nodes.Literal) and node.value is None and slot.default is None:
        return None
    if kind.terms and (isinstance(node, nodes.Call) or not kind.fits(scope.value(node))):
        return term_of(node, kind.terms, kind.description.removeprefix("a ").partition(",")[0], scope)
    value = None if isinstance(node, nodes.Call) else scope.value(node)
    if kind.fits(value):
        return kind.convert(value)
    if kind.words and isinstance(value, str):
        message = (
            f"`{value}` is no `{slot.name}` of `{owner}`"
            if not slot.positional
            else f"`{owner}` has no `{value}`"
        )
        raise error("unknown-name", message, did_you_mean(value, kind.words), written.span)
    message = f"`{slot.name}` of `{owner}` must be {kind.description}, not `{shortened(node.span)}`"
    hint = (
        f'quote it: `"{shortened(node.span)}"`' if kind.fits("text") and not isinstance(value, list) else None
    )
    raise error("bad-argument", message, hint, written.span)
