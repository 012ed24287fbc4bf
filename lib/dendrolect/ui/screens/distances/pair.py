"""Why these two are this far apart."""

import streamlit as st

from dendrolect.cognates.correspondences import correspondences
from dendrolect.cognates.sets import sets_of
from dendrolect.distance import DistanceMatrix
from dendrolect.distance.pair import compare_cells, pair_working
from dendrolect.messages import InputError, format_number, percent
from dendrolect.transcription.cells import CellReader
from dendrolect.ui import controls, text
from dendrolect.ui.session import state

_PER_PAGE = 15
_KEY = (
    '<p class="dl-small"><span class="substitution">&nbsp;substitution&nbsp;</span> '
    '<span class="deletion">&nbsp;deletion&nbsp;</span> <span class="insertion">&nbsp;insertion&nbsp;</span> '
    "with the cost below. Click an item for its edit table, with one cheapest path in blue.</p>"
)


def choose(first: str, second: str) -> None:
    state.work().view.pair = first, second


def view(distances: DistanceMatrix, first: str, second: str) -> None:
    with st.container(horizontal=True, wrap=False):
        controls.select("First variety", distances.labels, first, lambda new: choose(new, second))
        controls.select("Second variety", distances.labels, second, lambda new: choose(first, new))
    try:
        working = pair_working(distances, first, second, state.grid().comparison)
        total = f"{percent(working.total, distances.scale)}% alike" if distances.scale else format_number(working.total)
        text.plain(f"{first} – {second}: {total}", "title")
        text.plain(" ".join(working.sums))
        sound_correspondences(distances, first, second)
        items = working.items
        if len(items) > 1 and st.toggle("Largest distance first", len(items) > _PER_PAGE):
            items = sorted(items, key=lambda item: 1 if item.distance is None else -item.distance)
        if distances.words and not distances.words.sets:
            st.html(_KEY)
        listed = st.container()
        page = st.pagination(-(-len(items) // _PER_PAGE), max_visible_pages=5) if len(items) > _PER_PAGE else 1
        with listed:
            text.template("pair", items=items[(page - 1) * _PER_PAGE : page * _PER_PAGE], opened=len(items) == 1)
    except InputError as error:
        text.note(str(error))


def sound_correspondences(distances: DistanceMatrix, first: str, second: str) -> None:
    """Under a measure that needs no sets, they are proposed for just these two."""
    if not distances.words or first == second:
        return
    with st.expander("Recurring sound correspondences", key="correspondences", on_change="rerun") as panel:
        if not panel.open:
            return
        try:
            sets = distances.words.sets or sets_of(state.grid().only([first, second]))
        except InputError as error:
            text.note(str(error))
            return
        found = correspondences(sets, first, second)
        text.small(f"{first} : {second}, in words of one cognate set, judged or proposed. Click one for its words.")
        differing = [one for one in found if one.first != one.second]
        text.template(
            "correspondences", differing=differing[:60], same=[one for one in found if one not in differing][:80]
        )


def any_two_words(distances: DistanceMatrix) -> None:
    if not distances.words or distances.words.sets:
        return
    with st.expander("Compare any two words"):
        with st.container(horizontal=True):
            first = st.text_input("First word", placeholder="jarikunaka", max_chars=200)
            second = st.text_input("Second word", placeholder="cariunaca", max_chars=200)
        st.caption(f"They are read like the grid's words, with the preset {state.grid().comparison.preset}.")
        if first and second:
            read = CellReader(state.grid().comparison)
            item = compare_cells("", (first, second), (read(first), read(second)), distances.words.measure)
            text.template("pair", items=[item], opened=True)
    if costs := distances.words.measure.learnt_costs():
        with st.expander("The costs that were learnt"):
            st.caption(
                "The commonest pairs first; – is a gap. "
                "The pair that goes together most beyond chance costs 0, and pairs that never do cost 1."
            )
            rows = [(a or "–", b or "–", cost, times) for a, b, cost, times in costs]
            controls.table([("Segment", "Segment ", "Cost", "Times aligned"), *rows])
