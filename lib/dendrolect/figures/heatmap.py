"""The heatmap: its shades and numbers, which the screen's canvas and the figure for paper both take."""

import base64
import io
from dataclasses import dataclass
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from PIL import Image

from dendrolect.clustering import Partition
from dendrolect.figures.colours import colour_code, colours
from dendrolect.figures.cuts import heatmap_digits
from dendrolect.figures.figure import INK, Drawing, Figure, colour, table, text_width
from dendrolect.messages import format_number, percent

# From near to far. Lightness falls steadily, so it reads in grey and to colour-blind eyes.
SHADES = ["#fdfbe8", "#d3e8c6", "#8fcbb9", "#519fb8", "#356ba5", "#27356f"]

_MOST_DRAWN = 60


_STOPS = np.array([list(bytes.fromhex(shade[1:])) for shade in SHADES])
# Red, green and blue for each of 256 levels. From the level DARK up, a number is printed in white.
RAMP = (
    np.stack([np.interp(range(256), np.linspace(0, 255, len(_STOPS)), part) for part in _STOPS.T], 1)
    .round()
    .astype(np.uint8)
)
DARK = 158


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

    @classmethod
    def of(cls, values: NDArray[np.float64], scale: float | None = None) -> "Cells":
        top = float(np.nanmax(values)) or 1.0
        texts = ("–" if np.isnan(value) else format_number(value, heatmap_digits(top)) for value in values.flat)
        if scale:
            texts = (str(percent(value, scale)) for value in values.flat)
        return cls(top, levels_of(values, top), list(texts) if len(values) <= _MOST_DRAWN else None)


def heatmap(partition: Partition) -> Figure:
    """In leaf order. A large matrix goes in as one picture, with its names as text."""
    tree, order = partition.tree, partition.tree.leaf_order
    cells, names, unit = (
        Cells.of(tree.distances.values[np.ix_(order, order)], tree.distances.scale),
        [tree.labels[row] for row in order],
        tree.distances.unit,
    )
    _, firsts, sizes = np.unique(partition.membership[order], return_index=True, return_counts=True)
    clusters = pd.DataFrame({"number": range(1, partition.count + 1), "colour": map(colour_code, colours(partition))})
    n, top = len(names), cells.top
    cell = max(10, min(40, 660 // n))
    side, font = n * cell, min(12, cell - 2)
    x, y = alt.X("x:Q", scale=None, axis=None), alt.Y("y:Q", scale=None, axis=None)
    start, size = firsts * cell, sizes * cell
    tables = {
        "names": pd.DataFrame({"name": names, "x": (np.arange(n) + 0.5) * cell, "y": (np.arange(n) + 0.5) * cell}),
        "blocks": clusters.assign(x=start + 1, y=start + 1, end=start + size - 1, middle=start + size / 2),
        "range": pd.DataFrame({"value": [0, top]}),
    }
    scale = alt.Scale(domain=np.linspace(0, top, len(SHADES)).tolist(), range=SHADES, interpolate="rgb")
    legend = alt.Legend(title=unit.capitalize(), gradientLength=160)
    if whole := tree.distances.scale:
        legend = alt.Legend(
            title="Similarity", gradientLength=160, labelExpr=f"format(1 - datum.value / {whole}, '.0%')"
        )
    fill = alt.Fill("value:Q", scale=scale, legend=legend)
    layers = [table("range").mark_point(size=0, opacity=1).encode(fill, x=alt.XValue(0), y=alt.YValue(0))]
    if texts := cells.texts:
        down, across = np.indices((n, n)).reshape(2, -1) * cell
        shades = [f"#{bytes(shade).hex()}" for shade in RAMP[cells.levels.ravel()]]
        tables["cells"] = pd.DataFrame(
            {"x": across, "y": down, "x2": across + cell, "y2": down + cell, "colour": shades, "text": texts}
        ).assign(dark=cells.levels.ravel() >= DARK)
        layers.append(table("cells").mark_rect(aria=False).encode(x, y, colour(), x2="x2", y2="y2"))
        if text_width(texts, font - 1) <= cell:
            ink = alt.condition(alt.datum.dark, alt.value("white"), alt.value("#111"))
            printed = table("cells").mark_text(dx=cell / 2, dy=cell / 2, fontSize=font - 1, aria=False)
            layers.append(printed.encode(x, y, text="text:N", color=ink))
    else:
        # Enlarged, since viewers blur a picture that they must stretch far.
        picture, file = Image.fromarray(RAMP[cells.levels]), io.BytesIO()
        picture.resize((n * max(1, 2500 // n),) * 2, Image.Resampling.NEAREST).save(file, "PNG")
        tables["picture"] = pd.DataFrame(
            {"url": ["data:image/png;base64," + base64.b64encode(file.getvalue()).decode()]}
        )
        image = table("picture").mark_image(
            width=side, height=side, align="left", baseline="top", smooth=False, aria=False
        )
        layers.append(image.encode(x=alt.XValue(0), y=alt.YValue(0), url="url:N"))
    name: dict[str, Any] = {
        "color": INK,
        "fontSize": font,
        "limit": 320 * (text_width(names, font) > 320),
        "aria": False,
    }
    layers += [
        table("blocks")
        .mark_rect(filled=False, strokeWidth=3)
        .encode(x, y, alt.Stroke("colour:N", scale=None), x2="end", y2="end"),
        table("blocks").mark_rect().encode(y, colour(), y2="end", x=alt.XValue(-19), x2=alt.X2Value(-3)),
        table("blocks")
        .mark_text(color="white", fontWeight="bold", fontSize=font)
        .encode(alt.Y("middle:Q", scale=None, axis=None), x=alt.XValue(-11), text="number:N"),
        table("names").mark_text(align="right", **name).encode(y, x=alt.XValue(-24), text="name:N"),
        table("names").mark_text(align="left", angle=270, **name).encode(x, y=alt.YValue(-5), text="name:N"),
    ]
    return Figure(Drawing(alt.layer(*layers).properties(width=side, height=side)), tables, f"Heatmap of {n} varieties")
