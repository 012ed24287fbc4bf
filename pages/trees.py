"""Does the method matter?"""

import streamlit as st

from dendrolect.clustering import FOUR, LINKAGES
from dendrolect.figures import captions
from dendrolect.figures import tree as trees
from dendrolect.figures.cuts import MOST_MATCHED, matches_by_count
from dendrolect.ui import charts, controls, fields, screen, text
from dendrolect.ui.screens.trees import tanglegram

analysis = screen.begin_with_clusters()
own, cuts = analysis.tree, analysis.four_cuts
four = [cut.tree for cut in cuts.values()]

if analysis.suits_cognates and (analysis.project.grid.comparison.measure, own.method) != ("cognate-graded", "nj"):
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html(
            '<p class="dl-plain">These varieties are far apart, and cognates then give a better tree.</p>',
            width="content",
        )
        fields.button("Switch to cognate-graded with neighbour joining", {"kind": "cognate tree"}, style="quiet link")

note = (
    "Drag any line to cut all four at that count. Point at a variety to find it in all. Leaf order means nothing. "
    f"Up to {MOST_MATCHED} clusters, each is numbered like its match in the chosen tree."
)
if own.method not in FOUR:
    note += f" {LINKAGES[own.method].heading} sets the colours, and is in the table and the tanglegram."
note += " The four are compared by the line alone, without your changes by hand." if analysis.partition.changes else ""
st.caption(note)
height = trees.tree_height(len(own.labels), fit=460)
figure = trees.trees(trees.linkage_panels(cuts), height, own)
matched = analysis.once(("matches", own.method, own.outgroup), "Cutting", lambda _: matches_by_count(four, own))
tables = [charts.cuts_of(analysis, tree) for tree in four]
charts.show_trees(analysis, figure, "four", follows=True, draggable=True, cutTables=tables, matches=matched)
ties = list(map(analysis.ties, four))
charts.add(analysis, "four", {"ties": trees.ties_table(figure, ties)})

for column, (name, cut) in zip(st.columns(4), cuts.items(), strict=True):
    notes = [
        captions.height_meaning(cut.tree),
        captions.euclidean_note(analysis, name),
        "" if cut.has_height else f"No height gives exactly {cut.count} clusters here.",
    ]
    column.caption(" ".join(notes))
st.caption(captions.TIE_NOTE if any(ties) else "")

if delta := analysis.delta:
    text.plain(delta.sentence())

st.subheader("Does the method matter?", anchor=False)
table = analysis.linkage_table
with st.container(gap="xxsmall"):
    for sentence in table.sentences:
        if sentence in table.in_full:
            text.template("unfolding", summary=sentence, names=table.in_full[sentence])
        else:
            text.plain(sentence)
text.template("table", headings=table.headings, rows=table.rows)
st.caption(captions.TABLE_NOTE)

if panel := controls.panel("Tanglegram: set another tree against this one", "tanglegram"):
    with panel:
        tanglegram.show(analysis)
