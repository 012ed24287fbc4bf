"""Which groups can I believe?"""

import streamlit as st

from dendrolect.evaluation.resampling import METHODS
from dendrolect.evaluation.stability import Stability, alpha_in_words
from dendrolect.export.tables import stability_table
from dendrolect.figures import captions
from dendrolect.figures import tree as trees
from dendrolect.messages import whole_percent
from dendrolect.ui import charts, controls, heatmap, resampling, screen, text

HOW = {
    "items": "Draws the items anew, with replacement, and builds the tree again each time.",
    "rows": "Draws the varieties anew, leaving out about a third each time, and builds the tree again.",
    "noise": "Adds random noise to the distances, up to half their standard deviation, and builds the tree again.",
}

analysis = screen.begin_with_clusters()
project, tree, names = analysis.project, analysis.tree, analysis.names
fitting, *others = analysis.methods


def verdicts(stability: Stability) -> None:
    run, said, ambiguous = stability.sentences(names)
    text.plain(said)
    headings, *rows = stability_table(stability, names)
    text.template("table", headings=headings, rows=rows)
    text.small(f"{run} {captions.RECOVERY_NOTE}")
    rows = [
        (
            one.variety,
            f"cluster {one.own + 1}: {whole_percent(one.with_own)}%",
            f"cluster {one.other + 1}: {whole_percent(one.with_other)}%",
        )
        for one in stability.ambiguous[:6]
    ]
    if rows:
        text.template("table", headings=["Most ambiguous", "With its own", "With another"], rows=rows)
        st.caption(
            "How often it is with a member of each. Clusters can merge in a draw, so this may add up to over 100%."
        )
    else:
        text.small(ambiguous)


def pairs_together(stability: Stability) -> None:
    heatmap.show(analysis, stability.together, f"share of draws together, {METHODS[stability.run.method]}")


left, right = st.columns([6, 5], gap="medium")
with left:
    # Each cluster's support needs a line of its own.
    height = max(trees.tree_height(len(tree.labels), fit=480), min(12 * analysis.partition.count, 1500))
    figure = trees.with_names(trees.trees([trees.Panel(analysis.partition)], height), tree, project)
    figure = trees.with_room_for_support(figure) if fitting == "items" else figure
    charts.show_trees(analysis, figure, "stability", follows=True, draggable=True)
with right:
    if stability := resampling.restored(resampling.with_quick_run(analysis), fitting):
        verdicts(stability)
    else:
        text.plain(f"Would these clusters come back with other data? The {METHODS[fitting]} finds out. {HOW[fitting]}")
    if any(run.method == fitting for run in project.runs) and not project.run_by(fitting):
        text.note("The data or the settings have changed since your last run, so that one no longer counts.")
    resampling.run_controls(analysis, fitting, f"Run the {METHODS[fitting]}")
with left:
    supported, ties = stability and fitting == "items", analysis.ties(tree)
    tables = {"ties": trees.ties_table(figure, [ties])}
    if stability and supported:
        tables["nodes"] = trees.with_support(figure, stability.run.support).tables["nodes"]
    charts.add(analysis, "stability", tables)
    notes = [captions.SUPPORT_NOTE] if supported else []
    notes += ["Zoom in for the smallest forks."] if supported and len(tree.labels) > trees.MOST_NAMED else []
    st.caption(" ".join([*notes, captions.TIE_NOTE if ties else ""]))
    if stability and not supported:
        pairs_together(stability)

for method in others:
    if panel := controls.panel(f"Another way: the {METHODS[method]}", f"{method}_test"):
        with panel:
            st.caption(HOW[method])
            resampling.run_controls(analysis, method, "Run")
            if other := resampling.restored(analysis, method):
                picture, table = st.columns([6, 5], gap="medium")
                with picture:
                    pairs_together(other)
                with table:
                    verdicts(other)
# On an atlas this takes seconds, so it comes last.
if tree.distances.words:
    words = alpha_in_words(analysis.alpha, len(tree.distances.words.items))
    with right:
        text.small(f"{words} {tree.distances.basis}")
        text.small(captions.HABIT_NOTE)
