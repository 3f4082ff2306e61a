"""Where the parser stopped, and what it could have taken there."""

from typing import Self

from attrs import frozen
from lark import Token

from valdsl.diagnostics import Span, ValdslError, error
from valdsl.syntax.tokens import CLOSER_OF, span_of

# What to call a terminal, in the order shown. `(` and `|` may follow nearly anything, so they go unsaid.
_WORDING = {
    "NUMBER": "a value",
    "NAME": "a name",
    "STRING": "text in quotes",
    "EQUAL": "`=`",
    "DOT": "`.`",
    "OPERATOR": "`>=`, `>`, `<=` or `<`",
    "COMMA": "`,`",
    "COLON": "`:`",
    "RPAR": "`)`",
    "RSQB": "`]`",
    "RBRACE": "`}`",
    "THEN": "`then`",
    "NEWLINE": "the end of the line",
}
_IMPLIED = {"NUMBER": {"NAME", "STRING"}, "NAME": {"STRING"}, "COMMA": {"EQUAL"}}


@frozen
class Stop:
    found: Span  # empty at the end of a statement
    statement: list[Token]  # its tokens before `found`
    opener: Span | None  # the innermost open bracket
    accepts: set[str]

    @classmethod
    def after(cls, read: list[Token], found: Span, accepts: set[str]) -> Self:
        statement: list[Token] = []
        openers: list[Token] = []
        for token in read:
            statement.append(token)
            if token.type == "NEWLINE":
                statement.clear()
            elif token.value in CLOSER_OF:
                openers.append(token)
            elif token.value in CLOSER_OF.values():
                openers.pop()
        return cls(found, statement, span_of(openers[-1], found.source) if openers else None, accepts)

    @property
    def previous(self) -> Token:
        return self.statement[-1] if self.statement else Token("NEWLINE", "")

    def span(self, token: Token) -> Span:
        return span_of(token, self.found.source)

    def error(self, message: str, hint: str | None, span: Span | None = None) -> ValdslError:
        return error("syntax", message, hint, span or self.found)

    def unexpected(self, hint: str | None = None) -> ValdslError:
        found = f"`{shortened(self.found.text)}`" if self.found.text else _WORDING["NEWLINE"]
        return self.error(f"expected {self._expected()}, but found {found}", hint)

    def _expected(self) -> str:
        if "MODEL" in self.accepts:
            return "a statement or a plan"
        if "REQUIRE" in self.accepts:
            return "a stage"
        wanted = self.accepts.difference(*(_IMPLIED.get(terminal, ()) for terminal in self.accepts))
        *others, last = [words for terminal, words in _WORDING.items() if terminal in wanted] or ["no more"]
        return f"{', '.join(others)} or {last}" if others else last


def shortened(text: str) -> str:
    return text if len(text) <= 60 else text[:57] + "..."
