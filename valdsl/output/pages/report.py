"""The report: one file, with no script and nothing to fetch."""

import re
from pathlib import Path

from valdsl.files import write_whole
from valdsl.output.content.blocks import Block, Sentence
from valdsl.output.content.decisions import gates
from valdsl.output.content.estimates import data_facts
from valdsl.output.content.reading import parts_of
from valdsl.output.content.verdict import verdict
from valdsl.output.pages.chapters import across, chapters
from valdsl.output.pages.templates import render
from valdsl.output.paper.methods import paragraph
from valdsl.output.paper.references import cited_in
from valdsl.results import Record


def write_report(record: Record, path: Path) -> Path:
    target = path / "report.html" if path.is_dir() else path
    write_whole(target, report_html(record).encode())
    return target


def report_html(record: Record) -> str:
    summary, parts = record.summary, parts_of(record.summary)
    methods = paragraph(summary)
    return render(
        "report",
        summary=summary,
        verdict=_first_sentence(verdict(summary)),
        decisions=_decisions(record),
        across=list(across(record)) if "datasets" in summary else [],
        parts={name: (data_facts(part), list(chapters(record, name))) for name, part in parts.items()},
        methods=methods,
        references=cited_in(methods),
    )


def _first_sentence(text: str) -> tuple[str, str]:
    """And the rest. A full stop inside a name ends nothing."""
    ends = (found.end() for found in re.finditer(r"`[^`]*`|[.;] ", text) if found[0][0] != "`")
    end = next(ends, len(text))
    first, rest = text[:end], text[end:]
    return (f"{first[:-2]}. ", rest[0].upper() + rest[1:]) if first.endswith("; ") else (first, rest)


def _decisions(record: Record) -> list[Block]:
    """The selection, unless it is the verdict, and the gates."""
    found: list[Block] = []
    for name, part in parts_of(record.summary).items():
        if part["selection"] and part["comparisons"] and not name:
            found.append(Sentence(f"Selection: {part['selection']['explanation']}"))
        outcomes = (
            block for section in gates(part) for block in section.blocks if isinstance(block, Sentence)
        )
        found += [each._replace(text=f"{name}: {each.text}") if name else each for each in outcomes]
    return found
