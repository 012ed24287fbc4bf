"""Why these two are this far apart."""

import streamlit as st

from dendrolect.analysis import Analysis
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


def show(analysis: Analysis, first: str, second: str) -> None:
    distances, view = analysis.distances, state.work().view
    with st.container(horizontal=True, wrap=False):
        controls.select("First variety", distances.labels, first, lambda new: view.choose_pair(new, second))
        controls.select("Second variety", distances.labels, second, lambda new: view.choose_pair(first, new))
    try:
        working = pair_working(distances, first, second, state.grid().comparison)
        total = f"{percent(working.total, distances.scale)}% alike" if distances.scale else format_number(working.total)
        text.plain(f"{first} – {second}: {total}", "title")
        text.plain(" ".join(working.sums))
        sound_correspondences(analysis, first, second)
        items = working.items
        by_distance = view.items_by == "distance" if view.items_by else len(items) > _PER_PAGE
        if len(items) > 1 and controls.toggle("Largest distance first", by_distance, _order_items):
            items = sorted(items, key=lambda item: 1 if item.distance is None else -item.distance)
        if distances.words and not distances.words.sets:
            st.html(_KEY)
        listed = st.container()
        on_page = controls.page_of(items, _PER_PAGE, "items_page")
        with listed:
            text.template("pair", items=on_page, opened=len(items) == 1)
    except InputError as error:
        text.note(str(error))


def _order_items(by_distance: bool) -> None:
    state.work().view.items_by = "distance" if by_distance else "grid"


def sound_correspondences(analysis: Analysis, first: str, second: str) -> None:
    if not analysis.distances.words or first == second:
        return
    if not (panel := controls.panel("Recurring sound correspondences", "correspondences")):
        return
    try:
        sets, which = analysis.cognates, "as on Items"
    except InputError:
        # Items refuses a list so large, and shows no sets.
        sets, which = sets_of(state.grid().only([first, second])), "judged, or proposed from these two alone"
    found = correspondences(sets, first, second)
    differing, same = ([one for one in found if (one.first == one.second) == alike] for alike in (False, True))
    with panel:
        text.small(f"{first} : {second}, in words of one cognate set, {which}. Click one for its words.")
        text.template("correspondences", differing=differing[:60], same=same[:80])


def any_two_words(distances: DistanceMatrix) -> None:
    if not distances.words or distances.words.sets:
        return
    view, comparison = state.work().view, state.grid().comparison
    if panel := controls.panel("Compare any two words", "two_words"):
        words = view.first_word, view.second_word
        with panel.container(horizontal=True):
            controls.text_field(
                "First word", words[0], view.setter("first_word"), placeholder="jarikunaka", max_chars=200
            )
            controls.text_field(
                "Second word", words[1], view.setter("second_word"), placeholder="cariunaca", max_chars=200
            )
        with panel:
            st.caption(f"They are read like the grid's words, with the preset {comparison.preset}.")
            if all(words):
                read = CellReader(comparison)
                item = compare_cells("", words, (read(words[0]), read(words[1])), distances.words.measure)
                text.template("pair", items=[item], opened=True)
    costs = distances.words.measure.learnt_costs()
    if costs and (panel := controls.panel("The costs that were learnt", "learnt_costs")):
        with panel:
            st.caption(
                "The commonest pairs first; – is a gap. "
                "The pair that goes together most beyond chance costs 0, and pairs that never do cost 1."
            )
            rows = [(a or "–", b or "–", cost, times) for a, b, cost, times in costs]
            controls.table([("Segment", "Segment ", "Cost", "Times aligned"), *rows])
