"""Imported sentences in their slots, with the means to line them up."""

from collections.abc import Callable

import streamlit as st

from dendrolect.grid import Grid
from dendrolect.grid.comparison import XX
from dendrolect.read import sentences
from dendrolect.ui import text


def show(grid: Grid, changed: Callable[[Grid], None]) -> None:
    short, words = sentences.uneven(grid), sentences.words_of(grid)
    rows = [
        (name, *row, *[""] * (len(grid.items) - len(row)), "too short" if name in short else "")
        for name, row in zip(grid.varieties, words, strict=True)
    ]
    text.template("table", headings=["Variety", *grid.items, ""], rows=rows[:200])

    def change(move: Callable[[list[str], int], list[str]]) -> None:
        row = grid.varieties.index(variety)
        words[row] = move(words[row], slot - 1) or [""]
        changed(sentences.in_slots(grid, words))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        variety = st.selectbox("Line up", grid.varieties, grid.varieties.index(short[0]) if short else 0, width=200)
        slot = st.selectbox("At word", range(1, len(grid.items) + 1), width=100)
        moves: dict[str, Callable[[list[str], int], list[str]]] = {
            "Insert XX": lambda row, at: [*row[:at], *[""] * (at - len(row)), XX, *row[at:]],
            "Shift right": lambda row, at: [*row[:at], "", *row[at:]] if at < len(row) else row,
            "Shift left": sentences.shifted_left,
            "Swap with next": lambda row, at: [*row[:at], *row[at : at + 2][::-1], *row[at + 2 :]],
        }
        for label, move in moves.items():
            st.button(label, on_click=change, args=(move,))
    st.caption("XX says that the variety has no word here. Shifting left joins the word to the one before it.")
