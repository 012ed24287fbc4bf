"""The acts that change the grid. Each can be undone."""

from dataclasses import replace
from typing import Literal

from dendrolect.cognates import judging
from dendrolect.cognates.judging import Named
from dendrolect.distance import with_settings
from dendrolect.geography import places
from dendrolect.grid import Grid, Rule, edits, slots, subset
from dendrolect.grid.comparison import XX
from dendrolect.grid.edits import Renaming
from dendrolect.grid.model import tidy_name
from dendrolect.grid.pasting import Pasted
from dendrolect.messages import InputError
from dendrolect.read.kml import with_places
from dendrolect.read.pasted import with_pasted
from dendrolect.read.profile import read_profile
from dendrolect.read.sentences import named_sentences
from dendrolect.read.source import Source
from dendrolect.transcription import checks
from dendrolect.ui.session.acts.performing import act
from dendrolect.ui.session.work import Message, Work

_LONGEST_REMARK = 400


def _line(name: str | None, place: int | None, names: tuple[str, ...], text: str) -> str | None:
    """The variety or heading that an act means; None for the row of headings or the column of names.

    It goes by name. While an earlier act, whose outcome the browser could not know, was on its way, it also gives
    its place, or only that.
    """
    if name in names:
        return name
    if place is not None and place < len(names):
        return None if place < 0 else names[place]
    raise InputError(f"That cell is no longer in the grid, so “{text[:60]}” was not entered.")


def _in_slots(grid: Grid, variety: str, heading: str | None, text: str) -> Pasted | None:
    """A sentence that has a name, or an empty row, is lined up. An emptied slot gets XX, and is then not known."""
    row = slots.row_of(grid, variety)
    if (heading is None or heading in row) and named_sentences(text):
        return with_pasted(grid, text, (), None, top=False)
    if heading in row and slots.is_whole_sentence(grid, variety, text):
        return Pasted(slots.with_sentence(grid, variety, text))
    if heading in row and row[heading] and not text.strip():
        return Pasted(edits.set_cells(grid, [(variety, heading, XX)]))
    return None


@act
def cell(
    work: Work,
    value: str,
    variety: str | None = None,
    heading: str | None = None,
    row: int | None = None,
    column: int | None = None,
) -> None:
    grid, message, remark = work.grid, work.message, work.remark
    variety, heading = _line(variety, row, grid.varieties, value), _line(heading, column, grid.headings, value)
    if variety and grid.sentences and (typed := _in_slots(grid, variety, heading, value)):
        work.edit(*typed)
    elif variety and heading:
        work.edit(edits.set_cells(grid, [(variety, heading, value)]))
    elif variety:
        work.edit(edits.rename_varieties(grid, {variety: value}), Renaming(varieties={variety: tidy_name(value)}))
    elif heading:
        work.edit(edits.rename_column(grid, heading, value), Renaming(headings={heading: tidy_name(value)}))
    # What was said of one word outlasts the next words of someone who types on.
    if message and message.is_fresh:
        work.message = work.message or message
    if remark and remark.edit and not work.remark:
        work.remark = remark
    elif remark and remark.edit and remark.is_fresh and work.remark and work.remark is not remark:
        text = f"{remark.text} {work.remark.text}"
        is_long = len(text) > _LONGEST_REMARK
        work.remark = Message(f"{work.remark.text} So are others before it." if is_long else text, edit=remark.edit)


@act
def paste(
    work: Work,
    value: str,
    variety: str | None = None,
    heading: str | None = None,
    row: int | None = None,
    column: int | None = None,
    sorted: list[str] | None = None,
) -> None:
    """`sorted` are the varieties on screen from the cursor down, where the view is sorted."""
    grid = work.grid
    variety, heading = _line(variety, row, grid.varieties, value), _line(heading, column, grid.headings, value)
    below = sorted or grid.varieties[grid.varieties.index(variety) if variety else 0 :]
    if not set(below) <= set(grid.varieties):
        raise InputError("The grid changed while the block was on its way. Paste it again.")
    work.edit(*with_pasted(grid, value, below, heading, top=variety is None))


@act
def add_variety(work: Work) -> None:
    work.edit(edits.add_varieties(work.grid))


@act
def add_item(work: Work) -> None:
    work.edit(edits.add_items(work.grid))


@act
def add_about(work: Work, headings: list[str]) -> None:
    work.edit(edits.add_about(work.grid, *headings))
    work.view.show_cells([(variety, headings[-1]) for variety in work.grid.varieties[:1]])


