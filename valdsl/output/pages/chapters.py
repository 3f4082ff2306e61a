"""The report's sections on one data set, with their pictures."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from matplotlib.axes import Axes

from valdsl.output.content.blocks import Block, Section, aside
from valdsl.output.content.comparisons import MOST_PAIRS, comparisons, pair_table
from valdsl.output.content.decisions import ranks, selection
from valdsl.output.content.errors import errors
from valdsl.output.content.estimates import chosen, estimates
from valdsl.output.content.reading import Json, families, featured, parts_of, ranked, sound_rows
from valdsl.output.pages.pictures import Picture, picture
from valdsl.output.plots import curves, scores, splits, tuning
from valdsl.output.plots import errors as error_plots
from valdsl.results import Record

_MOST_METRICS, _MOST_TUNED, _MOST_ERRORS = 4, 6, 4

Draw = Callable[..., Picture | Block]


class Chapter(NamedTuple):
    title: str
    blocks: Sequence[Block] = ()
    pictures: Sequence[Picture | Block] = ()
    # Shown on request.
    folded: Sequence[Block] = ()


def across(record: Record) -> Iterator[Chapter]:
    caption = "A bar joins models of which no two are shown to differ. That does not make them equal."
    for title, blocks in ranks(record.summary):
        yield Chapter(title, blocks, [picture(caption, scores.ranks, record)])
    yield from _comparisons(record.summary)


def chapters(record: Record, dataset: str) -> Iterator[Chapter]:
    part = parts_of(record.summary)[dataset]
    draw = partial(_draw, record, dataset)
    yield Chapter(*estimates(part), list(_estimates(part, draw)))
    tested = list(_comparisons(part))
    if len(ranked(part)) > 1:
        caption = (
            f"Grey dots are single splits, up to {scores.MOST_DOTS}; they share training rows, so their "
            "spread is no test. A line is a tested pair's interval, orange where a difference is shown."
        )
        caption += " Of many pairs, the best models' are shown." * (len(ranked(part)) > 5)
        first, *others = tested or [Chapter("Differences")]
        tested = [first._replace(pictures=[draw(caption, scores.differences)]), *others]
    yield from tested
    yield from (Chapter(*section) for section in selection(part))
    caption = "Each band is one outer split, and each column one row of the table."
    yield Chapter("Splits", pictures=[draw(caption, splits.splits)])
    yield from _tuning(part, draw)
    if sound_rows(part):
        yield from _errors(part, draw)


def _draw(
    record: Record, dataset: str, caption: str, plot: Callable[..., Axes], *arguments: str
) -> Picture | Block:
    return picture(caption, plot, record, *arguments, dataset=dataset or None)


def _estimates(part: Json, draw: Draw) -> Iterator[Picture | Block]:
    caption = "Estimates with their 95% intervals. Overlapping intervals are no test of a difference."
    caption += " The selected model is orange." * bool(part["selection"])
    caption += f" The leading {scores.MOST_ROWS} are shown." * (len(sound_rows(part)) > scores.MOST_ROWS)
    most = _MOST_METRICS if len(part["models"]) <= 12 else 2
    for metric in list(part["metrics"])[:most] if ranked(part) else ():
        yield draw(caption, scores.estimates, metric)
        caption = ""


def _comparisons(part: Json) -> Iterator[Chapter]:
    for section, (_, pairs) in zip(comparisons(part), families(part), strict=True):
        yield Chapter(*section, folded=pair_table(pairs) if len(pairs) > MOST_PAIRS else ())


def _tuning(part: Json, draw: Draw) -> Iterator[Chapter]:
    if not (tuned := tuning.tuned_models(part)):
        return
    caption = "Each setting's estimate. The dashed line lies one standard error from this model's best."
    if part["design"]["inner"]:
        caption = (
            "Inner scores, averaged over the outer splits; rings mark each outer split's winner at its own "
            "score. The dashed line lies the mean inner standard error from the best."
        )
    pictures = [draw(caption * (name == tuned[0]), tuning.tuning, name) for name in tuned[:_MOST_TUNED]]
    if len(tuned) > _MOST_TUNED:
        pictures.append(aside(f"`valdsl.plots.tuning` draws the other {len(tuned) - _MOST_TUNED:,}."))
    yield Chapter("Tuning", next(chosen(part), Section("", ())).blocks, pictures)


def _errors(part: Json, draw: Draw) -> Iterator[Chapter]:
    names, count = featured(part, _MOST_ERRORS), len(sound_rows(part))
    some = [aside(f"Shown for the leading models of {count:,}.")] * (len(names) < count)
    if not part["data"]["classes"]:
        pictures = [draw("", error_plots.residuals, name) for name in names]
        yield Chapter("Residuals", next(errors(part)).blocks, pictures)
        return
    roc = (
        f"The mean curve of the splits, up to {curves.MOST_SPLITS}; where a test set lacks a class, "
        "the curve of all predictions together."
    )
    calibration = "Sound probabilities lie on the diagonal. Of the ten bins, those with few rows are noisy."
    yield Chapter("ROC and calibration", some, [draw(roc, curves.roc), draw(calibration, curves.calibration)])
    note = aside("Counts of all scored predictions, shaded by their share of the true class.")
    yield Chapter("Confusion", [note, *some], [draw("", error_plots.confusion, name) for name in names])
