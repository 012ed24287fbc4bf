"""The heatmap: its shades and numbers, which the screen's canvas and the figure for paper both take."""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from PIL import Image

from dendrolect.clustering import Partition
from dendrolect.figures.colours import colour_code, colours
from dendrolect.figures.cuts import heatmap_digits
from dendrolect.figures.figure import Drawing, Figure, by, table, text_width
from dendrolect.messages import format_number, percent

# From near to far. Lightness falls steadily, so it reads in grey and to colour-blind eyes.
SHADES = ["#fdfbe8", "#d3e8c6", "#8fcbb9", "#519fb8", "#356ba5", "#27356f"]

_MOST_DRAWN = 60
_FONT, _STRIP = 10, 24


_STOPS = np.array([list(bytes.fromhex(shade[1:])) for shade in SHADES])
# Red, green and blue for each of 256 levels. From the level DARK up, a number is printed in white.
RAMP = (
    np.stack([np.interp(range(256), np.linspace(0, 255, len(_STOPS)), part) for part in _STOPS.T], 1)
    .round()
    .astype(np.uint8)
)
DARK = 158
_GREYS = np.repeat(np.linspace(252, 40, 256).round().astype(np.uint8)[:, None], 3, axis=1)


def levels_of(values: NDArray[np.float64], top: float) -> NDArray[np.uint8]:
    return np.rint(255 * np.nan_to_num(values) / (top or 1)).astype(np.uint8)


def shades_of(values: NDArray[np.float64], top: float) -> NDArray[np.uint8]:
    """Red, green and blue for each value from 0 to `top`."""
    return RAMP[levels_of(values, top)]


@dataclass(frozen=True, eq=False)
class Cells:
    top: float
    levels: NDArray[np.uint8]
    # The numbers to print, row after row, where there are few enough.
    texts: list[str] | None
    ramp: NDArray[np.uint8] = field(default_factory=lambda: RAMP)

    @classmethod
    def of(cls, values: NDArray[np.float64], scale: float | None = None) -> "Cells":
        top = float(np.nanmax(values)) or 1.0
        texts = ("–" if np.isnan(value) else format_number(value, heatmap_digits(top)) for value in values.flat)
        if scale:
            texts = (str(percent(value, scale)) for value in values.flat)
        return cls(top, levels_of(values, top), list(texts) if len(values) <= _MOST_DRAWN else None)


def _picture(cells: Cells) -> str:
    """Enlarged, since viewers blur a picture that they must stretch far."""
    n, file = len(cells.levels), io.BytesIO()
    picture = Image.fromarray(cells.levels).resize((n * max(1, 1900 // n),) * 2, Image.Resampling.NEAREST)
    picture.putpalette(cells.ramp.tobytes())
    picture.save(file, "PNG")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


@cache
def _drawing() -> Drawing:
    box = by(x="datum.x", x2="datum.x2", y="datum.y", y2="datum.y2")
    texts = table("texts").mark_text(align=alt.ExprRef("datum.align"), angle=alt.ExprRef("datum.angle"), fontSize=_FONT)
    side: Any = alt.ExprRef("datum.side")
    layers = [
        table("picture")
        .mark_image(width=side, height=side, align="left", baseline="top", smooth=False, aria=False)
        .encode(**by(x="datum.x", y="datum.y"), url="url:N"),
        table("boxes").mark_rect(aria=False).encode(**box, **by(fill="datum.colour")),
        table("blocks").mark_rect(filled=False, strokeWidth=2, aria=False).encode(**box, **by(stroke="datum.colour")),
        texts.encode(**by(x="datum.x", y="datum.y", text="datum.text", color="datum.dark ? 'white' : ink")),
    ]
    return Drawing(alt.layer(*layers))


def width_for_names(labels: Sequence[str]) -> int:
    return text_width(labels, _FONT) + _STRIP + (_FONT + 1) * len(labels)


def heatmap(partition: Partition, width: int, grey: bool = False) -> Figure:
    """For paper, in leaf order. Names and numbers are printed where they have room."""
    tree, order, whole = partition.tree, partition.tree.leaf_order, partition.tree.distances.scale
    cells, names = Cells.of(tree.distances.values[np.ix_(order, order)], whole), [tree.labels[row] for row in order]
    cells, n = replace(cells, ramp=_GREYS) if grey else cells, len(names)
    room = text_width(names, _FONT) if width_for_names(names) <= width else 0
    left, top, cell = room + _STRIP, room + 2, min(34, (width - room - _STRIP) / n)
    xs, ys = left + cell * np.arange(n + 1), top + cell * np.arange(n + 1)
    boxes, blocks, texts = list[tuple](), [], list[tuple]()
    for at, name in enumerate(names if room else ()):
        texts += [(room - 2, ys[at] + cell / 2, name, "right", 0), (xs[at] + cell / 2, top - 4, name, "left", 270)]
    _, firsts, sizes = np.unique(partition.membership[order], return_index=True, return_counts=True)
    for number, (colour, first, end) in enumerate(zip(colours(partition), firsts, firsts + sizes, strict=True), 1):
        blocks.append((xs[first], ys[first], xs[end], ys[end], colour_code(colour)))
        boxes.append((left - 20, ys[first] + min(1, cell / 4), left - 3, ys[end], colour_code(colour)))
        if ys[end] - ys[first] > _FONT:
            texts.append((left - 11.5, (ys[first] + ys[end]) / 2, str(number), "center", 0, True))
    # The diagonal says nothing, and its 100 would take the most room.
    is_printed = text_width((text for at, text in enumerate(cells.texts or ()) if at % (n + 1)), _FONT) <= cell + 2
    for (row, column), level in np.ndenumerate(cells.levels) if cells.texts else ():
        boxes.append(
            (xs[column], ys[row], xs[column + 1] + 0.3, ys[row + 1] + 0.3, f"#{bytes(cells.ramp[level]).hex()}")
        )
        if cells.texts and is_printed and row != column:
            texts.append(
                (xs[column] + cell / 2, ys[row] + cell / 2, cells.texts[row * n + column], "center", 0, level >= DARK)
            )

    start, foot = max(22, min(left, width - 200)), ys[-1] + 26
    texts.append((start, foot - 10, "Similarity" if whole else tree.distances.unit.capitalize(), "left", 0))
    boxes += [
        (start + at * 2.5, foot, start + at * 2.5 + 3, foot + 10, f"#{bytes(cells.ramp[at * 4]).hex()}")
        for at in range(64)
    ]
    for share in (0, 0.5, 1):
        text = f"{percent(share * cells.top, whole)}%" if whole else format_number(float(f"{share * cells.top:.3g}"))
        texts.append((start + 160 * share, foot + 19, text, "center", 0))
    corners = ["x", "y", "x2", "y2", "colour"]
    tables = {
        "picture": pd.DataFrame(
            [] if cells.texts else [{"url": _picture(cells), "x": left, "y": top, "side": n * cell}]
        ),
        "boxes": pd.DataFrame(boxes, columns=corners),
        "blocks": pd.DataFrame(blocks, columns=corners),
        "texts": pd.DataFrame(
            [(*text, False)[:6] for text in texts], columns=["x", "y", "text", "align", "angle", "dark"]
        ),
    }
    size = max(round(xs[-1]) + 2, round(start) + 185), round(foot) + 28
    return Figure(_drawing(), tables, f"Heatmap of {n} varieties", size=size, margins=(0, 0))
