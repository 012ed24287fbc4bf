"""What one change to a project means for the user's other decisions. Each function gives a new project.

`count` is the number of clusters that the user last saw, if any. A height means nothing in another tree, so the cut
then goes on as that count.
"""

import itertools
from dataclasses import replace

from dendrolect.clustering import LINKAGES, ByHand, Cut, Partition
from dendrolect.grid import Comparison, Grid
from dendrolect.grid.edits import Renaming
from dendrolect.grid.model import kept_apart, tidy_name
from dendrolect.messages import InputError, counted, format_number, in_letters, percent
from dendrolect.project.model import Project, SavedCut, SubsetCut

_MOST_SUBSET_CUTS = 20
_LEAST_SHARED = 0.8


def _for_another_tree(project: Project, count: int | None) -> Project:
    def by_count(cut: Cut, count: int | None) -> Cut:
        return cut if cut.count else cut.by_line(count=count)

    subset_cuts = tuple(replace(one, cut=by_count(one.cut, one.count)) for one in project.subset_cuts)
    return replace(project, cut=by_count(project.cut, count), subset_cuts=subset_cuts)


def with_linkage(project: Project, linkage: str, count: int | None) -> Project:
    return project if linkage == project.linkage else replace(_for_another_tree(project, count), linkage=linkage)


def with_outgroup(project: Project, outgroup: frozenset[str], count: int | None) -> Project:
    return project if outgroup == project.outgroup else replace(_for_another_tree(project, count), outgroup=outgroup)


def with_grid(project: Project, grid: Grid, renaming: Renaming, count: int | None) -> Project:
    """Decisions about a variety that is deleted stay, and count again if an undo brings it back."""
    old, project = project.grid, replace(_renamed(project, renaming), grid=grid)
    # A variety's rules follow its name, which is no other way to measure.
    if not renaming.varieties and _measures_anew(old.comparison, grid.comparison):
        project = _for_another_tree(project, count)
    present, left_out = set(grid.varieties), renaming.of_varieties(old.left_out_varieties)
    earlier = [one for one in project.subset_cuts if one.left_out_varieties & present == grid.left_out_varieties]
    if not earlier or left_out & present == grid.left_out_varieties:
        return project
    others = [one for one in project.subset_cuts if one not in earlier and one.left_out_varieties != left_out]
    subset_cuts = (*others, SubsetCut(left_out, project.cut, count))[-_MOST_SUBSET_CUTS:]
    return replace(project, cut=earlier[-1].cut, subset_cuts=subset_cuts)


def _measures_anew(old: Comparison, new: Comparison) -> bool:
    """A provisional preset follows the words as they are typed, which is no choice of the user's."""
    return old != (replace(new, preset=old.preset, reading=old.reading) if old.provisional else new)


def _renamed(project: Project, renaming: Renaming) -> Project:
    varieties = renaming.of_varieties
    saved_cuts = tuple(
        replace(
            saved,
            left_out_varieties=varieties(saved.left_out_varieties),
            left_out_items=renaming.of_headings(saved.left_out_items),
            outgroup=varieties(saved.outgroup),
            cut=saved.cut.renamed(renaming.varieties),
        )
        for saved in project.saved_cuts
    )
    return replace(
        project,
        cluster_names={varieties(members): name for members, name in project.cluster_names.items()},
        cut=project.cut.renamed(renaming.varieties),
        saved_cuts=saved_cuts,
        groups_column=project.groups_column and renaming.headings.get(project.groups_column, project.groups_column),
        outgroup=varieties(project.outgroup),
        subset_cuts=tuple(
            replace(one, left_out_varieties=varieties(one.left_out_varieties), cut=one.cut.renamed(renaming.varieties))
            for one in project.subset_cuts
        ),
    )


def with_own_cut_for(project: Project, left_out: frozenset[str]) -> Project:
    """Once just these are left out, the suggested cut takes over, and the present one waits for the way back."""
    others = (one for one in project.subset_cuts if one.left_out_varieties != left_out)
    return replace(project, subset_cuts=(*others, SubsetCut(left_out, Cut())))


def with_cluster_name(project: Project, members: frozenset[str], name: str) -> Project:
    names = {**project.cluster_names, members: tidy_name(name)}
    return replace(project, cluster_names={key: value for key, value in names.items() if value})


def by_hand(project: Project, now: Partition, made: tuple[ByHand, ...]) -> Project:
    """With these changes to the cut. A cluster that only loses or gains a few members keeps its name."""
    project, names = replace(project, cut=replace(project.cut, by_hand=made)), dict(project.cluster_names)
    new = [members for members in map(frozenset, project.partition(now.tree).clusters) if members not in names]
    for old in names.keys() & map(frozenset, now.clusters):
        for members in new:
            if len(old & members) >= _LEAST_SHARED * len(old | members):
                names[members] = names.pop(old)
    return replace(project, cluster_names=names)


def _cut_to_save(project: Project, partition: Partition) -> Cut:
    return project.cut if project.cut.height is not None else project.cut.by_line(count=partition.line.count)


def saved_already(project: Project, partition: Partition) -> SavedCut | None:
    cut = _cut_to_save(project, partition)
    return next((old for old in project.saved_cuts if old == project.saved_as(old.letter, old.name, cut)), None)


def with_saved_cut(project: Project, partition: Partition) -> Project:
    grid, saved, cut = project.grid, project.saved_cuts, _cut_to_save(project, partition)
    measure = "" if grid.kind == "distances" else f"{grid.comparison.measure}, "
    # A height gives another count once the words are edited.
    at = counted(partition.count, "cluster") if cut.height is None else f"height {format_number(cut.height)}"
    at = f"{percent(cut.height, scale)}%" if cut.height is not None and (scale := partition.tree.scale) else at
    name = f"{measure}{LINKAGES[project.linkage].title}, {at}"
    name += (" by hand" if cut.height is None else " and by hand") if cut.by_hand else ""
    if grid.left_out_varieties:
        name += f" among {counted(len(partition.tree.labels), 'variety')}"
    (name,) = kept_apart([name], taken=(old.name for old in saved))
    letters = (in_letters(number).upper() for number in itertools.count())
    letter = next(letter for letter in letters if all(old.letter != letter for old in saved))
    return replace(project, saved_cuts=(*saved, project.saved_as(letter, name, cut)))


def with_saved_cut_renamed(project: Project, old: SavedCut, name: str) -> Project:
    name, cuts = tidy_name(name), project.saved_cuts
    if not name or any(other.name == name for other in cuts if other is not old):
        raise InputError("Give each saved cut a name of its own.")
    return replace(project, saved_cuts=tuple(replace(saved, name=name) if saved is old else saved for saved in cuts))
