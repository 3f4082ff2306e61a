"""Where the models go wrong: confusion matrices, or residuals."""

from collections.abc import Iterator

from valdsl.output.content.blocks import Block, Section, Sheet, aside
from valdsl.output.content.numbers import Scale
from valdsl.output.content.reading import Json, featured, sound_rows, value_text

_MOST_CLASSES = 20
_SUMMARY = ("mean", "sd", "min", "q1", "median", "q3", "max")


def errors(part: Json) -> Iterator[Section]:
    classes = part["data"]["classes"]
    if not sound_rows(part) or len(classes or ()) > _MOST_CLASSES:
        return
    names = featured(part, 10 if classes is None else 3 if len(classes) <= 5 else 1)
    blocks: list[Block] = [_confusion(part, name) for name in names] if classes else [_residuals(part, names)]
    note = "Rows are actual classes, columns predicted ones" if classes else "Target minus prediction"
    note += f", over all scored predictions{', unweighted' * part['data']['weighted']}."
    if len(names) < (count := len(sound_rows(part))):
        note += f" Shown for the leading {len(names)} of {count:,} models."
    yield Section("Confusion" if classes else "Residuals", [*blocks, aside(note)])


def _confusion(part: Json, name: str) -> Sheet:
    labels = [value_text(label) for label in part["data"]["classes"]]
    counts = zip(labels, part["models"][name]["confusion"], strict=True)
    return Sheet([name, *labels], [[f"actual {label}", *(f"{n:,}" for n in row)] for label, row in counts])


def _residuals(part: Json, names: list[str]) -> Sheet:
    summaries = {name: part["models"][name]["residuals"] for name in names}
    scale = Scale((each["sd"] for each in summaries.values()), digits=3)
    rows = [[name, *(scale(each[key]) for key in _SUMMARY)] for name, each in summaries.items()]
    return Sheet(["model", *_SUMMARY], rows)
