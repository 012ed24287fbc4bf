"""The settings that several screens share."""

from dendrolect.clustering import LINKAGES, Partition
from dendrolect.distance import measures_for
from dendrolect.ui import fields
from dendrolect.ui.session import state


def way_back() -> None:
    grid = state.grid()
    if grid.left_out_varieties or grid.left_out_items:
        back = state.work().project.wider_subset
        is_all = back is None or not (back or grid.left_out_items)
        label = "Analyse all" if is_all else f"Back to {len(grid.varieties) - len(back or ()):,} varieties"
        fields.button(label, {"kind": "wider"}, style="quiet link")


def measure() -> None:
    grid = state.grid()
    if advice := measures_for(grid):
        fields.choice("Measure", {"kind": "measure"}, {m: m for m in advice}, grid.comparison.measure, 180, advice)


def linkage() -> None:
    titles = {name: linkage.title for name, linkage in LINKAGES.items()}
    advice = {name: f"A height is {linkage.height}." for name, linkage in LINKAGES.items()}
    fields.choice("Linkage", {"kind": "linkage"}, titles, state.work().project.linkage, 170, advice)


def count(partition: Partition) -> None:
    fields.number("Clusters", {"kind": "count"}, (1, len(partition.tree.labels)), 1, 130)


def outgroup() -> None:
    """One that was deleted is still shown, so that it can be taken out."""
    project = state.work().project
    names = [*project.grid.varieties, *sorted(project.outgroup.difference(project.grid.varieties))]
    fields.several("Outgroup", {"kind": "outgroup"}, names, project.outgroup, 210, "None: the midpoint")


def height(partition: Partition) -> None:
    if partition.tree.scale:
        fields.number("Similarity (%)", {"kind": "height", "percent": True}, (0, 100), 1, 160)
        return
    top = float(partition.tree.heights.max())
    step = float(f"1e{int(f'{top / 5 or 1:e}'.split('e')[1])}")
    fields.number("Height", {"kind": "height", "typed": True}, (0, top + step), step, 160)
