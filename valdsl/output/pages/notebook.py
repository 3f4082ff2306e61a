"""Results and plans as a notebook shows them."""

from valdsl.output.content.sections import sections
from valdsl.output.pages.templates import render
from valdsl.results import Record
from valdsl.results.outline import Item


def result_html(record: Record) -> str:
    summary = record.summary
    return render("result", diagnostics=summary["diagnostics"], sections=list(sections(summary)))


def plan_html(outline: Item) -> str:
    return render("plan", outline=outline)
