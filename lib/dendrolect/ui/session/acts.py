"""What each act of the user does to their work. The browser sends an act only for a click or a key."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from dendrolect import limits
from dendrolect.clustering import Cut
from dendrolect.cognates import judging
from dendrolect.distance import with_parts_left_out
from dendrolect.figures.cuts import height_at_percent, meant_height
from dendrolect.grid import Comparison, Grid, edits, subset
from dendrolect.grid.comparison import PARTS
from dendrolect.grid.model import tidy_name
from dendrolect.messages import InputError, check_choice
from dendrolect.read.pasted import with_pasted
from dendrolect.ui.session.work import Work

Act = dict[str, Any]


def _line(act: Act, name: str, place: str, names: tuple[str, ...]) -> str | None:
    """The variety or heading that an act means; None for the row of headings or the column of names.

    It goes by name. While an earlier act, whose outcome the browser could not know, was on its way, it also gives
    its place, or only that.
    """
    if act.get(name) in names:
        return str(act[name])
    if (at := act.get(place)) is not None and at < len(names):
        return None if at < 0 else names[at]
    raise InputError(f"That cell is no longer in the grid, so “{act['value'][:60]}” was not entered.")


def _typed(grid: Grid, act: Act) -> Grid:
    variety, heading = _line(act, "variety", "row", grid.varieties), _line(act, "heading", "column", grid.headings)
    if variety is None:
        return grid if heading is None else edits.rename_column(grid, heading, act["value"])
    if heading is None:
        return edits.rename_varieties(grid, {variety: act["value"]})
    return edits.set_cells(grid, [(variety, heading, act["value"])])


def _pasted(grid: Grid, act: Act) -> Grid:
    variety, heading = _line(act, "variety", "row", grid.varieties), _line(act, "heading", "column", grid.headings)
    below = act.get("sorted") or grid.varieties[grid.varieties.index(variety) if variety else 0 :]
    if not set(below) <= set(grid.varieties):
        raise InputError("The grid changed while the block was on its way. Paste it again.")
    return with_pasted(grid, act["value"], below, heading, top=variety is None)


def _compared(change: Callable[[Comparison, Act], Comparison]) -> Callable[[Work, Act], None]:
    return lambda work, act: work.edit(lambda grid: replace(grid, comparison=change(grid.comparison, act)))


def _with_part(old: Comparison, act: Act) -> Comparison:
    check_choice(act["value"], PARTS[act["part"]][1], act["part"])
    return replace(old, reading=replace(old.reading, **{act["part"]: act["value"]}), provisional=False)


def _count(work: Work, act: Act) -> None:
    most = len(work.grid.varieties) - len(work.grid.left_out_varieties)
    if not (act["value"].strip().isdecimal() and 1 <= int(act["value"]) <= most):
        raise InputError(f"“{act['value']}” is no count of clusters. Give a whole number from 1 to {most:,}.")
    work.adjust(cut=Cut(count=int(act["value"])))


def _height(work: Work, act: Act) -> None:
    try:
        height = float(act["value"].replace(",", ".").removesuffix("%"))
    except ValueError:
        raise InputError(f"“{act['value']}” is no height. Give a number of 0 or more.") from None
    if act.get("percent"):
        if not (0 <= height <= 100 and work.analysis.tree.scale):
            raise InputError(f"“{act['value']}” is no percentage of similarity. Give a number from 0 to 100.")
        height = height_at_percent(work.analysis.tree, height)
    elif act.get("typed"):
        height = meant_height(work.analysis.tree, height)
    work.adjust(cut=Cut(height=height))


def _judge(work: Work, act: Act) -> None:
    forms, to = [(variety, at) for variety, at in act["forms"]], act["to"] and (act["to"][0], act["to"][1])
    work.edit(lambda grid: judging.moved(grid, work.analysis.cognates, act["item"], forms, to))
    numbers = work.view.set_numbers
    numbers |= {(act["item"], *form): numbers.get((act["item"], *to), -1) if to else -1 for form in forms}


def _accept(work: Work, act: Act) -> None:
    work.edit(lambda grid: judging.accepted(grid, work.analysis.cognates, act["item"]))
    work.view.judging = act["value"]


def _cognate_tree(work: Work, act: Act) -> None:
    work.set_measure("cognate-graded")
    work.set_linkage("nj")


def _restore_cut(work: Work, act: Act) -> None:
    saved = work.project.at(work.saved_cut(act["name"]))
    # Who takes part is an edit, which can be undone; the measure is not.
    work.edit(lambda grid: replace(saved.grid, comparison=grid.comparison))
    work.adjust(grid=saved.grid, linkage=saved.linkage, cut=saved.cut, outgroup=saved.outgroup)


def _rename_cut(work: Work, act: Act) -> None:
    old, name, cuts = work.saved_cut(act["name"]), tidy_name(act["value"]), work.project.saved_cuts
    if not name or any(other.name == name for other in cuts if other is not old):
        raise InputError("Give each saved cut a name of its own.")
    work.adjust(saved_cuts=tuple(replace(saved, name=name) if saved is old else saved for saved in cuts))


def _delete_cut(work: Work, act: Act) -> None:
    work.adjust(saved_cuts=tuple(saved for saved in work.project.saved_cuts if saved.name != act["name"]))


def _only(work: Work, act: Act) -> None:
    """The cut that made these one cluster says nothing of their parts, so the suggested one takes over."""
    work.view.wider.append((work.grid.left_out_varieties, work.project.cut))
    work.view.selected = ""
    work.edit(lambda grid: subset.keeping(grid, act["members"]))
    work.adjust(cut=Cut())


def _wider(work: Work, act: Act) -> None:
    """Back to what was analysed before one cluster was, or else to everything."""
    if not (back := work.view.way_back(work.grid)):
        work.edit(lambda grid: replace(grid, left_out_varieties=frozenset(), left_out_items=frozenset()))
        return
    work.edit(lambda grid: replace(grid, left_out_varieties=back[0].intersection(grid.varieties)))
    work.adjust(cut=back[1])


def _cell(work: Work, act: Act) -> None:
    """A refusal outlasts the next words of someone who types on."""
    unread = work.message if work.message and work.message.is_fresh else None
    work.edit(lambda grid: _typed(grid, act))
    work.message = work.message or unread


def _title(work: Work, act: Act) -> None:
    if not (title := tidy_name(act["value"])):
        raise InputError("The work needs a title, so it keeps the one that it had.")
    limits.check(len(title), limits.CELL_LENGTH, "characters in the title", "Shorten it.")
    work.set_title(title)


ACTS: dict[str, Callable[[Work, Act], None]] = {
    "cell": _cell,
    "paste": lambda work, act: work.edit(lambda grid: _pasted(grid, act)),
    "add variety": lambda work, _: work.edit(edits.add_varieties),
    "add item": lambda work, _: work.edit(edits.add_items),
    "undo": lambda work, _: work.undo(),
    "redo": lambda work, _: work.redo(),
    "title": _title,
    "preset": _compared(lambda old, act: old.with_preset(act["value"])),
    "part": _compared(_with_part),
    "rules": _compared(lambda old, act: replace(old, rules_on=bool(act["value"]))),
    "standardise": _compared(lambda old, act: replace(old, standardise=bool(act["value"]))),
    "first morpheme": lambda work, act: work.edit(lambda grid: with_parts_left_out(grid, bool(act["value"]), None)),
    "loans": lambda work, act: work.edit(lambda grid: with_parts_left_out(grid, None, bool(act["value"]))),
    "judge": _judge,
    "accept": _accept,
    "cognate tree": _cognate_tree,
    "measure": lambda work, act: work.set_measure(act.get("to") or act["value"]),
    "linkage": lambda work, act: work.set_linkage(act["value"]),
    "count": _count,
    "height": _height,
    "suggested cut": lambda work, _: work.adjust(cut=Cut()),
    "cluster name": lambda work, act: work.name_cluster(frozenset(act["members"]), tidy_name(act["value"])),
    "groups column": lambda work, act: work.adjust(groups_column=act["value"]),
    "save cut": lambda work, _: work.save_cut(),
    "restore cut": _restore_cut,
    "rename cut": _rename_cut,
    "delete cut": _delete_cut,
    "only": _only,
    "wider": _wider,
    # These change only what is looked at.
    "select": lambda work, act: setattr(work.view, "selected", act["value"]),
    "item": lambda work, act: setattr(work.view, "judging", act["value"]),
    "pair": lambda work, act: setattr(work.view, "pair", tuple(act["members"])),
    "reference": lambda work, act: work.view.show("reference", act["value"]),
}
