"""A chart with its tables, and what all charts share."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import altair as alt
from altair.utils.schemapi import disable_debug_mode

from dendrolect.messages import shortened

# Checking each part against the schema takes longer than drawing. The tests check the whole.
# For the same reason the charts use XValue and its like, not alt.value, and set properties as they are made.
disable_debug_mode()

FONT = "Noto Sans"
# The page's text colour, so that one chart serves both themes and paper.
INK = "currentColor"
ACCENT = "#d6336c"


@dataclass(frozen=True)
class Figure:
    """Tables go by name and never through Altair's data transformers, which all visitors would share.

    Users' text stands only in the tables and in titles, never in an expression.
    """

    chart: Any
    tables: dict[str, Any]
    description: str

    def spec(self) -> dict[str, Any]:
        spec: dict[str, Any] = self.chart.to_dict(validate=False)
        axis = {"labelFontSize": 12, "titleFontSize": 12, "titleFontWeight": "normal"}
        legend = {**axis, "labelLimit": 240}
        spec["config"] = {"font": FONT, "view": {"stroke": None}, "axis": axis, "legend": legend}
        # The font has no minus sign of its own.
        spec["config"]["locale"] = {"number": {"decimal": ".", "thousands": ",", "grouping": [3], "minus": "-"}}
        return {**spec, "description": self.description, "datasets": dict(self.tables)}


def captioned(figure: Figure, title: str, lines: list[str]) -> Figure:
    heading = alt.Title(
        title,
        subtitle=lines,
        anchor="start",
        fontSize=16,
        subtitleColor="#555",
        subtitlePadding=6,
        offset=12,
        limit=1500,
    )
    return replace(figure, chart=figure.chart.properties(title=heading))


def table(name: str) -> alt.Chart:
    return alt.Chart(alt.NamedData(name))


def colour(field: str = "colour") -> alt.Color:
    """A column that holds colours as they are."""
    return alt.Color(f"{field}:N", scale=None)


def fitted(name: str, size: float, room: int) -> str:
    most = min(len(name), room)
    while most > 5 and text_width([shortened(name, most)], size) > room:
        most -= 1
    return shortened(name, most)


def text_width(texts: Iterable[str], size: float) -> int:
    """Room enough for the longest text, in pixels."""

    def width(letter: str) -> float:
        if unicodedata.combining(letter):
            return 0
        if unicodedata.east_asian_width(letter) in "WF" or letter in "mwMW":
            return 1
        return 0.33 if letter in " .,'()-ijlrtfI" else 0.72 if letter.isupper() else 0.62

    return round(size * max((sum(map(width, text[:120])) for text in texts), default=0)) + 4
