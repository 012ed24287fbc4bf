"""The acts that choose the tree and its cut, and that name and save what is found."""

from dataclasses import replace
from typing import Literal

from dendrolect import limits
from dendrolect.clustering.typed_heights import height_at_percent, meant_height, typed_number
from dendrolect.distance import with_settings
from dendrolect.grid import differences, subset
from dendrolect.grid.edits import Renaming
from dendrolect.grid.model import tidy_name
from dendrolect.messages import InputError
from dendrolect.project import changes
from dendrolect.ui.session.acts.performing import act
from dendrolect.ui.session.work import Message, Work


@act
def title(work: Work, value: str) -> None:
    if not (name := tidy_name(value)):
        raise InputError("The work needs a title, so it keeps the one that it had.")
    limits.check(len(name), limits.CELL_LENGTH, "characters in the title", "Shorten it.")
    work.become(replace(work.project, grid=replace(work.grid, title=name)))


@act
def measure(work: Work, value: str) -> None:
    work.take(with_settings(work.grid, None, value))


@act
def linkage(work: Work, value: str) -> None:
    work.become(changes.with_linkage(work.project, value, work.count_seen))


@act
def cognate_tree(work: Work) -> None:
    measure(work, "cognate-graded")
    linkage(work, "nj")


@act
def outgroup(work: Work, name: str, value: bool) -> None:
    old = work.project.outgroup
    work.become(changes.with_outgroup(work.project, old | {name} if value else old - {name}, work.count_seen))


@act
def count(work: Work, value: str) -> None:
    most = len(work.grid.varieties) - len(work.grid.left_out_varieties)
    if not (value.strip().isdecimal() and 1 <= int(value) <= most):
        raise InputError(f"“{value}” is no count of clusters. Give a whole number from 1 to {most:,}.")
    work.become(replace(work.project, cut=work.project.cut.by_line(count=int(value))))


@act
def height(work: Work, value: str, typed: bool = False, percent: bool = False) -> None:
    """One that is not `typed` comes from the line, and is exact."""
    number = typed_number(value)
    meant = height_at_percent if percent else meant_height
    exact = meant(work.analysis.tree, number) if typed or percent else float(number)
    work.become(replace(work.project, cut=work.project.cut.by_line(exact)))


@act
def suggested_cut(work: Work) -> None:
    work.become(replace(work.project, cut=work.project.cut.by_line()))


@act
def cut_by_hand(work: Work, how: Literal["split", "join", "cluster"], first: str, second: str) -> None:
    """At the fork where these two meet."""
    now, made = work.analysis.partition, work.project.cut.by_hand
    if (step := now.tree.fork_of(first, second)) is None:
        raise InputError("That branch is no longer in the tree, so the cut was not changed.")
    change = now.tree.by_hand(how, step)
    # A join that only takes back the last split leaves nothing to remember.
    takes_back = made and now.changed(change).clusters == now.line.changed(*made[:-1]).clusters != now.clusters
    work.view.cleared_by_hand = ()
    work.become(changes.by_hand(work.project, now, made[:-1] if takes_back else (*made, change)))


@act
def undo_by_hand(work: Work, everything: bool = False) -> None:
    """The last change that shows in this tree, or all of them. With none left, it is that clearing which is undone."""
    now, made = work.analysis.partition, work.project.cut.by_hand
    shown = [at for at, change in enumerate(made) if now.tree.step_of(change) is not None]
    kept = (
        tuple(change for at, change in enumerate(made) if at not in shown[-1:]) if made else work.view.cleared_by_hand
    )
    work.view.cleared_by_hand = made if everything else ()
    work.become(changes.by_hand(work.project, now, () if everything else kept))


@act
def cluster_name(work: Work, members: frozenset[str], value: str) -> None:
    work.become(changes.with_cluster_name(work.project, members, value))


@act
def groups_column(work: Work, value: str) -> None:
    work.become(replace(work.project, groups_column=value))


@act
def run(work: Work, method: str, draws: int, seed: int) -> None:
    work.become(work.project.with_run(method, draws, seed))


@act
def save_cut(work: Work) -> None:
    project, partition = work.project, work.analysis.partition
    if same := changes.saved_already(project, partition):
        work.say(f"This cut is saved already, as “{same.name}”.", "info")
    else:
        work.become(changes.with_saved_cut(project, partition))


@act
def restore_cut(work: Work, letter: str) -> None:
    saved = work.project.at(work.project.saved_cut(letter))
    # Who takes part is an edit, which can be undone; the measure is not.
    before, taking_part = work.grid, replace(saved.grid, comparison=work.grid.comparison)
    work.edit(taking_part)
    work.take(saved.grid)
    project = changes.with_outgroup(changes.with_linkage(work.project, saved.linkage, None), saved.outgroup, None)
    work.become(replace(project, cut=saved.cut))
    if taking_part != before:
        change = differences.in_words(before, taking_part, Renaming())
        work.remark = Message(
            f"This cut was saved with others taking part, so it meant {change}.", edit=work.history.edits
        )


@act
def rename_cut(work: Work, letter: str, value: str) -> None:
    work.become(changes.with_saved_cut_renamed(work.project, work.project.saved_cut(letter), value))


@act
def delete_cut(work: Work, letter: str) -> None:
    others = tuple(saved for saved in work.project.saved_cuts if saved.letter != letter)
    work.become(replace(work.project, saved_cuts=others))


@act
def only(work: Work, members: list[str]) -> None:
    """The cut that made these one cluster says nothing of their parts, so they get one of their own."""
    narrowed = subset.keeping(work.grid, members)
    work.become(changes.with_own_cut_for(work.project, narrowed.left_out_varieties))
    work.edit(narrowed)
    work.view.selected = work.view.fork_with = ""


@act
def wider(work: Work) -> None:
    """Back to what was analysed before one cluster was, or else to everything."""
    before, left_out = work.grid, work.project.wider_subset
    after = replace(before, left_out_varieties=left_out or frozenset())
    after = replace(after, left_out_items=frozenset()) if left_out is None else after
    work.edit(
        after, remark=f"Going back meant {differences.in_words(before, after, Renaming())}." if after != before else ""
    )
