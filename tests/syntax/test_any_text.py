"""Any text gives a tree or a diagnostic."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from valdsl.diagnostics import ValdslError
from valdsl.limits import Limits
from valdsl.syntax import format_source, parse, source_of

FRAGMENTS = [
    *["seed", "data", "model", "metrics", "let", "use", "then", "require", "compare", "a", "f(", "é", "none"],
    *["1", ".5", "-inf", "5%", "3d", "1e999", "days", "'x'", ">=", "# c", "\u00a0", "\u201c", "\ud800"],
    *"()[]{}=,|:.-%\\;\"'\n\n\n",
]


@settings(derandomize=True, database=None, deadline=None, max_examples=1000)
@given(st.text() | st.builds(str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(FRAGMENTS))))
def test_any_text_gives_a_tree_or_one_placed_diagnostic(text):
    source = source_of(text)
    try:
        spec = parse(source)
    except ValdslError as problem:
        (found,) = problem.diagnostics
        assert 0 <= found.span.start <= found.span.end <= len(source.text)
        assert str(problem).encode().startswith(b"error[")
    else:
        assert parse(source_of(format_source(source))) == spec


REFUSED = {
    "bytes": ("#" + "é" * 500_000, "too-large", "1,000,001 bytes"),
    "brackets": ("let a = " + "[" * 20_000 + "]" * 20_000, "too-large", "nested 51 deep"),
    "open brackets": ("f(" * 400_000, "too-large", "nested 51 deep"),
    "pipeline": ("a|" * 499_000 + "a", "too-large", "over 250,000"),
    "integer": ("seed " + "9" * 999_000, "too-large", "999,000 characters"),
    "duration": ("f(" + "9" * 5_000 + "d)", "too-large", "5,001 characters"),
    "overflow": ("f(1e999)", "too-large", "too large for a number"),
    "exponent": ("f(1e" + "9" * 99 + "%)", "too-large", "too large for a number"),
    "underflow": ("f(1e-999)", "bad-argument", "too small"),
    "loose underscore": ("f(1_)", "syntax", "not a number"),
    "nul": ("use 'a\0'", "syntax", "U+0000"),
    "surrogate": ("use '\udc80'", "syntax", "U+DC80"),
    "long word": ("a " + "b" * 999_000, "syntax", "does not start a statement"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusals(case):
    text, code, words = REFUSED[case]
    with pytest.raises(ValdslError) as caught:
        parse(source_of(text))
    assert caught.value.diagnostics[0].code == code
    assert words in str(caught.value)
    assert len(str(caught.value)) < 1000


def test_the_deepest_nesting_allowed_is_parsed_and_formatted():
    source = source_of("f(a=b | " * 50 + "c" + ")" * 50)
    assert parse(source_of(format_source(source))).statements[0].span.text.count("(") == 50


def test_brackets_in_text_and_comments_are_not_nesting():
    assert len(parse(source_of(f"use '{'(' * 99}' # {'[' * 99}")).statements) == 1


def test_the_caller_can_raise_a_limit():
    source, limits = source_of("(" * 5000 + "a" + ")" * 5000), Limits(nesting=5000)
    assert parse(source, limits).statements[0].design.text == "a"
    with pytest.raises(ValdslError, match="too deep to format"):
        format_source(source, limits)
