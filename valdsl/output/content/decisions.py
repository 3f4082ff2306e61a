"""The selection, the gates, and the ranks across data sets."""

from collections.abc import Iterator

from valdsl.output.content.blocks import Block, Section, Sentence, Sheet, aside
from valdsl.output.content.numbers import Scale
from valdsl.output.content.reading import Json, first_metric, setting_text

_MOST_NAMED = 8


def selection(part: Json) -> Iterator[Section]:
    if not (found := part["selection"]):
        return
    text = found["explanation"]
    if found["interval"]:
        text += (
            f" The 95% interval of that score is {Scale([found['estimate']]).interval(found['interval'])}."
        )
    blocks: list[Block] = [Sentence(text)]
    if refit := part["refit"]:
        setting = f", with {setting_text(refit['setting'])}" if refit["setting"] else ""
        blocks.append(Sentence(f"It was refitted on all rows{setting}."))
    if found["rule"] != "best" and len(order := found["order"]) > 1:
        if len(order) > _MOST_NAMED:
            order = [*order[:2], f"{len(order) - 3:,} more as listed above", order[-1]]
        blocks.append(aside(f"Order assumed, simplest first: {'; '.join(order)}."))
    yield Section(f"Selection by {found['rule']}", blocks)


def gates(part: Json) -> Iterator[Section]:
    if part["gates"]:
        yield Section("Gates", [_gate(gate) for gate in part["gates"]])


def _gate(gate: Json) -> Sentence:
    outcome, tone = ("Passed", "pass") if gate["passed"] else ("FAILED", "fail")
    return Sentence(f"{outcome}: `{gate['gate']}`. {gate['explanation']}", tone)


def ranks(summary: Json) -> Iterator[Section]:
    if not (mean_ranks := summary["ranks"]):
        return
    parts, pairs = summary["datasets"], summary["comparisons"]
    metric = pairs[0]["metric"] if pairs else first_metric(next(iter(parts.values())))
    names, columns = sorted(mean_ranks, key=mean_ranks.get), []
    for part in parts.values():
        scores = part["models"]
        own = metric if metric in part["metrics"] else first_metric(part)
        values = [scores[name]["metrics"][own]["estimate"] for name in names]
        columns.append(list(map(Scale(values), values)))
    rows = zip(names, (f"{mean_ranks[name]:.2f}" for name in names), *columns, strict=True)
    note = aside(f"Rank 1 is best. The other columns hold each data set's {metric}.")
    yield Section(
        f"Ranks over {len(parts):,} data sets", [Sheet(["model", "mean rank", *parts], list(rows)), note]
    )
