"""The page that a figure is printed on, and the figure as it is laid out there."""

from collections.abc import Sequence
from dataclasses import dataclass

from dendrolect.figures.figure import Figure
from dendrolect.messages import InputError

# The drawings' smallest text has 10 pixels, and is so printed at 7 points.
POINTS_PER_PIXEL = 0.7
MILLIMETRES_PER_PIXEL = POINTS_PER_PIXEL * 25.4 / 72
COLUMNS = {"one": 85, "two": 175}
NARROWEST, WIDEST = 70, 600
# Pixels: the height of a page's text, which is 235 mm; the margin round a figure; the gap between its parts.
HEIGHT, MARGIN, GAP = 946, 3, 14


@dataclass(frozen=True)
class Page:
    millimetres: float = COLUMNS["two"]
    is_grey: bool = False
    has_title: bool = False
    has_caption: bool = False

    def __post_init__(self) -> None:
        if not NARROWEST <= self.millimetres <= WIDEST:
            raise InputError(f"Give a width of {NARROWEST} to {WIDEST} mm, or one or two for columns.")

    @property
    def width(self) -> int:
        """In pixels, inside the margins."""
        return int(self.millimetres / MILLIMETRES_PER_PIXEL) - 2 * MARGIN


def millimetres(width: str) -> float:
    try:
        return COLUMNS.get(width.lower()) or float(width.lower().removesuffix("mm"))
    except ValueError:
        raise InputError(f"“{width}” is no width. Give one or two for columns, or millimetres, such as 120.") from None


def width_advice(what: str, pixels: float) -> str:
    needed = int((pixels + 2 * MARGIN) * MILLIMETRES_PER_PIXEL) + 2
    return f"At this width {what}." + (f" They need {needed} mm." if needed <= WIDEST else "")


@dataclass(frozen=True)
class Arrangement:
    """Figures side by side, in rows. A row that the page has no room for begins the next."""

    rows: Sequence[Sequence[Figure]]
    sentences: Sequence[str]
    # What the author should know before using it.
    warnings: Sequence[str] = ()

    @property
    def caption(self) -> str:
        return " ".join(filter(None, self.sentences))
