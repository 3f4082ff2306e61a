"""A design in the words of a paper."""

from valdsl.diagnostics import counted
from valdsl.output.content.reading import Json

_ESTIMATORS = {
    "oob": "the out-of-bag estimator",
    "naive": "the naive estimator, which is optimistic",
    "leave_one_out": "the leave-one-out bootstrap estimator (Efron and Tibshirani, 1997)",
    "point632": "the .632 estimator (Efron, 1983)",
    "point632plus": "the .632+ estimator (Efron and Tibshirani, 1997)",
    "optimism": "the optimism correction (Harrell, Lee and Mark, 1996)",
}


def design_phrase(design: Json, text: str) -> str:
    """`design` holds the arguments, and `text` is how a spec writes it."""
    stratified = "stratified " * bool(design.get("stratified"))
    match design["name"]:
        case "kfold":
            repeats = f" repeated {design['repeats']:,} times" * (design["repeats"] > 1)
            order = " without shuffling" * design["ordered"]
            return f"{stratified}{design['k']}-fold cross-validation{order}{repeats}"
        case "five_by_two":
            return f"{stratified}5x2 cross-validation (Dietterich, 1998)"
        case "loo" | "leave_group_out":
            return f"leave-one-{'group-' * (design['name'] != 'loo')}out cross-validation"
        case "holdout":
            return f"one {stratified}held-out test set of {_size(design['test'])}"
        case "subsample":
            return f"{design['repeats']:,} {stratified}random splits, each testing on {_size(design['test'])}"
        case "split":
            sizes = ", ".join(
                f"{role} {design[role]}" for role in ("train", "validate", "test") if design[role]
            )
            return f"one {stratified}three-way split ({sizes})"
        case "bootstrap":
            return (
                f"{design['repeats']:,} {stratified}bootstrap samples with {_ESTIMATORS[design['estimator']]}"
            )
        case "rolling":
            names = ("initial", "horizon", "step", "gap", "window")
            sizes = ", ".join(f"{name} {design[name]}" for name in names if design[name])
            sizes = ", ".join(
                filter(None, [counted(design["folds"], "fold") if design["folds"] else "", sizes])
            )
            window = "a sliding" if design["window"] else "an expanding"
            return f"forward chaining with {window} window ({sizes})"
        case "resubstitution":
            return "resubstitution, which scores the training rows and is optimistic"
    return f"the given splits {text}"


def _size(size: int | str) -> str:
    return counted(size, "row") if isinstance(size, int) else f"{size} of the data"
