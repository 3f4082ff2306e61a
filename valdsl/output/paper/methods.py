"""The methods paragraph: what was done, with nothing of what was found."""

from collections.abc import Iterator, Mapping

from valdsl.diagnostics import counted
from valdsl.output.content.blocks import one_line
from valdsl.output.content.reading import Json, families, first_metric, parts_of
from valdsl.output.paper import inference
from valdsl.output.paper.designs import design_phrase
from valdsl.output.paper.inference import in_words
from valdsl.output.paper.references import cited_in

_MOST_NAMED = 6
_LIBRARIES = {
    "numpy": "NumPy",
    "scipy": "SciPy",
    "python": "Python",
    "lightgbm": "LightGBM",
    "xgboost": "XGBoost",
}


def methods_text(summary: Json) -> str:
    text = paragraph(summary)
    return "\n\n".join([text, "References", "\n".join(cited_in(text))]).strip().removesuffix("\n\nReferences")


def paragraph(summary: Json) -> str:
    parts = parts_of(summary)
    sentences = [_opening(parts)]
    # A sentence that holds for several data sets is said once.
    for step in (_design, _tuning, _scores, inference.intervals, _comparisons, inference.selection, _ending):
        said: dict[str, list[str]] = {}
        for name, part in parts.items():
            said.setdefault(" ".join(step(part)), []).append(name)
        sentences += [
            text if len(said) == 1 else f"On {in_words(names)}: {text}"
            for text, names in said.items()
            if text
        ]
    if "datasets" in summary:
        sentences += _comparisons(summary)
    return one_line(" ".join([*sentences, _software(summary)]))


def _opening(parts: Mapping[str, Json]) -> str:
    first = next(iter(parts.values()))
    names = list(dict.fromkeys(entry["model"] for entry in first["models"].values()))
    models = counted(len(names), "model") + f" ({in_words(names)})" * (len(names) <= _MOST_NAMED)
    if len(first["models"]) > len(names):
        models += f" in {len(first['models']):,} settings"
    if "" in parts:
        return f"We evaluated {models} on {_data(first)}."
    sets = in_words(f"{name} ({_data(part)})" for name, part in parts.items())
    return f"We evaluated {models} on {len(parts):,} data sets: {sets}."


def _data(part: Json) -> str:
    data = part["data"]
    groups = f" in {counted(data['groups'], 'group')}" if data["groups"] else ""
    task = f"{len(data['classes']):,} classes" if data["classes"] else "a numeric target"
    return f"{counted(part['rows'], 'row')}{groups} with {counted(data['features'], 'feature')} and {task}"


def _design(part: Json) -> Iterator[str]:
    design, data = part["design"], part["data"]
    phrase = design_phrase(design["outer_arguments"], design["outer"])
    count = f"{counted(design['splits'], 'split')}, " * (design["splits"] > 1)
    shared = ", with the same splits for every model" * (len(part["models"]) > 1)
    yield f"Performance was estimated by {phrase}{shared} ({count}seed {part['seed']})."
    # A cut in time follows the same groups through it.
    if data["groups"] and not data["timed"] and design["kind"] not in ("rolling", "resubstitution"):
        yield "The rows of a group stayed on one side of every split."
    if data["timed"]:
        yield "Training rows always preceded test rows in time."
    if data["prefilter"]:
        yield f"Before splitting, features were screened without the target, by {data['prefilter']}."
    if data["weighted"]:
        yield "Row weights entered the fits and the scores."


def _tuning(part: Json) -> Iterator[str]:
    design = part["design"]
    sizes = {
        name: len(entry["tuning"]["candidates"])
        for name, entry in part["models"].items()
        if "tuning" in entry
    }
    if not sizes:
        return
    counts = in_words(f"{size:,} for {name}" for name, size in sizes.items())
    if len(sizes) > _MOST_NAMED:
        counts = f"{sum(sizes.values()):,} over {len(sizes):,} models"
    yield (
        f"Hyperparameters were tuned inside each outer training set (Varma and Simon, 2006) by a "
        f"{'random' if design['sample'] else 'grid'} search (candidates: {counts}), using "
        f"{design_phrase(design['inner_arguments'], design['inner'])}. The setting was chosen on "
        f"{first_metric(part)} by {inference.rule_phrase(design['select'])}, "
        "and refitted on that training set."
    )


def _scores(part: Json) -> Iterator[str]:
    design, metrics = part["design"], part["metrics"]
    by_pooling: dict[bool, list[str]] = {}
    for name, facts in metrics.items():
        by_pooling.setdefault(facts["pooled"], []).append(name)
    if design["splits"] == 1 or design["outer_arguments"].get("estimator", "oob") != "oob":
        yield f"We report {in_words(metrics)}."
        return
    ways = {True: "computed on the pooled test predictions", False: "averaged over the splits"}
    reported = (f"{in_words(names)}, {ways[pooled]}" for pooled, names in by_pooling.items())
    yield f"We report {', and '.join(reported)}."


def _comparisons(part: Json) -> Iterator[str]:
    for family in families(part):
        yield from inference.comparison(family, part)


def _ending(part: Json) -> Iterator[str]:
    if part["refit"]:
        yield "The final model was refitted on all rows."
    if failed := [name for name, entry in part["models"].items() if entry["failed"]]:
        who = in_words(failed) if len(failed) <= _MOST_NAMED else counted(len(failed), "candidate")
        yield f"No result is reported for {who}, whose fitting failed."


def _software(summary: Json) -> str:
    versions = {name: v for part in parts_of(summary).values() for name, v in part["versions"].items()}
    own = versions.pop("valdsl")
    others = [
        f"{_LIBRARIES.get(name, name)} {version}" + " (Pedregosa et al., 2011)" * (name == "scikit-learn")
        for name, version in versions.items()
    ]
    fingerprint = f"the plan's fingerprint is {summary['fingerprint']}"
    return f"The analysis ran in valdsl {own} with {in_words(others)}; {fingerprint}."
