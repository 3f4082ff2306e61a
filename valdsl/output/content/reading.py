"""Questions that several views ask of a result's JSON."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from valdsl.terms import spell

Json = Mapping[str, Any]


class Family(NamedTuple):
    """The pairs of one `compare`, which were adjusted together."""

    test: Json
    pairs: list[Json]


def parts_of(summary: Json) -> Mapping[str, Json]:
    """The result of each data set. A lone one has the name ""."""
    return dict(summary.get("datasets", {"": summary}))


def first_metric(part: Json) -> str:
    return str(next(iter(part["metrics"])))


def sound_rows(part: Json) -> list[str]:
    return [name for name, entry in part["models"].items() if not entry["failed"]]


def ranked(part: Json, metric: str | None = None) -> list[str]:
    """The rows that have an estimate, best first."""
    metric = metric or first_metric(part)
    estimates = {name: entry["metrics"][metric]["estimate"] for name, entry in part["models"].items()}
    scored = [name for name, estimate in estimates.items() if estimate is not None]
    return sorted(scored, key=estimates.__getitem__, reverse=part["metrics"][metric]["maximise"])


def featured(part: Json, most: int) -> list[str]:
    """Where not all rows can be shown: the selected one and the best, in the order declared."""
    selected = [part["selection"]["model"]] if part["selection"] and part["selection"]["model"] else []
    kept = set(islice(dict.fromkeys([*selected, *ranked(part), *sound_rows(part)]), most))
    return [name for name in part["models"] if name in kept]


def families(part: Json) -> Iterator[Family]:
    """Of a data set, or across data sets, where there is a comparison even without `compare`."""
    names = list(part["ranks"]) if "ranks" in part else sound_rows(part)
    pairs = iter(part["comparisons"])
    for test in part["tests"] or [{"name": "compare", "baseline": None, "reference": None}]:
        if test["baseline"] is None:
            count = len(names) * (len(names) - 1) // 2
        else:
            count = (len(names) - 1) * (test["baseline"] in names)
        if own := list(islice(pairs, count)):
            yield Family(test, own)


def setting_text(setting: Json) -> str:
    return ", ".join(f"{name}={value_text(value)}" for name, value in setting.items())


def value_text(value: Any) -> str:
    """Text here is a step's or a value's label, and needs no quotes."""
    return value if isinstance(value, str) else f"{value:.6g}" if isinstance(value, float) else spell(value)
