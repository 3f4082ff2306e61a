"""Places in the text of a spec."""

from pathlib import Path

from attrs import field, frozen


@frozen
class Source:
    """The text of a spec, with `\\n` line ends, and its file if it has one."""

    text: str = field(repr=False)
    path: Path | None = None

    @property
    def name(self) -> str:
        return str(self.path) if self.path else "<plan>"


@frozen
class Span:
    """The characters from `start` up to `end`. Lines and columns count from 1."""

    source: Source = field(repr=False)
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)
