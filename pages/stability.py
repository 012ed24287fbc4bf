"""Which groups can I believe?"""

import streamlit as st

from dendrolect.evaluation.resampling import METHODS
from dendrolect.evaluation.stability import Stability, alpha_in_words
from dendrolect.export.tables import stability_table
from dendrolect.figures import captions, marked_trees
from dendrolect.figures.tree import one_tree, tree_height
from dendrolect.ui import controls, heatmap, resampling, screen, text

HOW = {
    "items": "Draws the items anew, with replacement, and builds the tree again each time.",
    "rows": "Draws the varieties anew, leaving out about a third each time, and builds the tree again.",
    "noise": "Adds random noise to the distances, up to half their standard deviation, and builds the tree again.",
}

analysis = screen.begin_with_clusters()
partition = analysis.partition
project, tree = analysis.project, partition.tree
names = analysis.names
fitting, *others = analysis.methods


def evidence(stability: Stability) -> None:
    left, right = st.columns([6, 5], gap="medium")
    with left:
        if stability.run.method == "items":
            found, every_name = controls.finder(tree.labels)
            height, ties = tree_height(len(tree.labels), every_name), analysis.ties(tree)
            drawn = marked_trees.annotated_tree(
                project, partition, ties, stability.run.support, found, with_groups=False
            )
            with controls.room_for(height):
                controls.chart(one_tree(drawn, captions.height_title(tree), height))
            st.caption(f"{captions.SUPPORT_NOTE} {captions.TIE_NOTE if ties else ''}")
        else:
            heatmap.show(stability.together, partition, f"share of draws together, {METHODS[stability.run.method]}")
    with right:
        headings, *rows = stability_table(stability, names)
        text.template("table", headings=headings, rows=rows)
        st.caption(captions.RECOVERY_NOTE)
        rows = [
            (
                one.variety,
                f"cluster {one.own + 1}: {one.with_own:.0%}",
                f"cluster {one.other + 1}: {one.with_other:.0%}",
            )
            for one in stability.ambiguous[:6]
        ]
        if rows:
            text.template("table", headings=["Most ambiguous", "With its own", "With another"], rows=rows)
            st.caption(
                "How often it is with a member of each. Clusters can merge in a draw, so this may add up to over 100%."
            )


stability = resampling.restored(analysis, fitting)
with st.container(gap="xsmall"):
    text.plain(partition.describe())
    if stability:
        for sentence in stability.sentences(names):
            text.plain(sentence)
    elif any(run.method == fitting for run in project.runs) and not project.run_by(fitting):
        text.note("The data or the settings have changed since the last run, so it no longer counts. Run it again.")
    else:
        text.plain(f"Would these clusters come back with other data? The {METHODS[fitting]} finds out. {HOW[fitting]}")
    sufficiency = st.empty()
resampling.run_controls(analysis, fitting, f"Run the {METHODS[fitting]}")
if stability:
    evidence(stability)
for method in others:
    with st.expander(f"Another way: the {METHODS[method]}", key=f"other-{method}", on_change="rerun") as panel:
        if panel.open:
            st.caption(HOW[method])
            resampling.run_controls(analysis, method, "Run")
            if other := resampling.restored(analysis, method):
                text.plain(" ".join(other.sentences(names)))
                evidence(other)
if tree.distances.words:
    words = alpha_in_words(analysis.alpha, len(tree.distances.words.items))
    with sufficiency:
        text.plain(words)
