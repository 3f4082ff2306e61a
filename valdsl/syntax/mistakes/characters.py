"""Characters that have no place in a spec, most of them pasted from a document or another language."""

import unicodedata

from valdsl.diagnostics import Span, ValdslError, error
from valdsl.syntax.mistakes.stop import Stop

_COMMENT = "a comment starts with `#`"
_PIPE = "join steps with `|`, and stages with `then`"
_QUOTES = 'write text and odd names in straight quotes: `"..."`'
_FOREIGN_SIGNS = {
    "//": _COMMENT,
    "/*": _COMMENT,
    "->": _PIPE,
    "%>%": _PIPE,
    ">>": _PIPE,
    "&&": _PIPE,
    "<-": "write `=`",
    ";": "put each statement on a line of its own",
    "\\": "a statement goes on inside brackets, and where the next line starts with `then` or `|`",
    "```": "leave out the lines that fence the code",
    "`": _QUOTES,
}


def refuse_stray_characters(name: Span) -> None:
    """A name is a letter or `_`, and then those, digits and accents."""
    for offset, character in enumerate(name.text):
        continues = offset and (character.isdecimal() or unicodedata.category(character).startswith("M"))
        if not (continues or character == "_" or (character.isalnum() and not character.isdecimal())):
            raise _stray(Span(name.source, name.start + offset, name.start + offset + 1))


def unclosed_quote(stop: Stop) -> ValdslError | None:
    quote = stop.found.text
    if quote not in ("'", '"'):
        return None
    return stop.error(
        "this quote is never closed", f"end the text with a straight `{quote}` on the same line"
    )


def foreign_sign(stop: Stop) -> ValdslError | None:
    source, at = stop.found.source, stop.found.start
    if not stop.found.text[:1].isprintable():
        return _stray(stop.found)
    if stop.found.text == "\\" and source.text[at + 1 : at + 2].strip():
        return None  # part of a path
    for sign, hint in _FOREIGN_SIGNS.items():
        if stop.found.text and source.text.startswith(sign, at):
            shown = "a backtick" if "`" in sign else f"`{sign}`"
            return stop.error(f"{shown} means nothing in a spec", hint, Span(source, at, at + len(sign)))
    return None


def _stray(span: Span) -> ValdslError:
    character = span.text
    name = unicodedata.name(character, "control or unassigned").lower()
    plain = {"\u2212": "-", "\u2265": ">=", "\u2264": "<="}.get(character, character)
    plain = "-" if unicodedata.category(character) == "Pd" else unicodedata.normalize("NFKC", plain)
    if "quotation mark" in name:
        hint = _QUOTES
    elif character.isspace():
        hint = "replace it with a plain space"
    elif not character.isprintable():
        hint = "delete it; it may be invisible in your editor"
    elif plain.isascii():
        hint = f"write `{plain}`"
    else:
        hint = "if it is part of a name, put the name in quotes"
    return error(
        "syntax", f"U+{ord(character):04X} ({name}) can stand only in quotes or a comment", hint, span
    )
