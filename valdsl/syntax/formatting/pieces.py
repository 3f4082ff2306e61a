"""Lark's tree to pieces: the spelling and spacing of tokens, and where each comment belongs."""

from attrs import Factory, define
from lark import ParseTree, Token, Tree

from valdsl.diagnostics import Source
from valdsl.syntax.formatting.layout import Group, Piece
from valdsl.syntax.tokens import CLOSER_OF, CONSTANTS, span_of

_TIGHT = ("call", "argument")  # rules whose parts have no space between them
_CHAINS = ("pipeline", "protocol", "metrics")


@define
class Cutter:
    """A comment goes to the next place where a line may end, so formatting again leaves it there."""

    source: Source
    pieces: list[Piece] = Factory(list)
    position: int = 0  # the end of the last token read
    trailing: str = ""
    above: list[str] = Factory(list)
    awaiting: Piece | None = None  # takes the comments before the next token

    def cut(self, spec: ParseTree) -> list[Piece]:
        for statement in spec.children:
            if isinstance(statement, Tree):
                self._start(Piece(None))
                self._tree(statement)
        self._start(Piece(None))
        end = len(self.source.text)
        self._write(Token("END", "", start_pos=end, end_pos=end), "")
        return self.pieces

    def _tree(self, tree: ParseTree) -> None:
        chain = self._open() if tree.data in _CHAINS else None
        children, space = iter(tree.children), ""
        for child in children:
            if isinstance(child, Tree):
                self.pieces[-1].text += space
                self._tree(child)
            elif child in CLOSER_OF:
                self._bracket(tree.data, child, list(children))
            elif chain and child.type in ("THEN", "VBAR"):
                self._pass(child)
                self._start(Piece(chain, " ", text=child.value))
            elif chain and child == ",":
                self._comma(child, chain, is_last=child is tree.children[-1])
            else:
                self._write(child, ("" if child == "." else space) + _spelling(child, tree.data))
            space = "" if tree.data in _TIGHT or child in (".", ",") else " "
        if chain:
            self._close(chain, tree.children[1:] if tree.data == "metrics" else [])

    def _bracket(self, rule: str, opener: Token, rest: list[Token | ParseTree]) -> None:
        *inside, closer = rest
        assert isinstance(closer, Token)
        self._write(opener, opener.value)
        group = self._open()
        if inside:
            self._start(Piece(group))
        for child in inside:
            if isinstance(child, Tree):
                self._tree(child)
            elif child == ":":
                self._write(child, ": ")
            else:
                self._comma(child, group, is_last=child is inside[-1])
        comma = "," if inside and rule != "group" else ""
        if rule == "tuple" and len(inside) == 2:  # without its comma, `(1,)` would be `1`
            self.pieces[-1].text += ","
            comma = ""
        self._start(Piece(group, closes=True, comma=comma))
        self._write(closer, closer.value)
        self._close(group, inside)

    def _comma(self, comma: Token, group: Group, is_last: bool) -> None:
        self._pass(comma)
        if not is_last:
            self.pieces[-1].text += ","
            self._start(Piece(group, " "))

    def _open(self) -> Group:
        self.pieces[-1].opens.append(group := Group())
        return group

    def _close(self, group: Group, items: list[Token | ParseTree]) -> None:
        group.end = len(self.pieces)
        group.packed = bool(items) and all(_is_single(item) for item in items if isinstance(item, Tree))
        group.packed &= ":" not in items

    def _start(self, piece: Piece) -> None:
        self.pieces.append(piece)
        self.awaiting = piece

    def _write(self, token: Token, text: str) -> None:
        self._pass(token)
        self.pieces[-1].text += text
        if piece := self.awaiting:
            piece.trailing = self.trailing
            piece.above = [line for line in self.above if line or not piece.group]
            self.awaiting, self.trailing, self.above = None, "", []

    def _pass(self, token: Token) -> None:
        """Move past a token, and gather the comments and blank lines before it."""
        span = span_of(token, self.source)
        gap = self.source.text[self.position : span.start]
        first, *lines = (line.strip() for line in (gap if self.position else "\n" + gap).split("\n"))
        if first and (self.trailing or any(self.above)):
            self.above.append(first)
        elif first:
            self.trailing = first
        if lines and not lines[-1]:
            lines.pop()  # the token's own indentation
        for line in lines:
            if line or self.above[-1:] != [""]:
                self.above.append(line)
        self.position = span.end


def _spelling(token: Token, rule: str) -> str:
    if token.type == "STRING" and '"' not in token[1:-1]:
        return f'"{token[1:-1]}"'
    return token.lower() if rule == "word" and token in CONSTANTS else str(token)


def _is_single(item: Token | ParseTree) -> bool:
    return isinstance(item, Token) or (len(item.children) == 1 and _is_single(item.children[0]))
