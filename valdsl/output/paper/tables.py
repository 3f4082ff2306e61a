"""A result's tables as text. A name is never read as a formula, as Markdown or as LaTeX."""

import html
import re
from collections.abc import Callable, Iterator

from valdsl.diagnostics import did_you_mean, error
from valdsl.output.content.blocks import Sheet, one_line
from valdsl.output.content.comparisons import pair_sheet
from valdsl.output.content.estimates import estimate_sheet
from valdsl.output.content.reading import Json, families, parts_of
from valdsl.output.paper.frames import comparisons_frame, estimates_frame

_FRAMES = {"estimates": estimates_frame, "comparisons": comparisons_frame}
_WORDS = ("data set", "model", "pair", "metric", "test", "verdict")
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    # In braces, these cannot join the `\\` before them or make a ligature.
    | {sign: f"{{{sign}}}" for sign in "[]*"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "`": r"\textasciigrave{}"}
)


def as_csv(summary: Json, table: str) -> str:
    frame = _FRAMES[_known(table)](summary)
    for column in frame.columns[frame.dtypes == "object"]:
        frame[column] = frame[column].map(_for_spreadsheet, na_action="ignore")
    return str(frame.to_csv(index=False, lineterminator="\n"))


def as_markdown(summary: Json, table: str) -> str:
    sheet = _merged(summary, _known(table))
    header, *rows = _escaped(sheet, _for_markdown, lambda cell: cell.replace("<", "&lt;"))
    rule = [":--" if at in sheet.words else "--:" for at in range(len(header))]
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *rows))


def as_latex(summary: Json, table: str) -> str:
    """Needs the package booktabs."""
    sheet = _merged(summary, _known(table))
    header, *rows = (f"{' & '.join(row)} \\\\" for row in _escaped(sheet, _for_latex, _number_for_latex))
    columns = "".join("l" if at in sheet.words else "r" for at in range(len(sheet.header)))
    lines = [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", header, r"\midrule", *rows, r"\bottomrule"]
    return "\n".join([*lines, r"\end{tabular}", ""])


FORMATS = {"csv": as_csv, "markdown": as_markdown, "latex": as_latex}


def _known(table: str) -> str:
    if table not in _FRAMES:
        raise error("unknown-name", f"there is no table `{table}`", did_you_mean(str(table), _FRAMES))
    return table


def _merged(summary: Json, table: str) -> Sheet:
    """One sheet, from those of every data set and test."""
    lines = [
        ({"data set": name} if "datasets" in summary else {})
        | more
        | dict(zip(sheet.header, row, strict=True))
        for name, sheet, more in _sheets(summary, table)
        for row in sheet.rows
    ]
    names = dict.fromkeys(name for line in lines for name in line) or {"pair": None}
    header = sorted(
        names,
        key=lambda name: _WORDS.index(name) if name in _WORDS[:-1] else len(_WORDS) + (name == "verdict"),
    )
    rows = [[line.get(name, "") for name in header] for line in lines]
    return Sheet(header, rows, [at for at, name in enumerate(header) if name in _WORDS])


def _sheets(summary: Json, table: str) -> Iterator[tuple[str, Sheet, dict[str, str]]]:
    if table == "estimates":
        yield from ((name, estimate_sheet(part), {}) for name, part in parts_of(summary).items())
        return
    for name, part in [*summary.get("datasets", {}).items(), ("all", summary)]:
        for _, pairs in families(part):
            tests = " or ".join(dict.fromkeys(pair["test"] for pair in pairs))
            yield name, pair_sheet(pairs), {"metric": pairs[0]["metric"], "test": tests}


def _escaped(sheet: Sheet, words: Callable[[str], str], number: Callable[[str], str]) -> list[list[str]]:
    rows = (
        [(words if at in sheet.words else number)(cell) for at, cell in enumerate(row)] for row in sheet.rows
    )
    return [[words(cell) for cell in sheet.header], *rows]


def _for_spreadsheet(text: str) -> str:
    """A leading apostrophe is how spreadsheets mark text."""
    text = one_line(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _for_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]|~$])", r"\\\1", html.escape(one_line(text), quote=False))


def _for_latex(text: str) -> str:
    return re.sub(r"-(?=-)", "-{}", one_line(text).translate(_LATEX))


def _number_for_latex(cell: str) -> str:
    return re.sub(r"[-+<]", lambda sign: f"${sign[0]}$", cell).replace("inf", r"$\infty$")
