"""A plot as inline SVG, with its caption."""

import io
import re
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import matplotlib.style
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from valdsl.diagnostics import ValdslError
from valdsl.output.content.blocks import Sentence, aside

# Text stays text, for the browser's fonts to draw; the salt makes one result give one file.
_STYLE: Any = ["default", {"svg.fonttype": "none", "svg.hashsalt": "valdsl", "font.family": "DejaVu Sans"}]
# What only a file of its own needs, and ids that would repeat from one picture to the next.
_PREAMBLE = re.compile(r'\A.*?<svg[^>]*?( viewBox="[^"]*")[^>]*>(\s*<metadata>.*?</metadata>)?', re.DOTALL)
_GROUP_ID = re.compile(r'<g id="[^"]*"')


class Picture(NamedTuple):
    svg: Markup
    caption: str


def picture(caption: str, plot: Callable[..., Axes], *arguments: Any, **options: Any) -> Picture | Sentence:
    """Where the run has nothing for the plot, a sentence that says how to get it."""
    with matplotlib.style.context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        warnings.filterwarnings("ignore", "Matplotlib currently does not support")
        try:
            figure = plot(*arguments, **options).figure
        except ValdslError as problem:
            if (why := problem.diagnostics[0]).code != "bad-argument":
                raise
            return aside(f"{why.message[0].upper()}{why.message[1:]}{f'; {why.hint}' if why.hint else ''}.")
        assert isinstance(figure, Figure)
        figure.savefig(text := io.StringIO(), format="svg", dpi=150)
    svg = _PREAMBLE.sub(r'<svg role="img"\1>', text.getvalue(), count=1)
    return Picture(Markup(_GROUP_ID.sub("<g", svg)), caption)
