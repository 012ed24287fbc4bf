"""The user's judgements: accepting an item's sets, and moving a form to another."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import count

from dendrolect.cognates.sets import CognateSets, ItemSets
from dendrolect.grid import Grid
from dendrolect.grid.judgements import Judgement, is_set_of_its_own
from dendrolect.messages import InputError
from dendrolect.transcription.cells import cell_readers
from dendrolect.transcription.judged import rejudged

# A form as a screen names it: its variety, and its place among the cell's forms.
Named = tuple[str, int]


def _codes(item: ItemSets) -> list[str]:
    """A code for each set, and one more for a new set. Sets that have a code keep it."""
    known = {
        number: code
        for entry, sets in zip(item.entries, item.sets, strict=True)
        for number, code in zip(sets, entry.judgement.sets, strict=False)
    }
    taken = {code for cell in item.judged.values() for one in cell for code in one.sets}
    free = (code for code in map(str, count(1)) if code not in taken)
    kept = (known.get(number) for number in range(len(item.members) + 1))
    return [code if code and not is_set_of_its_own(code) else next(free) for code in kept]


def _with(grid: Grid, sets: CognateSets, name: str, new: Mapping[int, Judgement]) -> Grid:
    """With these judgements for these entries of the item."""
    item, cells = sets.of(name), dict(grid.judgements.get(name, {}))
    readers = cell_readers(grid.comparison, sets.words.varieties)
    for at, judgement in new.items():
        row, place, _, old = item.entries[at]
        if (old.sets, old.is_judged) != (judgement.sets, judgement.is_judged):
            variety, own = sets.words.varieties[row], judgement._replace(is_loan=old.is_loan)
            cells[variety] = rejudged(cells.get(variety, ()), item.words.typed[row], readers[row], place, own)
    return replace(grid, judgements={**grid.judgements, name: cells}) if cells else grid


def _item(sets: CognateSets, name: str) -> ItemSets:
    if name not in sets.words.items:
        raise InputError(f"“{name}” no longer takes part, so nothing was judged.")
    return sets.of(name)


def _has_loan_code(item: ItemSets, at: int) -> bool:
    return any(map(is_set_of_its_own, item.entries[at].judgement.sets))


def _confirmed(item: ItemSets, numbers: Collection[int]) -> dict[int, Judgement]:
    """What it takes for these sets to be judged as they stand. A loan that others have joined needs a shared code."""
    codes = _codes(item)
    return {
        at: Judgement((codes[own[0]],), "user")
        for at, own in enumerate(item.sets)
        if own[0] in numbers and (not item.is_judged[at] or (_has_loan_code(item, at) and item.members[own[0]] != [at]))
    }


def accepted(grid: Grid, sets: CognateSets, name: str) -> Grid:
    """The item's proposals become the user's judgements."""
    item = _item(sets, name)
    return _with(grid, sets, name, _confirmed(item, range(len(item.members))))


def moved(grid: Grid, sets: CognateSets, name: str, forms: Collection[Named], to: Collection[Named]) -> Grid:
    """These forms go to the set that holds the forms `to`, or with none of those to a new one.

    The sets that they leave and join count as judged from then on. The item's other proposals are held as they are.
    """
    item = _item(sets, name)
    places = {(sets.words.varieties[entry.row], entry.at): at for at, entry in enumerate(item.entries)}
    if not places.keys() >= {*forms, *to}:
        raise InputError("That form is no longer in the grid, so nothing was judged.")
    codes, moving, others = _codes(item), [places[form] for form in forms], {places[form] for form in to}
    # A form may be in two sets, so only all the members tell which is meant.
    differences = [len(others.symmetric_difference(members)) for members in item.members]
    target = differences.index(min(differences)) if to else len(item.members)
    with_loan = {own[0] for at, own in enumerate(item.sets) if _has_loan_code(item, at)}
    held = {
        at: Judgement((codes[own[0]],), "proposed")
        for at, own in enumerate(item.sets)
        if not item.is_judged[at] and own[0] not in with_loan
    }
    touched = _confirmed(item, {target, *(item.sets[at][0] for at in moving)})
    joining = [*moving, *(at for at in others if _has_loan_code(item, at))]
    return _with(grid, sets, name, held | touched | dict.fromkeys(joining, Judgement((codes[target],), "user")))
