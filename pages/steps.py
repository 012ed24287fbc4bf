"""How was the tree built?"""

from dataclasses import replace
from functools import partial

import streamlit as st

from dendrolect.clustering.steps import step_count, step_of
from dendrolect.export.tables import join_table, merge_table
from dendrolect.export.workbook import write_workbook
from dendrolect.figures import captions, colourings
from dendrolect.figures import tree as trees
from dendrolect.figures.cuts import matrix_digits
from dendrolect.jobs.progress import unwatched
from dendrolect.ui import charts, controls, screen, text
from dendrolect.ui.session import state

analysis = screen.begin_with_clusters(count=False)
partition = analysis.partition
tree, view = partition.tree, state.work().view
last, splits = step_count(tree), tree.method == "divisive"
number, chosen = min(view.step, last), state.work().view.pair_among(analysis.distances)
step = step_of(tree, number - 1, most=12 if len(tree.labels) <= 12 else 9)
digits = matrix_digits(tree)


def go(to: int) -> None:
    view.step = to


with st.container(horizontal=True, vertical_alignment="bottom"):
    st.button("Back", icon=":material/arrow_back:", on_click=go, args=(number - 1,), disabled=number == 1)
    st.button(
        "Next",
        icon=":material/arrow_forward:",
        type="primary",
        on_click=go,
        args=(number + 1,),
        disabled=number == last,
    )
    controls.whole_number(
        f"{'Split' if splits else 'Join' if tree.joined else 'Merge'} (1 to {last})",
        number,
        last,
        go,
        "step",
        width=118,
    )
    st.space("stretch")
    # A file is made apart from the script, where no progress can be shown.
    workbook = partial(write_workbook, replace(analysis, watch=unwatched), chosen)
    controls.download("Workbook of the working", workbook, "working.xlsx")
text.plain(step.account)


def tree_so_far() -> None:
    st.subheader("The tree" if tree.joined else "The tree so far", anchor=False)
    height = min(trees.tree_height(len(tree.labels), fit=360), 440)
    figure = trees.tree_so_far(tree, step.merge, height)
    marked = int(tree.merges[step.merge, 0]) if len(tree.labels) > 40 else -1
    charts.show_trees(analysis, figure, "steps", marked=marked)
    ties = charts.add_ties(analysis, figure, "steps")
    notes = [
        "The fork at which these two meet is red." if tree.joined else "This step is red, and those to come are faint.",
        captions.height_meaning(tree),
        captions.TIE_NOTE if ties else "",
        captions.euclidean_note(analysis, tree.method),
    ]
    st.caption(" ".join(notes))


forming = not tree.joined and colourings.clusters_forming(tree, number + 1 if splits else last + 1 - number)
left, right = st.columns(2, gap="medium")
with left:
    chosen_entry = "the two neighbours" if tree.joined else "its smallest entry"
    st.subheader("1. The widest cluster" if splits else f"1. The matrix, with {chosen_entry}", anchor=False)
    text.template("matrix", excerpt=step.before, digits=digits)
with right:
    if forming:
        st.subheader("The clusters so far", anchor=False)
        charts.show(analysis, forming, "forming", "plane", spare=400)
    else:
        tree_so_far()

left, right = st.columns(2, gap="medium")
with left:
    st.subheader("2. Who leaves" if splits else "2. The new cluster's distances", anchor=False)
    text.plain(step.rule if step.working else "No other cluster is left: the tree is complete.")
    if step.working:
        text.template(
            "table", headings=["Variety", "Mean distance"] if splits else ["Z", "d(X + Y, Z)"], rows=step.working
        )
with right:
    st.subheader("3. The two parts" if splits else "3. The reduced matrix", anchor=False)
    text.template("matrix", excerpt=step.after, digits=digits)
if forming:
    tree_so_far()

title = "All splits, from last to first" if splits else "All joins" if tree.joined else "All merges"
if panel := controls.panel(title, "all_steps"):
    with panel:
        controls.table(join_table(tree) if tree.joined else merge_table(tree))
