"""Axes, colours and labels. Users' text is never read as mathtext or TeX."""

import io
import textwrap
from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import ScaledTranslation

from valdsl.output.content.blocks import one_line

# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222", "#999933")
BLUE, ORANGE, GREY, FAINT = COLOURS[0], COLOURS[1], "#5b6470", "#dfe3e8"
PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False, "fontsize": 9}

# In inches: narrow enough that the text can still be read on a phone.
_WIDTH = 4.8
_LINE, _SHORT_NAME = 70, 22


class _Figure(Figure):
    def _repr_png_(self) -> bytes:
        """A notebook shows figures by itself only once pyplot has been imported."""
        self.savefig(picture := io.BytesIO(), format="png", dpi=110)
        return picture.getvalue()


def axes(ax: Axes | None, height: float = 3.4) -> Axes:
    if ax is None:
        ax = _Figure(figsize=(_WIDTH, height), layout="constrained").add_subplot()
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GREY)
    ax.tick_params(labelsize=9, color=GREY)
    ax.set_axisbelow(True)
    return ax


def fitted(text: object, width: int = _LINE, lines: int = 2) -> str:
    """A name that is too long even for these lines loses its middle, since its end often tells it apart."""
    plain, room = one_line(text), width * lines - 8 * (lines - 1)
    if len(plain) > room:
        plain = f"{plain[: (room - 1) // 2]}…{plain[-((room - 1) // 2) :]}"
    return "\n".join(textwrap.wrap(plain, width, break_on_hyphens=False))


def label(ax: Axes, x: str = "", y: str = "", title: str = "") -> None:
    ax.set_xlabel(fitted(x, 56), **PLAIN)
    ax.set_ylabel(fitted(y, 36), **PLAIN)
    if title:
        ax.set_title(fitted(title, 50), loc="left", fontweight="bold", **PLAIN)


def named_rows(ax: Axes | None, names: Sequence[Sequence[str]]) -> tuple[Axes, list[float]]:
    """Axes with a row for each name, and the rows' places. A name is some phrases; long ones stand above."""
    texts = [
        fitted(text, lines=1) if len(text := " ".join(name)) <= _LINE else _stacked(name) for name in names
    ]
    is_beside = all(len(text) <= _SHORT_NAME and "\n" not in text for text in texts)
    places, depth = [], 0.0
    for text in texts:
        places.append(depth := depth + 1 + (0 if is_beside else 0.55 * (1 + text.count("\n"))))
    ax = axes(ax, 0.85 + 0.25 * depth)
    ax.set_ylim(depth + 0.7, 0.3)
    ax.spines["left"].set_visible(False)
    ax.tick_params(axis="y", length=0)
    ax.grid(axis="x", color=FAINT)
    ax.locator_params(axis="x", nbins=6)
    if is_beside:
        ax.set_yticks(places, texts, **PLAIN)
        return ax, places
    ax.set_yticks([])
    style: dict[str, Any] = PLAIN | {
        "transform": ax.get_yaxis_transform(),
        "bbox": {"color": "white", "pad": 0.5},
    }
    for place, text in zip(places, texts, strict=True):
        ax.text(0, place - 0.36, text, va="bottom", in_layout=False, **style)
    for place in places[:-1]:
        ax.axhline(place + 0.45, color=FAINT, linewidth=0.8)
    return ax, places


def _stacked(phrases: Sequence[str]) -> str:
    return "\n".join(map(fitted, phrases))


def legend_height(names: Sequence[str]) -> float:
    texts, columns = _legend_layout(names)
    return 0.19 * -(-sum(1 + text.count("\n") for text in texts) // columns)


def legend(ax: Axes, handles: Sequence[Artist], names: Sequence[str]) -> None:
    """Below the axes, where it hides nothing."""
    texts, columns = _legend_layout(names)
    below = ax.transAxes + ScaledTranslation(0, -0.45, ax.figure.dpi_scale_trans)
    box = ax.legend(
        handles,
        ["x"] * len(texts),  # matplotlib would leave out a name that starts with an underscore
        loc="upper left",
        bbox_to_anchor=(0, 0),
        bbox_transform=below,
        ncols=columns,
        frameon=False,
        fontsize=9,
        borderpad=0,
        handlelength=1.4,
        columnspacing=1.2,
    )
    for placeholder, text in zip(box.get_texts(), texts, strict=True):
        placeholder.set(text=text, **PLAIN)


def _legend_layout(names: Sequence[str]) -> tuple[list[str], int]:
    texts = [fitted(name, 48) for name in names]
    return texts, max(1, min(4, 58 // (max(map(len, texts), default=0) + 6)))
