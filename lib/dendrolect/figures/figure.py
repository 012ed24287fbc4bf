"""A chart with its tables, and what all charts share."""

import json
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any

import altair as alt
import uharfbuzz as hb
from altair.utils.schemapi import disable_debug_mode

from dendrolect.messages import shortened
from dendrolect.resources import STATIC

# Checking each part against the schema takes longer than drawing. The tests check the whole.
disable_debug_mode()

FONT = "Noto Sans"
# The colours of text and of the page are parameters, so that one chart serves both themes and paper.
INK: Any = alt.ExprRef("ink")
# A rim that keeps text legible on lines. A canvas would draw it over the letters, so there `halos` is 0.
HALO: dict[str, Any] = {"strokeWidth": 2.8, "strokeJoin": "round", "strokeOpacity": alt.ExprRef("halos")}
ACCENT = "#d6336c"


class Drawing:
    """A chart that holds no data: only names of tables and of parameters. One can so serve any number of figures.

    `given` names the parameters that a figure sets, and `derived` those that follow from them, by expression.
    """

    def __init__(self, chart: Any, given: Iterable[str] = (), **derived: str) -> None:
        self.chart, self.given, self.derived = chart, ("ink", "paper", "halos", *given), derived

    @cached_property
    def text(self) -> str:
        """The Vega-Lite specification."""
        ink = {"expr": "ink"}
        text = {
            "labelFontSize": 12,
            "titleFontSize": 12,
            "titleFontWeight": "normal",
            "labelColor": ink,
            "titleColor": ink,
        }
        config = {
            "font": f"{FONT}, sans-serif",
            "view": {"stroke": None},
            "axis": {**text, "domainColor": "#888888", "tickColor": "#888888", "gridColor": "#88888833"},
            "legend": {**text, "labelLimit": 240},
            # The font has no minus sign of its own.
            "locale": {
                "number": {"decimal": ".", "thousands": ",", "grouping": [3], "minus": "-", "currency": ["", ""]}
            },
        }
        params = [{"name": name} for name in self.given] + [{"name": n, "expr": e} for n, e in self.derived.items()]
        return json.dumps({**self.chart.to_dict(validate=False), "params": params, "config": config})


@dataclass(frozen=True)
class Figure:
    """A drawing with its tables and the values of its parameters. The browser changes only those values.

    Users' text stands only in tables, values and titles, never in an expression.
    """

    drawing: Drawing
    tables: dict[str, Any]
    description: str
    values: dict[str, Any] = field(default_factory=dict)
    # On paper; a screen gives its own width. None for a chart that sizes itself.
    size: tuple[int, int] | None = None
    # Pixels above and below that size. Without them, the axes are fitted into it.
    margins: tuple[int, int] | None = None


def by(**expressions: str) -> dict[str, Any]:
    """Channels whose values are expressions. Places are in pixels."""
    return {channel: {"value": {"expr": expression}} for channel, expression in expressions.items()}


def table(name: str) -> alt.Chart:
    return alt.Chart(alt.NamedData(name))


def colour(field: str = "colour") -> alt.Color:
    """A column that holds colours as they are."""
    return alt.Color(f"{field}:N", scale=None)


@lru_cache(maxsize=10_000)
def fitted(name: str, size: float, room: int) -> str:
    most = min(len(name), room)
    while most > 5 and text_width([shortened(name, most)], size) > room:
        most -= 1
    return shortened(name, most)


@cache
def shipped_font() -> Any:
    return hb.Font(hb.Face(hb.Blob.from_file_path(STATIC / "NotoSans-Regular.ttf")))


@lru_cache(maxsize=5_000)
def _width(letter: str) -> float:
    if glyph := shipped_font().get_nominal_glyph(ord(letter)):
        return float(shipped_font().get_glyph_h_advance(glyph) / shipped_font().face.upem)
    return 0 if unicodedata.combining(letter) else 1 if unicodedata.east_asian_width(letter) in "WF" else 0.7


def text_width(texts: Iterable[str], size: float) -> int:
    """Room enough for the longest text, in pixels."""

    return round(size * max((sum(map(_width, text[:400])) for text in texts), default=0)) + 4


def wrapped(text: str, size: float, room: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width([f"{lines[-1]} {word}"], size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(fitted(word, size, room))
    return lines
