"""Each model's scores, and the settings that tuning chose."""

from collections.abc import Iterator

from valdsl.diagnostics import counted
from valdsl.output.content.blocks import Block, Section, Sheet, aside
from valdsl.output.content.numbers import Scale
from valdsl.output.content.reading import Json, setting_text

_MOST_SETTINGS = 5
_COVERS = {
    "the procedure": "the procedure: what such a model scores when trained afresh on data like these",
    "one fitted model": "the one fitted model; another training set may give another score",
}


def data_facts(part: Json) -> str:
    data, design = part["data"], part["design"]
    facts = [counted(part["rows"], "row"), counted(data["features"], "feature")]
    facts += [counted(len(data["classes"]), "class", "classes")] if data["classes"] else []
    facts += [counted(data["groups"], "group")] if data["groups"] else []
    facts += ["in time order"] * data["timed"] + ["weighted"] * data["weighted"]
    splits = counted(design["splits"], "outer split" if design["inner"] else "split")
    return f"{', '.join(facts)}; {splits}; seed {part['seed']}"


def estimates(part: Json) -> Section:
    only_validates = part["design"]["outer_arguments"]["name"] == "split"
    return Section(
        "Scores" + " on the validation set" * only_validates, [estimate_sheet(part), *_notes(part)]
    )


def estimate_sheet(part: Json) -> Sheet:
    columns = [_column(part, metric) for metric in part["metrics"]]
    return Sheet(["model", *part["metrics"]], list(zip(part["models"], *columns, strict=True)))


def _column(part: Json, metric: str) -> list[str]:
    entries = part["models"].values()
    scores = [entry["metrics"][metric] for entry in entries]
    scale = Scale(score["estimate"] for score in scores)
    return [
        "failed"
        if entry["failed"]
        else f"{scale(score['estimate'])} {scale.interval(score['interval'])}".strip()
        for entry, score in zip(entries, scores, strict=True)
    ]


def _notes(part: Json) -> Iterator[Block]:
    methods: dict[str, dict[str, None]] = {}
    withheld: dict[str, None] = {}
    for metric, facts in part["metrics"].items():
        scores = [entry["metrics"][metric] for entry in part["models"].values()]
        if any(score["interval"] for score in scores):
            methods.setdefault(facts["method"]["covers"], {})[facts["method"]["interval"]] = None
        withheld |= {score["withheld"]: None for score in scores if score.get("withheld")}
    notes = [
        f"In brackets, 95% intervals ({', '.join(names)}) for {_COVERS.get(covers, covers)}."
        for covers, names in methods.items()
    ]
    notes += [f"{'Some scores have' if methods else 'There is'} no interval: {why}." for why in withheld]
    if losses := [metric for metric, facts in part["metrics"].items() if not facts["maximise"]]:
        notes.append(f"Lower is better for {', '.join(losses)}.")
    if notes:
        yield aside(" ".join(notes))


def chosen(part: Json) -> Iterator[Section]:
    rows: list[tuple[str, str]] = []
    for name, entry in part["models"].items():
        if tuning := entry.get("tuning"):
            wins = zip(map(setting_text, tuning["candidates"]), tuning["wins"], strict=True)
            won = sorted(((f"{name}[{text}]", n) for text, n in wins if n), key=lambda each: -each[1])
            if len(won) > _MOST_SETTINGS:
                rest = won[_MOST_SETTINGS - 1 :]
                won[_MOST_SETTINGS - 1 :] = [
                    (f"{name}, {len(rest):,} other settings", sum(n for _, n in rest))
                ]
            rows += [(label, f"{count:,} of {len(tuning['winners']):,}") for label, count in won]
    if rows:
        yield Section("Chosen settings", [Sheet(["setting", "outer splits won"], rows)])
