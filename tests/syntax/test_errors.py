"""Snapshots of syntax errors. After a change of wording, renew them with `UPDATE_SNAPSHOTS=1`."""

import os
from pathlib import Path

import pytest

from valdsl.diagnostics import ValdslError
from valdsl.syntax import parse, parse_expression, source_of

SNAPSHOT = Path(__file__).with_name("errors.txt")

MISTAKES = [
    # Brackets
    "seed 1\nkfold(5 then compare\n",
    "kfold(5",
    "model a = SVC(C=1\nmodel b = SVC(C=2)\nkfold(5)",
    "model a = SVC(\n  C=1,\nmodel b = SVC(C=2)\nkfold(5)",
    "nested(outer=kfold(5, inner=kfold(3)) then compare",
    "model a = SVC(C={1, 10)",
    "kfold(5))",
    "kfold(5 stratified)",
    "kfold(stratified repeats=2)",
    "kfold(5,, stratified)",
    "kfold(repeats=)",
    "kfold(repeats: 2)",
    'kfold("repeats"=2)',
    "kfold(5 then compare)",
    "model a = SVC(class_weight={a=1})",
    "model a = SVC(class_weight={a: 1, b})",
    'data table("a.csv", target=Sale Price)',
    # Characters
    'data table("heart.csv, target=chd)\nuse "a.val"',
    "data table(\u201cheart.csv\u201d)",
    'data table("heart.csv\u201d)',
    "model a =\u200bSVC",
    "kfold(5)\u3000then compare",
    "kfold\u200b(5)",
    "kfold(5\uff0c stratified)",
    "let a = \u22121",
    "kfold then require a.f1 \u2265 0.9",
    "let a = price\u20ac",
    "seed 1\x1b[2J",
    "seed 1; kfold(5)",
    "// five folds\nkfold(5)",
    "model a = Prepare -> SVC",
    "model a = Prepare + SVC",
    "kfold(5) \\\n  then compare",
    "data table(target=`Sale Price`)",
    # Words
    "model m = os.getcwd()",
    'data table("a.csv", drop=[row.names])',
    "data table(tables/heart.csv)",
    "data table(tables\\heart.csv)",
    "model my-model = SVC",
    "model svm-1 = SVC",
    "kfold then require my-model.accuracy >= 0.9",
    "kfold then require a beats my-model",
    "rolling(initial=30days)",
    "rolling(initial=6 months)",
    "rolling(initial=1.5d)",
    "rolling(initial=3m)",
    "holdout(test=25 %)",
    "holdout(test=1/3)",
    "predefined(day, test=2024-01-31)",
    "kfold then compare 5x2cv",
    # Statements
    "modle a = SVC",
    "metric accuracy",
    "Seed 7",
    "svm = SVC",
    "import os",
    "classifier a = SVC",
    "seed = 7",
    "seed\nkfold",
    "model a SVC",
    "model a =\nkfold(5)",
    "model = SVC",
    "metrics accuracy f1",
    "use team",
    "= 1",
    "metrics accuracy,\nmodel a = SVC",
    "model a = Prepare |\nkfold(5) then compare",
    # Plans
    "kfold(5) compare",
    "loo compare",
    "kfold(5) than compare",
    "kfold(5) then compare select best",
    "kfold(5)\ncompare wilcoxon",
    "kfold(5), compare",
    "kfold(5) then\n",
    "kfold(5) then select within 2%",
    "then compare",
    "model a = SVC\nthen compare",
    "kfold then require a.accuracy == 0.9",
    "kfold then require accuracy >= 0.9",
    "kfold then require a beats",
]


def diagnostic_of(text, read=parse):
    with pytest.raises(ValdslError) as caught:
        read(source_of(text))
    (diagnostic,) = caught.value.diagnostics
    return diagnostic


def test_messages_match_their_snapshots():
    shown = "\n".join(f"{text!a}\n{diagnostic_of(text)}\n" for text in MISTAKES)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        SNAPSHOT.write_text(shown, encoding="utf-8")
    assert shown == SNAPSHOT.read_text(encoding="utf-8")


def test_an_unclosed_bracket_is_reported_where_it_opens():
    found = diagnostic_of("model a = SVC\n\nkfold(5 then compare\n\n# the end\n")
    assert (found.code, found.span.line, found.span.column) == ("syntax", 3, 6)


@pytest.mark.parametrize("text", ["", "f1 recall", "f1\nrecall", "f1 then refit", "f1(", "model a = SVC"])
def test_an_expression_stands_alone(text):
    assert diagnostic_of(text, parse_expression).code == "syntax"
