"""From a model's expression to its space of candidates. A pipeline's value is a tuple of estimators."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from valdsl.compiler.calls import parts_of, term_of
from valdsl.compiler.scope import Scope, children
from valdsl.compiler.sequences import SEQUENCES, Series
from valdsl.compiler.spaces import Counted, Distributed, Fixed, OneOf, Product, Space
from valdsl.compiler.steps import StepMaker, find_registered, find_step, is_step
from valdsl.diagnostics import Collector, error
from valdsl.models.parameters import defaults_of
from valdsl.models.probing import expectation
from valdsl.models.step import is_same
from valdsl.syntax import nodes
from valdsl.terms import Place, Word, spell


def pipeline_space(node: nodes.Expression, scope: Scope, owner: str = "", parameter: str = "step") -> Space:
    match node := scope.resolve(node):
        case nodes.Choice():
            return _one_of(node, lambda option: pipeline_space(option, scope), owner, parameter)
        case nodes.Pipeline():
            steps = _each(_flattened(node, scope), lambda step: pipeline_space(step, scope))
            return Product(
                [(str(step).lower(), step) for step in steps],
                lambda parts: tuple(estimator for part in parts for estimator in part),
                " | ".join(map(str, steps)),
                " | ".join("{...}" if isinstance(step, OneOf) else step.title for step in steps),
            )
    name, arguments = parts_of(node, "step")
    if name.text == "passthrough":
        if arguments:
            raise error("bad-argument", "`passthrough` takes no arguments", "write it alone", node.span)
        return Fixed((), "passthrough")
    return _step_space(find_step(name, scope), arguments, node, scope)


def _flattened(node: nodes.Expression, scope: Scope) -> list[nodes.Expression]:
    node = scope.resolve(node)
    if not isinstance(node, nodes.Pipeline):
        return [node]
    return [step for part in node.steps for step in _flattened(part, scope)]


def _step_space(
    maker: StepMaker, arguments: Sequence[nodes.Argument], node: nodes.Node, scope: Scope
) -> Space:
    keywords = [argument.keyword.text if argument.keyword else None for argument in arguments]
    spans = {}
    for keyword, argument in zip(keywords, arguments, strict=True):
        if keyword in spans:
            raise error("bad-argument", f"`{keyword}` is set twice", "keep one of them", argument.span)
        if keyword:
            spans[keyword] = argument.span
            _check_not_hidden(maker, keyword, argument.value, scope)
    unnamed = "column" if maker.name == "Keep" else "step"
    spaces = _each(
        arguments,
        lambda a: _value_space(a.value, scope, maker.name, a.keyword.text if a.keyword else unnamed),
    )
    parts = list(zip(keywords, spaces, strict=True))

    def make(values: list[Any]) -> tuple[Any, ...]:
        pairs = list(zip(keywords, values, strict=True))
        named = {keyword: value for keyword, value in pairs if keyword}
        return (
            maker.make([value for keyword, value in pairs if not keyword], named, Place(node.span, spans)),
        )

    defaults = defaults_of(maker.kind) if maker.kind else {}
    said = [(keyword, space) for keyword, space in parts if not _is_default(keyword, space, defaults)]
    # Only the order of choices has a meaning, so the other named arguments are sorted.
    said.sort(key=lambda part: (0, "") if not part[0] else (1, part[0]) if part[1].size == 1 else (2, ""))
    fixed = [(keyword, space) for keyword, space in said if space.size == 1]
    return Product([(k or "", s) for k, s in parts], make, _call(maker.name, said), _call(maker.name, fixed))


def _call(name: str, parts: Iterable[tuple[str | None, Space]]) -> str:
    inside = ", ".join(f"{keyword}={space}" if keyword else str(space) for keyword, space in parts)
    return f"{spell(name)}({inside})" if inside else spell(name)


def _is_default(keyword: str | None, space: Space, defaults: Mapping[str, Any]) -> bool:
    if keyword is None or keyword not in defaults or not isinstance(space, Fixed):
        return False
    default = defaults[keyword]
    return is_same(space.title, default) or (type(default) is tuple and str(space) == spell(default))


def _check_not_hidden(maker: StepMaker, keyword: str, node: nodes.Expression, scope: Scope) -> None:
    """`let auto = 0.1` would hide the meaning that `gamma=auto` already has."""
    if isinstance(choice := scope.resolve(node), nodes.Choice):
        for option in choice.options:
            _check_not_hidden(maker, keyword, option, scope)
    if not (maker.kind and isinstance(node, nodes.Name) and node.text in scope.lets):
        return
    if f"'{node.text}'" in (expectation(maker.kind, keyword, {keyword: "?"}) or ""):
        message = f"`let {node.text}` would hide what `{keyword}={node.text}` means to `{maker.name}`"
        raise error("bad-argument", message, "give it another name", node.span)


def _value_space(node: nodes.Expression, scope: Scope, owner: str, parameter: str) -> Space:
    def inner(child: nodes.Expression) -> Space:
        return _value_space(child, scope, owner, parameter)

    match node := scope.resolve(node):
        case nodes.Choice():
            return _one_of(node, inner, owner, parameter)
        case nodes.Call() if node.name.text in SEQUENCES:
            term = term_of(node, SEQUENCES, "choice", scope)
            return (
                Counted(term, owner, parameter)
                if isinstance(term, Series)
                else Distributed(term, owner, parameter)
            )
        case nodes.Call() | nodes.Pipeline():
            return _as_argument(pipeline_space(node, scope, owner, parameter))
        case nodes.Name() if _takes_steps(owner, parameter) and _is_not_a_word(node.text, scope):
            return _as_argument(pipeline_space(node, scope, owner, parameter))
        case nodes.List() if not _is_plain(node, scope):
            items = _each(node.items, inner)
            text = f"[{', '.join(map(str, items))}]"
            return Product([("", item) for item in items], list, text, text)
        case nodes.Map() if not _is_plain(node, scope):
            keys, items = [scope.key(key) for key, _ in node.items], _each([v for _, v in node.items], inner)
            text = (
                "{" + ", ".join(f"{spell(key)}: {item}" for key, item in zip(keys, items, strict=True)) + "}"
            )
            return Product(
                [("", item) for item in items], lambda v: dict(zip(keys, v, strict=True)), text, text
            )
    value = scope.value(node)
    # Whether a step's name was quoted, or has brackets, makes no difference.
    return Fixed(Word(value) if isinstance(value, str) else value)


def _takes_steps(owner: str, parameter: str) -> bool:
    return owner == "Union" or parameter.endswith(("estimator", "regressor", "transformer"))


def _is_not_a_word(name: str, scope: Scope) -> bool:
    """A library's class is made by the step that takes it, which alone knows whether a word is meant."""
    return find_registered(name) is not None or (name in scope.models and not is_step(name))


