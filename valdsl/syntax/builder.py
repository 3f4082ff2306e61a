"""Lark's tree to the syntax tree."""

import math
from typing import Any, cast

from attrs import evolve
from lark import Token, Tree

from valdsl.diagnostics import Source, Span
from valdsl.limits import DEFAULT_LIMITS, Limits
from valdsl.syntax import nodes
from valdsl.syntax.numbers import number_at
from valdsl.syntax.parser import parse_tree
from valdsl.syntax.tokens import CONSTANTS, span_of


def parse(source: Source, limits: Limits = DEFAULT_LIMITS) -> nodes.Spec:
    return nodes.Spec(_build_all(source, limits, "spec"), source)


def parse_expression(source: Source, limits: Limits = DEFAULT_LIMITS) -> nodes.Expression:
    """A text that is one value, call or pipeline, such as `f1(threshold=0.2)`."""
    return cast(nodes.Expression, _build_all(source, limits, "lone_expression")[0])


def _build_all(source: Source, limits: Limits, start: str) -> tuple[Any, ...]:
    tree = parse_tree(source, limits, start)
    return tuple(_build(child, source) for child in tree.children if isinstance(child, Tree))


def _build(root: Tree[Token], source: Source) -> nodes.Node:
    """Children before their parents, in a loop, so that no depth can exhaust the stack."""
    trees = [root]
    for tree in trees:
        trees += [child for child in tree.children if isinstance(child, Tree)]
    built: dict[int, nodes.Node] = {}
    for tree in reversed(trees):
        parts = [built.pop(id(child)) if isinstance(child, Tree) else child for child in tree.children]
        built[id(tree)] = _node(tree.data, parts, source)
    return built[id(root)]


def _node(rule: str, parts: list[Any], source: Source) -> Any:
    first, last = parts[0], parts[-1]
    span = Span(source, _span(first, source).start, _span(last, source).end)
    inner = tuple(part for part in parts if not isinstance(part, Token))
    match rule:
        case "word" if first in CONSTANTS:
            return nodes.Literal(CONSTANTS[first], span=span)
        case "word" if first == "inf":
            return nodes.Literal(math.inf, span=span)
        case "word" | "name" | "label":
            return nodes.Name(first[1:-1] if first.type == "STRING" else first.value, span=span)
        case "number":
            return nodes.Literal(number_at(span), span=span)
        case "text":
            return nodes.Literal(first[1:-1], span=span)
        case "call":
            return nodes.Call(_node("name", [first], source), inner, span=span)
        case "argument":
            return nodes.Argument(_node("name", [first], source) if parts[1:] else None, last, span=span)
        case "list" | "tuple":
            return nodes.List(inner, span=span)
        case "map":
            return nodes.Map(tuple(zip(inner[::2], inner[1::2], strict=True)), span=span)
        case "choice":
            return nodes.Choice(inner, span=span)
        case "pipeline":
            return nodes.Pipeline(inner, span=span)
        case "group":
            return evolve(inner[0], span=span)
        case "stage":
            return nodes.Stage(first, last if parts[1:] else None, span=span)
        case "require_score":
            return nodes.RequireScore(inner[0], inner[1], parts[-2].value, last, span=span)
        case "require_relation":
            return nodes.RequireRelation(inner[0], inner[1], inner[2], inner[3:], span=span)
        case "seed":
            return nodes.Seed(last, span=span)
        case "data":
            return nodes.Data(inner[0] if inner[1:] else None, last, span=span)
        case "model":
            return nodes.Model(inner[0], last if inner[1:] else None, span=span)
        case "metrics":
            return nodes.Metrics(inner, span=span)
        case "prefilter":
            return nodes.Prefilter(last, span=span)
        case "let":
            return nodes.Let(inner[0], last, span=span)
        case "use":
            return nodes.Use(last[1:-1], span=span)
    return nodes.Protocol(first, inner[1:], span=span)


def _span(part: Token | nodes.Node, source: Source) -> Span:
    return span_of(part, source) if isinstance(part, Token) else part.span
