"""The heatmap on screen: a canvas, which stays quick at any size. web/heatmap.js draws it."""

import base64
from collections.abc import Callable

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from dendrolect.clustering import Partition
from dendrolect.figures.colours import colour_code, colours
from dendrolect.figures.heatmap import SHADES
from dendrolect.ui import components


def show(
    values: NDArray[np.float64],
    partition: Partition,
    unit: str,
    tree_order: bool = True,
    chosen: tuple[str, str] | None = None,
    clicked: Callable[[str, str], None] | None = None,
) -> None:
    labels, key = partition.tree.labels, f"heatmap-{unit}"
    below = values[np.tri(len(labels), dtype=bool)].astype("<f4")
    data = {
        "labels": labels,
        "order": partition.tree.leaf_order.tolist() if tree_order else list(range(len(labels))),
        "cluster": partition.membership.tolist(),
        "colours": [colour_code(number) for number in colours(partition)],
        "values": base64.b64encode(below.tobytes()).decode(),
        "shades": SHADES,
        "unit": unit,
        "chosen": chosen and list(map(labels.index, chosen)),
        "clickable": clicked is not None,
    }

    def changed() -> None:
        if clicked and (pair := st.session_state[key]["pair"]) and all(name in labels for name in pair):
            clicked(*pair)

    components.mount("heatmap", data, key=key, on_pair_change=changed)
