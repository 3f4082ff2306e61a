"""The reference tables of the manual, each between `<!-- generated: NAME -->` and `<!-- end -->`."""

import os
import re
from pathlib import Path

import attrs
import click
import pytest

from valdsl.cli import cli
from valdsl.diagnostics.codes import CODES
from valdsl.limits import Limits
from valdsl.output import vocabulary
from valdsl.terms import arguments_of

DOCS = Path(__file__).parents[2] / "docs"
LIMITS = {
    "spec_bytes": "Bytes of a spec",
    "nesting": "Depth of brackets",
    "use_depth": "Depth of `use`",
    "candidates": "Candidates to try",
    "splits": "Splits of a design",
    "fits": "Fits of whole pipelines",
    "pairs": "Compared pairs",
    "prediction_bytes": "Bytes of kept predictions",
    "levels": "Levels of a one-hot column",
}


def table(header, rows):
    lines = [" | ".join(cell.replace("|", "\\|") for cell in row) for row in (header, *rows)]
    return "\n".join([f"| {lines[0]} |", "|---" * len(header) + "|", *(f"| {line} |" for line in lines[1:])])


def signatures(entries):
    return table(["Written as", "Meaning"], [(f"`{each.signature}`", each.summary) for each in entries])


def terms(kind):
    owners, registry = {}, vocabulary.REGISTRIES[kind]
    for name, term in registry.items():
        for each in arguments_of(term):
            owners.setdefault((each.name, each.doc, vocabulary.takes(each)), []).append(f"`{name}`")
    shared = {each.name: vocabulary.written(each) for each in vocabulary.shared_arguments(kind)}
    rows = [
        (f"`{shared.get(name, name)}`", "all" if name in shared else ", ".join(names), takes, doc)
        for (name, doc, takes), names in owners.items()
    ]
    return f"{signatures(vocabulary.entries(kind))}\n\n{table(['Argument', 'Of', 'Takes', 'Meaning'], rows)}"


def commands():
    sections = []
    for name, command in sorted(cli.commands.items()):
        context = click.Context(command, info_name=f"valdsl {name}")
        usage = " ".join([f"valdsl {name}", *command.collect_usage_pieces(context)])
        records = [each.get_help_record(context) for each in command.params if isinstance(each, click.Option)]
        options = table(["Option", "Meaning"], [(f"`{option}`", meaning) for option, meaning in records])
        sections.append(f"### {name}\n\n`{usage}`\n\n{' '.join(command.help.split())}\n\n{options}")
    return "\n\n".join(sections)


def generated(name):
    match name:
        case "steps":
            return signatures(vocabulary.own_steps())
        case "limits":
            rows = [(f"`{f.name}`", f"{f.default:,}", LIMITS[f.name]) for f in attrs.fields(Limits)]
            return table(["Limit", "Default", "Of"], rows)
        case "error" | "warning" | "note":
            rows = [
                (f"`{code}`", each.reason, each.remedy)
                for code, each in CODES.items()
                if each.severity == name
            ]
            return table(["Code", "Reason", "Remedy"], rows)
        case "commands":
            return commands()
    return terms(name)


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("reference.md", {*vocabulary.REGISTRIES, "steps", "limits"}),
        ("diagnostics.md", {"error", "warning", "note"}),
        ("commands.md", {"commands"}),
    ],
)
def test_the_tables_are_current(page, names):
    marked = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
    text = (DOCS / page).read_text(encoding="utf-8")
    assert {found[2] for found in marked.finditer(text)} == names
    current = marked.sub(lambda found: f"{found[1]}\n{generated(found[2])}\n\n{found[3]}", text)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        (DOCS / page).write_text(text := current, encoding="utf-8")
    assert text == current, "renew it: UPDATE_SNAPSHOTS=1 pytest tests/output/test_generated_docs.py"
