"""The pairs that were tested."""

from collections import Counter
from collections.abc import Iterator

from valdsl.diagnostics import counted
from valdsl.output.content.blocks import Block, Section, Sentence, Sheet, aside
from valdsl.output.content.numbers import Scale, number, p_value, percent
from valdsl.output.content.reading import Json, families
from valdsl.output.content.verdict import verdict_of

MOST_PAIRS = 45
_ADJUSTMENTS = {"holm": "Holm", "bonferroni": "Bonferroni", "bh": "Benjamini-Hochberg"}
_MOST_SENTENCES = 3


def comparisons(part: Json) -> Iterator[Section]:
    omnibus = part["omnibus"]
    for test, pairs in families(part):
        blocks: list[Block] = []
        if (
            omnibus
            and omnibus["metric"] == pairs[0]["metric"]
            and test["name"] in (omnibus["test"], "compare")
        ):
            blocks.append(_omnibus(omnibus, pairs[0]["alpha"]))
            omnibus = None
        blocks += pair_table(pairs) if len(pairs) <= MOST_PAIRS else _standings(pairs)
        yield Section(f"Comparison in {pairs[0]['metric']}", [*blocks, *_sentences(part, pairs)])


def _omnibus(omnibus: Json, alpha: float) -> Sentence:
    outcome = "some differ" if omnibus["significant"] else "no difference is shown, so no pair counts"
    p = p_value(omnibus["p_value"], alpha)
    return Sentence(
        f"All models at once: {outcome} ({omnibus['test']}, statistic {number(omnibus['statistic'])}, "
        f"p {p.replace('<', '< ') if '<' in p else f'= {p}'})."
    )


def pair_table(pairs: list[Json]) -> list[Block]:
    return [pair_sheet(pairs), _how_to_read(pairs)]


def pair_sheet(pairs: list[Json]) -> Sheet:
    scale = Scale(size for pair in pairs for size in (pair["difference"], *(pair["interval"] or ())))
    alpha = pairs[0]["alpha"]
    columns = {
        "pair": [" vs ".join(pair["models"]) for pair in pairs],
        "difference": [
            f"{scale(p['difference'], '+')} {scale.interval(p['interval'])}".strip() for p in pairs
        ],
        "p": [p_value(pair["p_adjusted"], alpha) for pair in pairs],
    }
    if any(checks := [pair["confirmation"] for pair in pairs]):
        columns["p check"] = [p_value(check["p_adjusted"], alpha) if check else "" for check in checks]
    if pairs[0]["test"] == "bayes":
        for title, key in {"P(below)": "p_less", "P(rope)": "p_rope", "P(above)": "p_greater"}.items():
            columns[title] = [p_value(pair["details"].get(key)) for pair in pairs]
    columns["verdict"] = [_outcome(pair) for pair in pairs]
    return Sheet(list(columns), list(zip(*columns.values(), strict=True)), [len(columns) - 1])


def _how_to_read(pairs: list[Json]) -> Sentence:
    first = pairs[0]
    interval = f", with its {percent(1 - first['alpha'])} interval" * any(pair["interval"] for pair in pairs)
    note = f"The difference is first minus second{interval}."
    if all(pair["test"] == "none" for pair in pairs):
        return aside(note)
    note += f" p is from {' or '.join(dict.fromkeys(pair['test'] for pair in pairs))}"
    if checks := dict.fromkeys(pair["confirmation"]["test"] for pair in pairs if pair["confirmation"]):
        note += f", and its check from {' or '.join(checks)}, which suits the design; a verdict needs both"
    note += f".{_adjustment(pairs)}"
    if first["alternative"] != "two-sided":
        note += f" The test is one-sided ({first['alternative']})."
    if first["test"] == "bayes":
        note += " For bayes, p is the probability that the leader is not ahead by more than the rope."
    return aside(note)


def _adjustment(pairs: list[Json]) -> str:
    if len(pairs) == 1:
        return ""
    if pairs[0]["test"] == "nemenyi":
        return " It allows for all pairs."
    if (adjust := pairs[0]["adjust"]) == "none":
        return f" No p-value is adjusted for the {len(pairs):,} pairs."
    return f" p-values, not intervals, are adjusted for {len(pairs):,} pairs ({_ADJUSTMENTS[adjust]})."


def _outcome(pair: Json) -> str:
    if pair["winner"] is None:
        return str(pair["verdict"])
    return "first better" if pair["winner"] == pair["models"][0] else "second better"


def _standings(pairs: list[Json]) -> list[Block]:
    counts: dict[str, Counter[str]] = {}
    for pair in pairs:
        for name in pair["models"]:
            side = "better than" if pair["winner"] == name else "worse than"
            counts.setdefault(name, Counter())[side if pair["winner"] else pair["verdict"]] += 1
    kinds = ["better than", "worse than", "inconclusive"]
    kinds += ["equivalent"] * any(own["equivalent"] for own in counts.values())
    order = sorted(counts, key=lambda name: counts[name]["worse than"] - counts[name]["better than"])
    note = (
        f"Each model's verdicts in {counted(len(pairs), 'pair')}, by {pairs[0]['test']}.{_adjustment(pairs)} "
        "Every pair is in the report and the JSON."
    )
    rows = [[name, *(f"{counts[name][kind]:,}" for kind in kinds)] for name in order]
    return [Sheet(["model", *kinds], rows), aside(note)]


def _sentences(part: Json, pairs: list[Json]) -> Iterator[Sentence]:
    if len(pairs) > 1:
        yield Sentence(verdict_of(part, pairs))
        # Where no pair has an answer, all have one reason.
        pairs = list(filter(_is_puzzling, pairs))[
            : None if any(p["p_value"] is not None for p in pairs) else 1
        ]
    yield from (Sentence(pair["explanation"]) for pair in pairs[:_MOST_SENTENCES])


def _is_puzzling(pair: Json) -> bool:
    """Whether its p-values alone do not explain its verdict."""
    found = [pair["p_adjusted"], *([pair["confirmation"]["p_adjusted"]] if pair["confirmation"] else [])]
    return pair["verdict"] == "inconclusive" and any(p is None or p < pair["alpha"] for p in found)