@act
def delete(work: Work, varieties: list[str], headings: list[str]) -> None:
    work.edit(edits.delete(work.grid, varieties, headings))


@act
def about(work: Work, name: str, value: bool) -> None:
    """Whether this column is about the variety. One that is an item again takes the place that it had."""
    grid = work.grid
    turned = edits.with_about(grid, _with(frozenset(grid.headings[len(grid.items) :]), name, value))
    work.edit(edits.in_order_of(turned, [step.grid.items for step in work.history.past]))


def _with(names: frozenset[str], name: str, is_in: bool) -> frozenset[str]:
    return names | {name} if is_in else names - {name}


@act
def left_out(work: Work, part: Literal["varieties", "items"], name: str, value: bool) -> None:
    grid = work.grid
    if name not in getattr(grid, part):
        raise InputError(f"“{name}” is no longer in the grid.")
    if part == "varieties":
        work.edit(replace(grid, left_out_varieties=_with(grid.left_out_varieties, name, value)))
    else:
        work.edit(replace(grid, left_out_items=_with(grid.left_out_items, name, value)))


@act
def only_these(work: Work, names: list[str], keep: bool) -> None:
    """Keeps or leaves out these varieties and items, which are named as people type them."""
    grid = work.grid
    items = () if grid.kind == "distances" else grid.items
    if not (named := set(subset.names_in(names, (*items, *grid.varieties)))):
        raise InputError("Choose a group, or paste some names, first.")
    change = subset.keeping if keep else subset.leaving_out
    work.edit(change(grid, named.intersection(grid.varieties), named.intersection(items).difference(grid.varieties)))


@act
def undo(work: Work, edit: int | None = None) -> None:
    """The last edit, or all from the one of this number on."""
    for _ in range(steps := 1 if edit is None else work.history.edits_since(edit)):
        work.travel(is_undo=True)
    if steps > 1:
        work.remark = Message(f"Undone: the last {steps} edits.")


@act
def redo(work: Work) -> None:
    work.travel(is_undo=False)


@act
def preset(work: Work, value: str) -> None:
    work.edit(with_settings(work.grid, preset=value))


@act
def setting(work: Work, name: str, value: bool | str) -> None:
    work.edit(with_settings(work.grid, None, None, **{name: value}))


def _with_rules(grid: Grid, rules: tuple[Rule, ...]) -> Grid:
    """The first rules are switched on; after that the switch is the user's."""
    old = grid.comparison
    return replace(grid, comparison=replace(old, rules=rules, rules_on=old.rules_on or not old.rules))


@act
def rules(work: Work, rules: tuple[Rule, ...]) -> None:
    work.edit(_with_rules(work.grid, rules))


@act
def add_rule(work: Work, rule: Rule) -> None:
    old = work.grid.comparison
    if old.rules and not old.rules_on:
        raise InputError("That takes a rule, and the rules are switched off. Switch them on, or delete them.")
    work.edit(_with_rules(work.grid, tuple(dict.fromkeys((*old.rules, rule)))))


@act
def load_profile(work: Work, name: str, data: bytes) -> None:
    work.edit(_with_rules(work.grid, read_profile(Source(name, data))))


@act
def load_places(work: Work, name: str, data: bytes) -> None:
    grid, notices = with_places(work.grid, Source(name, data))
    work.edit(grid)
    work.say(" ".join(notices), "warning" if any(notice.kind == "warning" for notice in notices) else "info")


@act
def swap_coordinates(work: Work) -> None:
    """A second click changes nothing."""
    if places.places_of(work.grid, work.grid.varieties).seem_swapped:
        work.edit(places.swapped(work.grid))


@act
def swap_letters(work: Work, cells: list[checks.CellName], old: str, new: str) -> None:
    work.edit(checks.swapped(work.grid, cells, old, new))


@act
def judge(work: Work, item: str, forms: list[Named], to: list[Named]) -> None:
    """`to` are the members of the set that the forms go to."""
    work.edit(judging.moved(work.grid, work.analysis.cognates, item, forms, to))
    numbers = work.view.set_numbers
    shown = [numbers.get((item, *form), -1) for form in to]
    numbers |= {(item, *form): max(shown, key=shown.count, default=-1) for form in forms}


@act
def accept(work: Work, item: str, value: str) -> None:
    """`value` is the item to show next."""
    work.edit(judging.accepted(work.grid, work.analysis.cognates, item))
    work.view.item = value