def _is_plain(node: nodes.Expression, scope: Scope) -> bool:
    node = scope.resolve(node)
    if isinstance(node, nodes.Call | nodes.Choice | nodes.Pipeline):
        return False
    return all(_is_plain(child, scope) for child in children(node))


def _as_argument(pipeline: Space) -> Space:
    def joined(values: list[Any]) -> Any:
        (steps,) = values
        if len(steps) < 2:
            return steps[0] if steps else "passthrough"
        from sklearn.pipeline import make_pipeline

        return make_pipeline(*steps)

    return Product([("", pipeline)], joined, str(pipeline), pipeline.title)


def _one_of(
    node: nodes.Choice, make: Callable[[nodes.Expression], Space], owner: str, parameter: str
) -> Space:
    options, seen = _each(node.options, make), set()
    for option, written in zip(options, node.options, strict=True):
        if str(option) in seen:
            raise error("bad-argument", f"`{option}` is listed twice", "keep one of them", written.span)
        seen.add(str(option))
    return OneOf(options, owner, parameter)


def _each(items: Iterable[Any], make: Callable[[Any], Space]) -> list[Space]:
    """Report the mistakes of all parts at once."""
    problems, spaces = Collector(), []
    for item in items:
        with problems.catching(item.span):
            spaces.append(make(item))
    problems.stop_on_errors()
    return spaces
