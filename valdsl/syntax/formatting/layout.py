"""Pieces to lines. A group that is too wide or holds a comment is broken, outermost first."""

from itertools import accumulate

from attrs import Factory, define

WIDTH, INDENT = 88, 4


@define
class Group:
    """A bracket, a pipeline, a plan or a list of metrics: from the piece that opens it up to `end`."""

    end: int = 0
    packed: bool = False  # once broken, a line takes as many items as fit
    broken: bool = False
    indent: int = 0


@define
class Piece:
    """Text that is never broken, and the place before it, where a line may end."""

    group: Group | None  # none at the start of a statement
    space: str = ""  # before it, if the line goes on
    closes: bool = False
    comma: str = ""  # before it, if the line ends
    text: str = ""
    trailing: str = ""  # the comment at the end of the line before
    above: list[str] = Factory(list)  # comment lines, and blank ones
    opens: list[Group] = Factory(list)


def lay_out(pieces: list[Piece]) -> str:
    widths = [0, *accumulate(len(piece.space + piece.text) for piece in pieces)]
    comments = [0, *accumulate(bool(piece.trailing or piece.above) for piece in pieces)]
    lines, indent = [""], 0

    def fits(start: int, end: int) -> bool:
        following = pieces[end]
        comma = following.comma if following.group and following.group.broken else ""
        return len(lines[-1]) + widths[end] - widths[start] + len(comma) <= WIDTH

    for at, piece in enumerate(pieces):
        group = piece.group
        if not group or (group.broken and not (group.packed and piece.space and fits(at, at + 1))):
            inner = group.indent + INDENT if group else 0
            indent = inner - INDENT * piece.closes
            lines[-1] += piece.comma + (f"  {piece.trailing}" if piece.trailing else "")
            lines += [" " * inner + comment for comment in piece.above]
            lines.append(" " * indent + piece.text)
        else:
            lines[-1] += piece.space + piece.text
        for group in piece.opens:
            commented = comments[group.end] > comments[at + 1]
            group.indent = indent
            group.broken = commented or not fits(at + 1, group.end)
            group.packed &= not commented
    text = "\n".join(lines).strip("\n")
    return text and text + "\n"
