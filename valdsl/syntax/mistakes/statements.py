"""Mistakes in the shape of a statement, outside any bracket."""

import difflib
from itertools import pairwise

from valdsl.diagnostics import ValdslError, listed
from valdsl.syntax.mistakes.stop import Stop, shortened
from valdsl.syntax.tokens import JOINERS

_EXAMPLES = {
    "seed": "seed 7",
    "data": 'data table("heart.csv", target=chd)',
    "model": "model svm = Prepare | SVC",
    "metrics": "metrics roc_auc, accuracy",
    "prefilter": "prefilter TopVariance(k=100)",
    "let": "let folds = kfold(5)",
    "use": 'use "team.val"',
}
_STAGES = ("compare", "select", "refit", "require")
_PLAN = "`kfold(5) then compare`"


def line_ran_on(stop: Stop) -> ValdslError | None:
    """A stray `,`, `|` or `then` at a line's end made the next statement part of this one."""
    line = stop.found.line
    for joiner, word in pairwise(stop.statement):
        if joiner.type in JOINERS and joiner.line != word.line == line:
            plan_follows = stop.found.text == "then" and stop.statement[0] in _EXAMPLES
            if word in _EXAMPLES or plan_follows:
                message = f"this `{joiner}` makes line {word.line} part of the same statement"
                return stop.error(message, "remove it, or write what should follow it", stop.span(joiner))
    return None


def missing_design(stop: Stop) -> ValdslError | None:
    if not stop.statement:
        return None
    first = stop.statement[0]
    hint = f"a plan is a statement of its own that starts with a design, like {_PLAN}"
    if first == "then":
        return stop.error("`then` has no design before it", hint, stop.span(first))
    if first in _EXAMPLES and stop.found.text == "then":
        return stop.error(f"`then` cannot continue a `{first}` statement", hint)
    if first in _STAGES:
        hint = f"a stage follows a design, like {_PLAN}; a new line may start with `then`"
        return stop.error(f"`then` is missing before `{first}`", hint, stop.span(first))
    return None


def missing_then(stop: Stop) -> ValdslError | None:
    if "THEN" not in stop.accepts:
        return None
    stage = stop.found
    if stop.previous in _STAGES and stop.statement[-2:-1] != ["then"]:
        stage = stop.span(stop.previous)  # it was read as the subject of the stage before
    if stage.text in _STAGES:
        return stop.error(f"`then` is missing before `{stage.text}`", f"write `then {stage.text}`", stage)
    return stop.unexpected("did you mean `then`?") if _nearest(stage.text, ["then"]) else None


def misspelt_keyword(stop: Stop) -> ValdslError | None:
    if len(stop.statement) != 1 or stop.previous.type != "NAME" or "THEN" not in stop.accepts:
        return None
    word = shortened(stop.previous)
    if keyword := _nearest(word, list(_EXAMPLES)):
        hint = f"did you mean `{keyword}`?"
    elif stop.found.text == "=":
        hint = f"write `model {word} = ...` for a model, or `let {word} = ...` for anything else"
    elif word in ("import", "from", "def", "class"):
        hint = "a spec holds no Python: every registered step is there without an import"
    else:
        hint = f"start with {listed(_EXAMPLES, 'or', most=7)}, or write a plan like {_PLAN}"
    return stop.error(f"`{word}` does not start a statement", hint, stop.span(stop.previous))


def misshapen_statement(stop: Stop) -> ValdslError | None:
    """Shows a sound statement of the kind at hand."""
    if not stop.statement:
        return None
    if stop.statement[0] in _EXAMPLES:
        return stop.unexpected(f"write it like `{_EXAMPLES[stop.statement[0]]}`")
    marks = [token.type for token in stop.statement if token.type in ("THEN", "REQUIRE")]
    if marks[-1:] == ["REQUIRE"]:
        return stop.unexpected("write it like `require a.accuracy >= 0.9` or `require a beats b`")
    if marks:
        return stop.unexpected("write a stage like `compare wilcoxon(alpha=0.01)`, `select best` or `refit`")
    return stop.unexpected(f"write a plan like {_PLAN}") if "THEN" in stop.accepts else None


def _nearest(word: str, known: list[str]) -> str | None:
    return next(iter(difflib.get_close_matches(word[:20].lower(), known, n=1, cutoff=0.66)), None)
