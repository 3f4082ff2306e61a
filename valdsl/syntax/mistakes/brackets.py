"""Mistakes with brackets, and inside them."""

from valdsl.diagnostics import Span, ValdslError
from valdsl.syntax.mistakes.stop import Stop, shortened
from valdsl.syntax.tokens import CLOSER_OF, depths


def wrong_closer(stop: Stop) -> ValdslError | None:
    closer, opener = stop.found.text, stop.opener
    if closer not in CLOSER_OF.values():
        return None
    if not opener:
        return stop.error(f"this `{closer}` closes nothing", "remove it, or add the opening bracket")
    if closer == CLOSER_OF[opener.text]:
        return None
    hint = f"close it with `{CLOSER_OF[opener.text]}` before the `{closer}` {_place(stop.found, opener)}"
    return stop.error(f"this `{opener.text}` is met by `{closer}`", hint, opener)


def never_closed(stop: Stop) -> ValdslError | None:
    opener = stop.opener
    if not opener or any(depth == 0 for _, depth in depths(opener.source.text, opener.start)):
        return None
    line = stop.found.line
    if not stop.found.text:
        where = f"at the end of line {line}"
    elif line == opener.line:
        where = f"before `{shortened(stop.found.text)}`"
    else:  # the next statement's keyword may have been read as one more item
        last = next(token for token in reversed(stop.statement) if token.line != line)
        where = f"at the end of line {last.line}"
    hint = f"add `{CLOSER_OF[opener.text]}`, perhaps {where}"
    return stop.error(f"this `{opener.text}` is never closed", hint, opener)


def missing_separator(stop: Stop) -> ValdslError | None:
    if not stop.opener:
        return None
    found, previous = stop.found.text, stop.previous
    if found == "=" and stop.opener.text == "{":
        return stop.unexpected("a map is written `{key: value}`")
    if found == ":" and stop.opener.text == "(":
        return stop.unexpected("an argument is written `name=value`")
    if found == "=" and previous.type == "STRING":
        return stop.unexpected("an argument's name takes no quotes")
    if found == "then":
        return stop.unexpected("stages follow the whole design, outside its brackets")
    if "COMMA" not in stop.accepts or not (found[:1].isalnum() or found[:1] in "\"'-"):
        return stop.unexpected()
    hint = "put a comma before it"
    is_keyword = stop.found.source.text[stop.found.end :].lstrip().startswith("=")
    if previous.type == "NAME" and found.isidentifier() and not is_keyword:
        name = shortened(f"{previous} {found}")
        hint += f', or quote a name that has spaces: `"{name}"`'
    return stop.unexpected(hint)


def _place(span: Span, seen_from: Span) -> str:
    return f"in column {span.column}" if span.line == seen_from.line else f"on line {span.line}"
