"""The heatmap on screen: a canvas, which stays quick at any size. web/heatmap.js draws it."""

import base64
import zlib
from typing import Any

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from dendrolect.analysis import Analysis
from dendrolect.figures.cuts import heatmap_digits
from dendrolect.figures.heatmap import DARK, RAMP, Cells
from dendrolect.messages import format_number, percent
from dendrolect.ui import charts, components


def show(analysis: Analysis, values: NDArray[np.float64], unit: str, tree_order: bool = True, **options: Any) -> None:
    """A `click` opens the `pair`, or does `select` the cluster."""
    scale = analysis.distances.scale if values is analysis.distances.values else None
    cells, below = Cells.of(values, scale), np.tri(len(values), dtype=bool)
    numbers = values[below].astype("<f4").tobytes()
    data = {
        "of": charts.tree_key(analysis),
        "stamp": zlib.crc32(numbers),
        "levels": base64.b64encode(cells.levels[below].tobytes()).decode(),
        "texts": cells.texts,
        "digits": heatmap_digits(cells.top),
        "top": f"{percent(cells.top, scale)}%" if scale else format_number(cells.top, heatmap_digits(cells.top)),
        "scale": scale,
        "ramp": RAMP.tolist(),
        "dark": DARK,
        "unit": "similarity" if scale else unit,
        "treeOrder": tree_order,
    }
    components.mount("heatmap", data | options, key=f"heatmap-{unit}")
    # The numbers are four times the size of the shades, so they follow the picture.
    with st.container(key=f"hidden-numbers-{unit}"):
        later = {"stamp": data["stamp"], "numbers": base64.b64encode(numbers).decode()}
        components.mount("heatmap", later, key=f"numbers-{unit}")
