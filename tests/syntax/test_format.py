import re

import pytest

from valdsl.diagnostics import ValdslError
from valdsl.limits import Limits
from valdsl.syntax import format_source, parse, source_of

TIDY = """\
# heart.val

seed 7  # any

model forest = Prepare
    | SelectKBest(k={5, 10})
    | RandomForestClassifier(
        n_estimators={100, 200, 400},
        class_weight={"no": 1, "yes": 10},
        max_depth={2, 4, none},
    )
model svm = Prepare  # scales
    # the kernel matters
    | SVC
data table(
    "heart.csv",
    features=[
        systolic_pressure, cumulative_tobacco, low_density_lipoprotein, adiposity,
        family_history, obesity,
    ],
    drop=[  # leaks
        # known only later
        outcome,
        bill,  # in euros
        # ward,
    ],
)
metrics roc_auc, accuracy, balanced_accuracy, average_precision, log_loss, f1_weighted,
    kappa

nested(outer=kfold(5, stratified), inner=kfold(3))
    then compare wilcoxon
    then require forest.roc_auc >= 0.9
# the end
"""


def formatted(text):
    return format_source(source_of(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        ("\n\n", ""),
        ("  #only  ", "#only\n"),
        ("model   m=A|B( c = 1 , ) # why", "model m = A | B(c=1)  # why\n"),
        ("\n\nseed 1\n\n\n\n  # a\n\n\nloo\n\n", "seed 1\n\n# a\n\nloo\n"),
        ("loo\n\nthen\ncompare\nmetrics a,\nb,", "loo then compare\nmetrics a, b\n"),
        ("f(1.0,1.,.50,1E3,007,2.50%)", "f(1.0, 1., .50, 1E3, 007, 2.50%)\n"),
        ("f('a','\"',True,None=None)", 'f("a", \'"\', true, None=none)\n'),
        ("f((1 ,),(1),(1,2,),{a:1},g( ))", "f((1,), (1), (1, 2), {a: 1}, g())\n"),
        ("loo then require 'a' . f1>=.9", 'loo then require "a".f1 >= .9\n'),
        ("loo then require a near b (m=1)", "loo then require a near b(m=1)\n"),
        ("model a = A | # why\n B", "model a = A  # why\n    | B\n"),
        ("f(a= # why\n 1, b)", "f(\n    a=1,  # why\n    b,\n)\n"),
        ("f(a # one\n, # two\n b)", "f(\n    a,  # one\n    # two\n    b,\n)\n"),
        (f"f({'a' * 85})", f"f({'a' * 85})\n"),
        (f"f({'a' * 86})", f"f(\n    {'a' * 86},\n)\n"),
        (TIDY, TIDY),
    ],
)
def test_layout(text, expected):
    assert formatted(text) == expected


def test_a_no_break_space_is_a_space():
    pasted = " seed 1 \n \nkfold(5, stratified)\n  then compare\n".replace(" ", "\u00a0")
    assert format_source(source_of(pasted)) == "seed 1\n\nkfold(5, stratified) then compare\n"


def test_a_spec_that_would_outgrow_its_limit_is_refused():
    with pytest.raises(ValdslError, match="would have 10 bytes"):
        format_source(source_of("a|b|c"), Limits(spec_bytes=9))


def test_formatting_keeps_meaning_and_comments_and_is_settled(generated_specs):
    for text in generated_specs:
        tidy = formatted(text)
        # Compared as text, since `1 == 1.0 == True`.
        assert repr(parse(source_of(tidy))) == repr(parse(source_of(text))), text
        assert re.findall("#: .*", tidy) == [comment.rstrip() for comment in re.findall("#: .*", text)], text
        assert formatted(tidy) == tidy, text
        assert not re.search(r"[ \t]\n|\n\n\n", tidy), text


def test_the_layout_does_not_depend_on_the_one_before(generated_specs):
    for text in generated_specs:
        bare = re.sub(r"\s*\n\s*", "\n", re.sub("#: .*", "", text))
        one_line_each = "\n".join(s.span.text.replace("\n", " ") for s in parse(source_of(bare)).statements)
        assert formatted(bare) == formatted(one_line_each), text
