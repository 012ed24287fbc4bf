"""The editable grid. web/sheet.js sets it up, and its edits come back by the courier."""

from dataclasses import replace
from itertools import zip_longest
from typing import Any

import pandas as pd
import streamlit as st
from st_aggrid import AgGrid, JsCode

from dendrolect.grid import Grid, edits
from dendrolect.messages import InputError
from dendrolect.read import delimited
from dendrolect.read.labels import says
from dendrolect.ui import text
from dendrolect.ui.session import state

_ROW = 30
_STYLE = {
    "@font-face": {"font-family": "Noto Sans", "src": "url(../../app/static/NotoSans-Regular.ttf)"},
    ".ag-root-wrapper *:not(.ag-icon)": {"font-family": "'Noto Sans', sans-serif !important"},
    ".ag-cell": {"padding": "0 8px !important", "border-right": "1px solid #8883 !important", "font-size": "14px"},
    ".ag-header-cell": {"padding": "0 8px !important", "font-size": "11px"},
    "#pen": {
        "position": "absolute",
        "box-sizing": "border-box",
        "padding": "0 6px",
        "font-size": "14px",
        "outline": "0",
        "border": "2px solid #2f86c4",
        "background": "none",
        "caret-color": "transparent",
        "pointer-events": "none",
    },
    "#pen.writing": {
        "background": "var(--ag-background-color)",
        "color": "var(--ag-foreground-color)",
        "caret-color": "auto",
        "pointer-events": "auto",
    },
    ".name": {"font-weight": "700"},
    ".about": {"font-style": "italic", "background": "#8881"},
    ".out": {"opacity": "0.45", "text-decoration": "line-through"},
    ".sought": {"background": "#ffbd4566 !important"},
}
_PALETTE = {
    "Vowels": "ɨ ʉ ɯ ɪ ʏ ʊ ø ɘ ɵ ɤ ə ɛ œ ɜ ɞ ʌ ɔ æ ɐ ɶ ɑ ɒ",
    "Consonants": "ʈ ɖ ɟ ɡ ɢ ʔ ɱ ɳ ɲ ŋ ɴ ʙ ʀ ɾ ɽ ɸ β θ ð ʃ ʒ ʂ ʐ ɕ ʑ ç ʝ ɣ χ ʁ ħ ʕ ɦ ɬ ɮ ʋ ɹ ɻ ɰ ɭ ʎ ʟ ɫ ɥ ʍ ɓ ɗ ʄ ɠ "
    "ʘ ǀ ǃ ǂ ǁ ʦ ʣ ʧ ʤ ʨ ʥ",
    "Marks": "ː ˑ ˈ ˌ ʰ ʷ ʲ ˠ ˤ ʼ ᵐ ⁿ ᵑ \u0303 \u0325 \u0329 \u032a \u032f \u0324 \u0330 \u0361",
    "Tones": "\u0301 \u0300 \u0304 \u030c \u0302 \u030b \u030f ˥ ˦ ˧ ˨ ˩ ¹ ² ³ ⁴ ⁵",
}


def show() -> None:
    """The user's text goes in as rows only: any text in the grid's options could be taken for code."""
    visit, grid = state.session(), state.grid()
    setup = {
        "revision": visit.revision,
        "items": len(grid.items),
        "locked": grid.kind == "distances",
        "leftOut": sorted(grid.left_out_varieties if grid.kind == "distances" else grid.left_out_items),
        "sought": visit.sought,
        "title": grid.title,
    }
    rows = pd.DataFrame(
        {
            "name": ["Variety", *grid.varieties],
            "cells": [grid.headings, *grid.rows()],
            "note": [setup, *(variety in grid.left_out_varieties for variety in grid.varieties)],
        },
        dtype=object,
    )
    options = {
        "columnDefs": [],
        "rowHeight": _ROW,
        "headerHeight": 22,
        "animateRows": False,
        "suppressCellFocus": True,
        "suppressHeaderFocus": True,
        "suppressMovableColumns": True,
        "onGridReady": JsCode(text.web_file("sheet.js")),
    }
    AgGrid(
        rows,
        options,
        height=min(540, _ROW * (len(grid.varieties) + 1) + 44),
        key=f"sheet-{visit.token}-{visit.revision}",
        update_on=[],
        allow_unsafe_jscode=True,
        use_json_serialization=True,
        custom_css=_STYLE,
    )


def palette() -> None:
    component = st.components.v2.component("palette", js=text.web_file("palette.js"), css=text.web_file("palette.css"))
    component(data={group: letters.split(" ") for group, letters in _PALETTE.items()})


def apply(letter: dict[str, Any], resumed: bool) -> None:
    """Act on what was done in the browser's grid."""
    if letter["kind"] in ("undo", "redo"):
        (state.undo if letter["kind"] == "undo" else state.redo)()
        return
    # An edit made in a grid that has since been replaced on screen is not in the new one.
    on_screen = letter["kind"] != "paste" and letter["revision"] == state.session().revision and not resumed
    state.edit(lambda grid: _edited(grid, letter), on_screen)


def _edited(grid: Grid, letter: dict[str, Any]) -> Grid:
    variety, heading = letter["variety"], letter["heading"]
    typed = letter["text"].encode(errors="replace").decode()
    if letter["kind"] == "paste":
        if (heading is not None and heading not in grid.headings) or not set(letter["below"]) <= set(grid.varieties):
            raise InputError("The grid changed while the block was on its way. Paste it again.")
        block = [row or [""] for row in delimited.split(typed, "\t")]
        if variety is heading is None and says(block[0][0], "item"):
            # Headed "Gloss", the block has its varieties across the top.
            block = [list(line) for line in zip_longest(*block, fillvalue="")]
        return edits.paste(grid, block, letter["below"], heading, top=variety is None)
    if heading is None:
        return edits.rename_varieties(grid, {variety: typed})
    if variety is not None:
        return edits.set_cells(grid, [(variety, heading, typed)])
    if heading in grid.items:
        return edits.rename_items(grid, {heading: typed})
    return replace(grid, about={(typed if old == heading else old): cells for old, cells in grid.about.items()})
