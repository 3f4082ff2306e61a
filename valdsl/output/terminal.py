"""Results and plans for a terminal. Text is never read as markup, and suits the stream's encoding."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import frozen
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from rich.tree import Tree

from valdsl.output.columns import panels
from valdsl.output.content.blocks import Section, Sentence, Sheet, one_line
from valdsl.output.content.sections import sections
from valdsl.results import Record
from valdsl.results.outline import Item

_STYLES = {"title": "bold", "aside": "dim", "meaning": "dim", "pass": "green", "fail": "bold red"}
_INDENTS = {"term": 2, "meaning": 6}
_LONGEST_PROSE = 100


def result_view(record: Record) -> Iterable[RenderableType]:
    return [Page(list(sections(record.summary)))]


def tree_view(item: Item) -> Tree:
    tree = Tree(_Label(item))
    tree.children = [tree_view(part) for part in item.parts]
    return tree


def as_text(parts: Iterable[RenderableType]) -> str:
    console = Console(force_terminal=False, force_jupyter=False, color_system=None)
    with console.capture() as captured:
        for part in parts:
            console.print(part)
    return captured.get().rstrip()


@frozen
class Page:
    sections: Sequence[Section]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for number, (title, blocks) in enumerate(self.sections):
            yield from [Segment.line()] * bool(number)
            yield from _prose(Sentence(title, "title"), console, options)
            for before, block in zip([None, *blocks], blocks, strict=False):
                follows_closely = isinstance(block, Sentence) and block.tone != "plain"
                yield from [Segment.line()] * (before is not None and not follows_closely)
                yield from (
                    _sheet(block, options) if isinstance(block, Sheet) else _prose(block, console, options)
                )


@frozen
class _Label:
    item: Item

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Text.assemble((_safe(self.item.label, options), "bold"), " ", _safe(self.item.text, options))


def _prose(sentence: Sentence, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
    indent = _INDENTS.get(sentence.tone, 0)
    width = max(min(options.max_width, _LONGEST_PROSE) - indent, 2)
    lines = Text(_safe(sentence.text, options)).wrap(console, width) if sentence.text else ()
    return _lines((" " * indent + line.plain.rstrip() for line in lines), _STYLES.get(sentence.tone, ""))


def _sheet(sheet: Sheet, options: ConsoleOptions) -> Iterator[Segment]:
    header, *rows = ([_safe(cell, options) for cell in row] for row in (sheet.header, *sheet.rows))
    for number, (top, body) in enumerate(panels(Sheet(header, rows, sheet.words), options.max_width)):
        yield from [Segment.line()] * bool(number)
        yield from _lines(top, "cyan")
        yield from _lines(body, "")


def _lines(lines: Iterable[str], style: str) -> Iterator[Segment]:
    parsed = Style.parse(style) if style else None
    for line in lines:
        yield from (Segment(line, parsed), Segment.line())


def _safe(text: str, options: ConsoleOptions) -> str:
    return one_line(text).encode(options.encoding, "backslashreplace").decode(options.encoding)
