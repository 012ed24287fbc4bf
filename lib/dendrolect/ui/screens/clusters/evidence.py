"""The tab on what marks a group: the selected cluster or fork, against the rest or against another cluster."""

import numpy as np
import pandas as pd
import streamlit as st

from dendrolect.analysis import Analysis
from dendrolect.evaluation.evidence import Evidence
from dendrolect.evaluation.sounds import AlignedList, Group
from dendrolect.evaluation.stability import cluster_titles
from dendrolect.figures.colours import colour_code, colours
from dendrolect.figures.curves import spreads
from dendrolect.messages import counted
from dendrolect.ui import charts, controls, subject, text
from dendrolect.ui.screens.clusters import explorer
from dendrolect.ui.session import state

_MOST_SOUNDS, _MOST_EXAMPLES, _MOST_SETS, _MOST_VARIABLES = 8, 24, 12, 24
_FORK, _REST = -1, -1


def _groups(analysis: Analysis) -> tuple[Group, Group]:
    """With the controls that choose them."""
    partition, view, labels = analysis.partition, state.work().view, analysis.tree.labels
    titles, membership = dict(enumerate(cluster_titles(partition, analysis.names))), partition.membership
    inside = explorer.selected(analysis)
    inside = membership == 0 if inside is None else inside
    at = next((at for at in {membership[inside.argmax()]} if ((membership == at) == inside).all()), _FORK)
    own = {_FORK: f"the selected branch of {counted(int(inside.sum()), 'variety')}"} if at == _FORK else {}
    others = {_REST: "all the others"} | {c: title for c, title in titles.items() if not inside[membership == c].any()}
    opposed = int(membership[labels.index(view.opposed)]) if view.opposed in labels else _REST
    opposed = opposed if opposed in others else _REST

    def choose(cluster: int) -> None:
        if cluster != _FORK:
            view.selected, view.fork_with = partition.clusters[cluster][0], ""

    def oppose(cluster: int) -> None:
        view.opposed = "" if cluster == _REST else partition.clusters[cluster][0]

    with st.container(horizontal=True):
        for label, options, chosen, changed in (
            ("Look at", own | titles, at, choose),
            ("Against", others, opposed, oppose),
        ):
            name = f"{label}-{hash(tuple(options.values()))}"
            controls.select(
                label, list(options), int(chosen), changed, name, format_func=options.__getitem__, width=380
            )
    return inside, ~inside if opposed == _REST else membership == opposed


def _sounds(analysis: Analysis, aligned: AlignedList, evidence: Evidence, inside: Group, outside: Group) -> None:
    text.plain("Sounds", "title")
    for number, sound in enumerate(evidence.sounds[:_MOST_SOUNDS]):
        with st.container(horizontal=True, wrap=False):
            examples = aligned.examples(sound, inside, outside, _MOST_EXAMPLES)
            more = len(sound.columns) - len(examples)
            text.template("sound", text=sound.in_words(), remark=sound.remark, examples=examples, more=more)
            if len(analysis.places.rows):
                subject.map_button((sound.inside, sound.outside), str(number))
    nothing = "No sound marks this group more than it would a chance group of its size."
    st.caption(
        "The strongest come first. A difference does not say which side changed." if evidence.sounds else nothing
    )


def _words(evidence: Evidence) -> None:
    def forms(counted_forms: list[tuple[str, int]], whole: int) -> str:
        return ", ".join(f"{form} ({times} of {whole})" for form, times in counted_forms)

    text.plain("Words", "title")
    rows = [(w.item, f"{w.score:.2f}", forms(w.inside, w.members), forms(w.outside, w.others)) for w in evidence.words]
    if rows:
        headings = ["Item that marks it", "Strength", "Commonest inside", "Commonest outside"]
        text.template("table", headings=headings, rows=rows)
    strength = "Strength is how much farther members are from others than from each other, in standard deviations."
    st.caption(strength if rows else "No item sets this group apart.")
    if evidence.sets:
        text.plain("Cognate sets that only this group has", "title")
        rows = [
            (s.item, s.form, f"{s.holders} of {s.members}", "judged" if s.is_judged else "proposed")
            for s in evidence.sets[:_MOST_SETS]
        ]
        text.template("table", headings=["Item", "Commonest form", "Members", "Set"], rows=rows)
        if len(evidence.sets) > _MOST_SETS:
            st.caption(f"There are {len(evidence.sets):,}. For a cluster against the rest, Export has them all.")


def _variables(analysis: Analysis, inside: Group, outside: Group) -> None:
    distances, sides = analysis.distances, np.where(inside, "inside", "outside")
    values = pd.concat(
        pd.DataFrame({"name": distances.labels, "side": sides, "variable": name, "value": own})[inside | outside]
        for name, own in list(distances.variables.items())[:_MOST_VARIABLES]
    )
    colour = colour_code(colours(analysis.partition)[analysis.partition.membership[inside.argmax()]])
    charts.show(analysis, spreads(values.dropna().reset_index(drop=True), colour), "spreads")
    cut_short = (
        f" The first {_MOST_VARIABLES} variables are shown." if len(distances.variables) > _MOST_VARIABLES else ""
    )
    st.caption(f"Each tick is a record.{cut_short}")


def tab(analysis: Analysis) -> None:
    (inside, outside), words = _groups(analysis), analysis.distances.words
    evidence = analysis.evidence(inside, outside)
    text.plain(f"Its most typical member is {evidence.typical}.")
    if analysis.distances.variables:
        _variables(analysis, inside, outside)
    elif not (words and words.measure.has_items):
        st.caption("These distances have no items that could mark it.")
    elif aligned := analysis.aligned:
        left, right = st.columns(2, gap="medium")
        with left:
            _sounds(analysis, aligned, evidence, inside, outside)
        with right:
            _words(evidence)
    else:
        _words(evidence)
