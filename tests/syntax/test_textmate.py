"""The TextMate grammar must colour each token as what Lark takes it for."""

import json
import re
from pathlib import Path

import pytest
from lark import Token

from valdsl.limits import DEFAULT_LIMITS
from valdsl.syntax import source_of
from valdsl.syntax.parser import parse_tree

ROOT = Path(__file__).parents[2]
GRAMMAR = json.loads((ROOT / "grammar/valdsl.tmLanguage.json").read_text(encoding="utf-8"))

SCOPES = {
    "keyword.other": "SEED DATA MODEL METRICS PREFILTER LET USE",
    "keyword.control": "THEN REQUIRE",
    "keyword.operator": "VBAR EQUAL OPERATOR",
    "string.quoted": "STRING",
    "constant.numeric": "NUMBER DURATION",
    "punctuation.separator": "COMMA COLON DOT",
    "punctuation.section": "LPAR RPAR LSQB RSQB LBRACE RBRACE",
}
SCOPE_OF = {terminal: scope for scope, terminals in SCOPES.items() for terminal in terminals.split()}


def rules(parent):
    for rule in parent["patterns"]:
        rule = GRAMMAR["repository"][rule["include"][1:]] if "include" in rule else rule
        yield from [rule] if "match" in rule or "begin" in rule else rules(rule)


def textmate_scopes(text):
    """Each character's scope, as TextMate finds it: line by line, the earliest match wins, `end` first."""
    scopes, stack = [], [GRAMMAR]
    for line in text.split("\n"):
        found, at = [""] * (len(line) + 1), 0
        while True:
            options = [("end", stack[-1])] if stack[1:] else []
            options += [("match" if "match" in rule else "begin", rule) for rule in rules(stack[-1])]
            matches = [(re.compile(rule[kind]).search(line, at), kind, rule) for kind, rule in options]
            if not (matches := [option for option in matches if option[0]]):
                break
            match, kind, rule = min(matches, key=lambda option: option[0].start())
            for group, capture in (
                {"0": rule} if kind == "match" else rule.get(kind + "Captures", {})
            ).items():
                start, end = match.span(int(group))
                found[start:end] = [capture["name"]] * (end - start)
            stack = {"begin": [*stack, rule], "end": stack[:-1], "match": stack}[kind]
            at = match.end()
        scopes += found
    return scopes


def name_scope(token, rule, text):
    """Highlighting looks no further than the line, and takes `name(` for a call only without a space."""
    rest = text[token.end_pos :]
    if rule == "word" and re.fullmatch("inf|[Tt]rue|[Ff]alse|[Nn]one", token):
        return "constant."
    if rest.startswith("("):
        return "entity.name.function"
    return "variable.parameter" if rule == "argument" and re.match(r"[ \t]*=", rest) else "variable.other"


def lark_scopes(text):
    scopes = [""] * len(text)
    for tree in parse_tree(source_of(text), DEFAULT_LIMITS).iter_subtrees():
        for token in tree.children:
            if isinstance(token, Token) and token.type != "NEWLINE":
                scope = name_scope(token, tree.data, text) if token.type == "NAME" else SCOPE_OF[token.type]
                scopes[token.start_pos : token.end_pos] = [scope] * len(token)
    for comment in re.finditer(
        "#.*", "".join(" " if scope else c for c, scope in zip(text, scopes, strict=True))
    ):
        scopes[comment.start() : comment.end()] = ["comment.line"] * len(comment[0])
    return scopes


def check(text):
    for at, (expected, found) in enumerate(zip(lark_scopes(text), textmate_scopes(text), strict=False)):
        assert found.startswith(expected) if expected else not found, text[: at + 1]


@pytest.mark.parametrize("path", sorted((ROOT / "specs").rglob("*.val")), ids=lambda path: path.name)
def test_the_example_specs(path):
    check(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "text",
    [
        'data data = table("a # b.csv", drop=[\nmodel, then,\nrequire], seed=f1) # "c"',
        "metrics a,\n# c\ndata\nmodel then = A |\nuse\n| B",
        "seeded\n  then\n# c\nrequire a.f1 >= 1_0.5e-3% then required info then select at_least(inf)",
        "let कीमत = {None: [+1, 1., 6mo, -inf, nonesuch]}",
    ],
)
def test_keywords_and_values(text):
    check(text)


def test_generated_specs(generated_specs):
    for text in generated_specs[:100]:
        check(text)
