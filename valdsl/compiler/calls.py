"""From `name(arguments)` to a design, test, metric or any other term."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from valdsl.compiler.habits import HABITS
from valdsl.compiler.scope import Scope
from valdsl.diagnostics import Collector, Span, ValdslError, did_you_mean, error, listed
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
    if terms is METRICS:  # the caller's own may stand wherever a metric can
        terms = scope.metrics
    name, arguments = parts_of(node, what)
    if name.text not in terms:
        if name.text in scope.lets:
            raise takes_no_arguments(name)
        hint = HABITS.get(name.text) or did_you_mean(name.text, terms if arguments else [*terms, *scope.lets])
        raise error("unknown-name", f"there is no {what} `{name.text}`", hint, name.span)
    return make_term(terms[name.text], arguments, node.span, scope, **fixed)


def takes_no_arguments(name: nodes.Name) -> ValdslError:
    message = f"`{name.text}` is a `let` name, so it takes no arguments"
    return error("bad-argument", message, f"give them where `let {name.text}` is written", name.span)


def make_term(entry: Any, arguments: Sequence[nodes.Argument], span: Span, scope: Scope, **fixed: Any) -> Any:
    """`entry` is a term's class, or a term whose other fields are already set."""
    known = {each.name: each for each in arguments_of(entry if isinstance(entry, type) else type(entry))}
    named = {argument.keyword.text for argument in arguments if argument.keyword}
    free = [each for each in known.values() if each.positional or each.default is attrs.NOTHING]
    free = [each for each in free if each.name not in named] or free
    values: dict[str, Any] = {}
    spans: dict[str, Span] = {}
    problems, unused = Collector(), [each for each in known.values() if each.name not in named]
    for argument in arguments:
        with problems.catching(argument.span):
            slot, value = _matched(entry.name, argument, known, free, unused, scope)
            if slot.name in values:
                raise error("bad-argument", f"`{slot.name}` is set twice", "keep one of them")
            values[slot.name], spans[slot.name] = value, argument.span
    problems.stop_on_errors()
    if missing := [
        name for name, each in known.items() if each.default is attrs.NOTHING and name not in values
    ]:
        hint = "give " + " and ".join(f"{known[name].kind.description} as `{name}`" for name in missing)
        raise error("bad-argument", f"`{entry.name}` needs {listed(missing)}", hint, span)
    fields = {**values, **fixed, "place": Place(span, spans)}
    return attrs.evolve(entry, **fields) if isinstance(entry, Term) else entry(**fields)


def _matched(
    owner: str,
    argument: nodes.Argument,
    known: Mapping[str, Argument],
    free: list[Argument],
    unused: list[Argument],
    scope: Scope,
) -> tuple[Argument, Any]:
    """`free` are the slots that an argument without a name can still fill, and `unused` those to suggest."""
    if keyword := argument.keyword:
        if keyword.text not in known:
            advice = HABITS.get(keyword.text) or did_you_mean(keyword.text, known) or "it takes no arguments"
            raise error("unknown-name", f"`{owner}` has no argument `{keyword.text}`", advice, keyword.span)
        return known[keyword.text], _value(owner, known[keyword.text], argument.value, scope)
    node = scope.resolve(argument.value)
    flags = [name for name, each in known.items() if each.is_flag]
    word = node.text if isinstance(node, nodes.Name) else ""
    if word in flags:
        return known[word], True
    kind = free[0].kind if free else None
    if kind and not (word and flags and not (kind.terms or kind.words or kind.fits(word))):
        slot = free.pop(0)
        return slot, _value(owner, slot, argument.value, scope)
    if word in known:
        raise error(
            "bad-argument", f"`{word}` needs a value", f"write `{word}=` and {known[word].kind.description}"
        )
    if meant := _probably_meant(node, unused, scope):
        unused.remove(meant)
        hint = f"did you mean `{meant.name}={shortened(argument.span)}`?"
        raise error("bad-argument", f"this argument of `{owner}` needs a name", hint)
    if word and flags:
        raise error(
            "unknown-name", f"`{owner}` has no flag `{word}`", did_you_mean(word, [*flags, *scope.lets])
        )
    hint = f"it takes {listed(known, most=9) or 'no arguments'}"
    raise error("bad-argument", f"`{owner}` has no place for `{shortened(argument.span)}`", hint)


def _probably_meant(node: nodes.Expression, slots: Sequence[Argument], scope: Scope) -> Argument | None:
    if isinstance(node, nodes.Name | nodes.Call):
        name = parts_of(node, "value")[0].text
        if by_name := [slot for slot in slots if name in slot.kind.terms or name in slot.kind.words]:
            return by_name[0]
    if not isinstance(node, nodes.Literal | nodes.Name):
        return None
    # Every random design has `min_per_class`, and a stray number is never meant for it.
    own = (slot for slot in slots if not slot.positional and slot.name != "min_per_class")
    return next((slot for slot in own if slot.kind.fits(scope.value(node))), None)


def _value(owner: str, slot: Argument, written: nodes.Expression, scope: Scope) -> Any:
    kind, node = slot.kind, scope.resolve(written)
    if isinstance(node, nodes.Literal) and node.value is None and slot.default is None:
        return None
    value = None if isinstance(node, nodes.Call) else scope.value(node)
    if kind.fits(value):
        return kind.convert(value)
    takes_only_terms = kind.terms and not kind.fits("text")
    if takes_only_terms or (isinstance(node, nodes.Call) and node.name.text in kind.terms):
        if isinstance(node, nodes.Call) and node.name.text == owner not in kind.terms:
            raise error("bad-argument", f"`{owner}` cannot stand inside itself", f"give {kind.description}")
        return term_of(node, kind.terms, kind.description.removeprefix("a ").partition(",")[0], scope)
    shown = shortened(node.span)
    if kind.words and isinstance(value, str):
        subject = f"`{owner}` has no" if slot.positional else f"`{slot.name}` of `{owner}` cannot be"
        raise error("unknown-name", f"{subject} `{shown}`", did_you_mean(value, kind.words), written.span)
    hint = f'quote it: `"{shown}"`' if kind.fits("text") and isinstance(node, nodes.Literal) else None
    message = f"`{slot.name}` of `{owner}` must be {kind.description}, not `{shown}`"
    raise error("bad-argument", message, hint, written.span)
