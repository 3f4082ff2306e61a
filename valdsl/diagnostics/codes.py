"""Every diagnostic code, with its severity, its reason and its remedy."""

from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note"]


class Code(NamedTuple):
    severity: Severity
    reason: str
    remedy: str


CODES: dict[str, Code] = {
    "syntax": Code("error", "The text is not a spec.", "Write what the message says is expected there."),
    "unknown-name": Code(
        "error",
        "No design, step, parameter, metric, model or column has this name.",
        "Take the spelling offered, or see `valdsl list`.",
    ),
    "bad-argument": Code(
        "error",
        "A value does not suit its place, or something is missing or set twice.",
        "Give the kind of value that the message names.",
    ),
    "bad-data": Code(
        "error",
        "The table cannot be read in exactly one way, or does not suit a model.",
        "Mend the named cell, set the named option, or put `Prepare` before the model.",
    ),
    "impossible-split": Code(
        "error",
        "The design needs more rows, groups, times or members of a class than there are.",
        "Use fewer folds or smaller sizes.",
    ),
    "time-leak": Code(
        "error",
        "A model would be trained on rows later than those it is tested on.",
        "Use `rolling`, `holdout` or `split`; add `ignore_time` if order does not matter.",
    ),
    "group-leak": Code(
        "error",
        "Rows of one group would stand on both sides of a split.",
        "Use a design that draws whole groups, such as `kfold` or `leave_group_out`.",
    ),
    "target-leak": Code(
        "error",
        "The target would shape the features before the rows are split.",
        "Move the step into the model's pipeline, or drop the column.",
    ),
    "test-mismatch": Code(
        "error",
        "The test or gate cannot be computed from this design, metric or set of models.",
        "Write a bare `compare`, or use the design that the test needs.",
    ),
    "metric-undefined": Code(
        "error",
        "The metric has no value for this task, model or test set.",
        "Stratify, pool the predictions, name the positive class, or take another metric.",
    ),
    "unsafe-spec": Code(
        "error",
        "The spec would run code or touch a file other than its tables.",
        "Build that model in Python and register it.",
    ),
    "too-large": Code(
        "error", "The plan passes a limit.", "Make it smaller, or raise the limit as the caller."
    ),
    "model-failed": Code(
        "error",
        "A fit or a prediction raised an error, or its process died.",
        "Mend the named model. The other models' results are kept.",
    ),
    "stale-lock": Code(
        "error",
        "The protocol, data, splits or models differ from the lock beside the spec.",
        "Undo the change, or renew the lock with `valdsl lock`.",
    ),
    "bad-store": Code(
        "error",
        "A run folder or lock cannot be read or written.",
        "Name an empty or new folder, free some disk space, or upgrade valdsl.",
    ),
    "unreachable-alpha": Code(
        "warning",
        "With so few splits, the test's smallest possible p-value is above alpha.",
        "Write a bare `compare`, or use more splits.",
    ),
    "dependent-splits": Code(
        "warning",
        "The named test assumes an independence that the design lacks, so it finds too many differences.",
        "Write a bare `compare`. Until then, the verdict needs the default test to agree.",
    ),
    "small-test-set": Code(
        "warning",
        "A lone test set holds under 20% of the rows, so its score is noisy.",
        "Use `kfold`, or a larger test set.",
    ),
    "class-missing": Code(
        "warning", "A class is absent from a training set.", "Add `stratified`, or merge rare classes."
    ),
    "optimistic-estimate": Code(
        "warning",
        "A score comes from rows that the model was fitted or chosen on.",
        "Use `kfold`, or `nested` where something is chosen.",
    ),
    "suspect-feature": Code(
        "warning",
        "One column alone predicts the target almost perfectly.",
        "Drop it if it is not known at the time of prediction.",
    ),
    "duplicate-rows": Code(
        "warning",
        "Equal rows stand on both sides of a split, which rewards memorising.",
        "Remove the copies, or declare a `group` that keeps them together.",
    ),
    "hidden-split": Code(
        "warning",
        "A model splits its training rows itself, ignoring groups or time.",
        "Turn that off, and tune with `nested`.",
    ),
    "singleton-groups": Code(
        "warning",
        "Every group is one row, so `group` has no effect.",
        "Name the column that rows share, or derive it with `before_last`.",
    ),
    "complex-first": Code(
        "warning",
        "The rule takes the first good candidate as the simplest, but the most complex is listed first.",
        "List the values the other way round.",
    ),
    "nothing-selected": Code(
        "warning",
        "No model meets the rule of `select`, so none is refitted.",
        "Lower the bar, or try other models. To fail a CI job, add a `require`.",
    ),
    "model-warning": Code(
        "warning", "A model warned while it was fitted.", "See its message; it is shown once, with a count."
    ),
    "rows-dropped": Code(
        "note", "Rows without a target, or with gaps under `missing=drop`, were left out.", "None needed."
    ),
    "edge-of-grid": Code(
        "note", "The setting that won most often is the last or first one tried.", "Extend the grid."
    ),
    "no-inference": Code(
        "note",
        "No method is known to hold its level here, so an interval or verdict is withheld.",
        "Use the design that the message names.",
    ),
    "not-normal": Code(
        "note", "The differences behind a paired t-test do not look normal.", "Write a bare `compare`."
    ),
    "other-versions": Code(
        "note",
        "Library versions differ from the lock's. The splits are the same; scores may differ.",
        "Install the locked versions to reproduce the scores.",
    ),
}
