import math
import subprocess
import sys

import attrs
import pytest

from valdsl.syntax import nodes, parse, parse_expression, source_of
from valdsl.terms import Duration, Percent


def shape(node):
    """The tree in short: a name is its text, a literal its repr, any other node `Kind(fields)`."""
    match node:
        case nodes.Name():
            return node.text
        case nodes.Literal():
            return repr(node.value)
        case nodes.Argument():
            return (f"{node.keyword.text}=" if node.keyword else "") + shape(node.value)
        case nodes.Call():
            return f"{node.name.text}({', '.join(map(shape, node.arguments))})"
        case nodes.Node():
            return f"{type(node).__name__}({', '.join(map(shape, parts(node)))})"
        case tuple():
            return f"[{', '.join(map(shape, node))}]"
    return "-" if node is None else node


def parts(node):
    return attrs.astuple(node, recurse=False)[1:]


def spans(node):
    if isinstance(node, nodes.Node):
        return [node.span.text, *spans(parts(node))]
    return [text for part in node for text in spans(part)] if isinstance(node, tuple) else []


def statements(text):
    return parse(source_of(text)).statements


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1", 1),
        ("1.0", 1.0),
        ("1.", 1.0),
        ("1e3", 1000.0),
        ("-0.5", -0.5),
        ("+2", 2),
        (".5", 0.5),
        ("1E-3", 0.001),
        ("0e-999", 0.0),
        ("10_000", 10000),
        ("9007199254740993", 9007199254740993),
        ("inf", math.inf),
        ("-inf", -math.inf),
        ("25%", Percent(0.25)),
        ("0.7%", Percent(0.007)),  # 0.7 / 100 is 0.006999999999999999
        ("1e1%", Percent(0.1)),
        ("0d", Duration(0, "d")),
        ("36h", Duration(36, "h")),
        ("2w", Duration(2, "w")),
        ("6mo", Duration(6, "mo")),
        ("1y", Duration(1, "y")),
        (r'"C:\new\"', "C:\\new\\"),
        ("'say \"# (\"'", 'say "# ("'),
        ('""', ""),
        ("true", True),
        ("False", False),
        ("None", None),
        ("(none)", None),
    ],
)
def test_values(text, value):
    found = parse_expression(source_of(text)).value
    assert (type(found), found) == (type(value), value)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("seed 7", "Seed(7)"),
        ("data builtin(iris)", "Data(-, builtin(iris))"),
        ("data table", "Data(-, table)"),
        ("data 'a b' = table()", "Data(a b, table())"),
        ("model a", "Model(a, -)"),
        ('model "my-model" = A | B(c=1)', "Model(my-model, Pipeline([A, B(c=1)]))"),
        ("model a = (A | B) | C", "Model(a, Pipeline([Pipeline([A, B]), C]))"),
        ("model a = {A(k={1, 2,}) | B, C}", "Model(a, Choice([Pipeline([A(k=Choice([1, 2])), B]), C]))"),
        ("metrics a, f1(threshold=0.2),", "Metrics([a, f1(threshold=0.2)])"),
        ("prefilter A", "Prefilter(A)"),
        ("let a = [[], {}, {0: 1, 'b': c,},]", "Let(a, List([List([]), Map([]), Map([[0, 1], ['b', c]])]))"),
        ("let a = [(64, 32), (8,), (8), ()]", "Let(a, List([List([64, 32]), List([8]), 8, List([])]))"),
        ("use 'team.val'", "Use(team.val)"),
        ("loo", "Protocol(loo, [])"),
        ("loo then compare then refit", "Protocol(loo, [Stage(compare, -), Stage(refit, -)])"),
        ("loo then compare(alpha=0.01)", "Protocol(loo, [Stage(compare(alpha=0.01), -)])"),
        ("loo then select within(2%)", "Protocol(loo, [Stage(select, within(0.02))])"),
        ("loo then require 'a-b'.f1(t=1)<.5", "Protocol(loo, [RequireScore(a-b, f1(t=1), <, 0.5)])"),
        ("loo then require a beats b", "Protocol(loo, [RequireRelation(a, beats, b, [])])"),
        ("loo then require a near 'b'(m=1)", "Protocol(loo, [RequireRelation(a, near, b, [m=1])])"),
        # Keywords as names, and names that start like keywords
        ("data data = t(seed=model, x=[then, use])", "Data(data, t(seed=model, x=List([then, use])))"),
        ("model model = let", "Model(model, let)"),
        ("model none = f(true=1, then=require)", "Model(none, f(true=1, then=require))"),
        ("loo then require data beats require", "Protocol(loo, [RequireRelation(data, beats, require, [])])"),
        ("seeded then required info", "Protocol(seeded, [Stage(required, info)])"),
        ("let größe = [体重, कीमत, e\u0301, m²]", "Let(größe, List([体重, कीमत, e\u0301, m²]))"),
    ],
)
def test_statements(text, expected):
    assert shape(statements(text)) == f"[{expected}]"


@pytest.mark.parametrize(
    ("text", "same_as"),
    [
        ("\n\n  # only this", ""),
        ("\t seed 1 # one\n\n   loo\n", "seed 1\nloo"),
        ("loo\n\n  # why\n then compare", "loo then compare"),
        ("loo then # why\n\ncompare", "loo then compare"),
        ("model a = A\n# why\n| B |\n C", "model a = A | B | C"),
        ("metrics a,\n  b", "metrics a, b"),
        ("f(\na\n=\n1 # )\n,\nthen,\nmodel\n)", "f(a=1, then, model)"),
        ("loo\nthence", "loo\n\nthence"),
        ("loo\n# then compare\nseed 1", "loo\nseed 1"),
    ],
)
def test_layout_has_no_meaning(text, same_as):
    assert statements(text) == statements(same_as)


def test_spans_cover_exactly_their_node():
    model, plan = statements("# é\n model 'a' = ( A ) | B(c = [1] ) # x\nloo then require a.f1 > 5%\n")
    assert spans(model) == [
        *("model 'a' = ( A ) | B(c = [1] )", "'a'", "( A ) | B(c = [1] )", "( A )"),
        *("B(c = [1] )", "B", "c = [1]", "c", "[1]", "1"),
    ]
    assert spans(plan) == ["loo then require a.f1 > 5%", "loo", "require a.f1 > 5%", "a", "f1", "5%"]
    assert (model.span.line, model.span.column) == (2, 2)


def test_parsing_imports_no_heavy_library():
    script = (
        "import sys, valdsl.syntax as s; s.parse(s.source_of('loo'));"
        "print(*{'numpy', 'pandas', 'rich', 'scipy', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
