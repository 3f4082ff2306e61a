"""The message for a text that does not parse: the first rule that knows the cause gives it."""

from lark import Token

from valdsl.diagnostics import Span, ValdslError
from valdsl.syntax.mistakes import brackets, characters, statements, words
from valdsl.syntax.mistakes.characters import refuse_stray_characters
from valdsl.syntax.mistakes.stop import Stop

__all__ = ["explain", "refuse_stray_characters"]

_RULES = (
    characters.unclosed_quote,
    characters.foreign_sign,
    words.unit_apart,
    words.malformed_word,
    brackets.wrong_closer,
    brackets.never_closed,
    brackets.missing_separator,
    statements.line_ran_on,
    statements.missing_design,
    statements.missing_then,
    statements.misspelt_keyword,
    statements.misshapen_statement,
)


def explain(found: Span, read: list[Token], accepts: set[str]) -> ValdslError:
    if not found.text.startswith(("'", '"')) and not found.text.isascii():  # a name
        refuse_stray_characters(found)
    stop = Stop.after(read, found, accepts)
    return next(filter(None, (rule(stop) for rule in _RULES)), None) or stop.unexpected()
