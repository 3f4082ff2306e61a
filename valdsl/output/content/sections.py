"""All that a result says without pictures, with the conclusions last."""

from collections.abc import Iterator

from valdsl.output.content.blocks import Section, aside
from valdsl.output.content.comparisons import comparisons
from valdsl.output.content.decisions import gates, ranks, selection
from valdsl.output.content.errors import errors
from valdsl.output.content.estimates import chosen, data_facts, estimates
from valdsl.output.content.reading import Json


def sections(summary: Json) -> Iterator[Section]:
    if "datasets" not in summary:
        yield Section(summary["plan"], [aside(data_facts(summary))])
        yield from (estimates(summary), *chosen(summary), *errors(summary), *_conclusions(summary))
        return
    yield Section(summary["plan"], [])
    for name, part in summary["datasets"].items():
        scores = estimates(part)
        own = [Section(scores.title, [aside(data_facts(part)), *scores.blocks]), *chosen(part)]
        yield from (Section(f"{name}: {title}", blocks) for title, blocks in (*own, *_conclusions(part)))
    yield from ranks(summary)
    yield from (Section(f"{title}, across data sets", blocks) for title, blocks in comparisons(summary))


def _conclusions(part: Json) -> list[Section]:
    return [*comparisons(part), *selection(part), *gates(part)]
