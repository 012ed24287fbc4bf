"""The user's judgements: making them, and keeping them with their forms through an edit."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import count

from rapidfuzz.distance.Levenshtein import normalized_distance

from dendrolect.cognates.sets import CognateSets, ItemSets
from dendrolect.grid import Grid
from dendrolect.grid.judgements import UNJUDGED, Judgement, is_set_of_its_own, paired
from dendrolect.messages import InputError
from dendrolect.transcription.cells import Cell, CellReader

# A form as a screen names it: its variety, and its place among the cell's forms.
Named = tuple[str, int]


def _codes(item: ItemSets) -> list[str]:
    """A code for each set, and one more for a new set. Judged sets keep theirs."""
    known = {
        number: code
        for entry, sets in zip(item.entries, item.sets, strict=True)
        for number, code in zip(sets, entry.judgement.sets, strict=False)
    }
    taken = {code for cell in item.judged.values() for one in cell for code in one.sets}
    free = (code for code in map(str, count(1)) if code not in taken)
    kept = (known.get(number) for number in range(len(item.members) + 1))
    return [code if code and not is_set_of_its_own(code) else next(free) for code in kept]


def _judged(grid: Grid, sets: CognateSets, name: str, codes: Mapping[int, str]) -> Grid:
    """With these entries of the item in these sets."""
    item, cells = sets.of(name), dict(grid.judgements.get(name, {}))
    words = sets.words.with_loans.get(name, item.words)
    for at, code in codes.items():
        entry = item.entries[at]
        if entry.judgement.sets != (code,):
            variety = sets.words.varieties[entry.row]
            cell = list(paired(cells.get(variety, ()), len(words.cell(entry.row))))
            cell[entry.at] = Judgement((code,), "user", entry.judgement.is_loan)
            cells[variety] = tuple(cell)
    return replace(grid, judgements={**grid.judgements, name: cells})


def _item(sets: CognateSets, name: str) -> ItemSets:
    if name not in sets.words.items:
        raise InputError(f"“{name}” no longer takes part, so nothing was judged.")
    return sets.of(name)


def accepted(grid: Grid, sets: CognateSets, name: str) -> Grid:
    """The item's proposals become the user's judgements."""
    item = _item(sets, name)
    codes, has_loan = _codes(item), [any(map(is_set_of_its_own, entry.judgement.sets)) for entry in item.entries]
    # A loan that others have joined is no longer a set of its own.
    open_ = [
        at
        for at, own in enumerate(item.sets)
        if not item.is_judged[at] or (has_loan[at] and len(item.members[own[0]]) > 1)
    ]
    return _judged(grid, sets, name, {at: codes[item.sets[at][0]] for at in open_}) if open_ else grid


def moved(grid: Grid, sets: CognateSets, name: str, forms: Collection[Named], to: Named | None) -> Grid:
    """These forms go to the set of another, or to a new one.

    The sets that they leave and join count as judged from then on, or the proposals would follow them.
    """
    item = _item(sets, name)
    places = {(sets.words.varieties[entry.row], entry.at): at for at, entry in enumerate(item.entries)}
    if not places.keys() >= {*forms, *filter(None, [to])}:
        raise InputError("That form is no longer in the grid, so nothing was judged.")
    codes, moving = _codes(item), [places[form] for form in forms]
    target = item.sets[places[to]][0] if to else len(item.members)
    touched = {target, *(item.sets[at][0] for at in moving)}
    staying = {at: codes[own[0]] for at, own in enumerate(item.sets) if own[0] in touched and not item.is_judged[at]}
    if to and any(map(is_set_of_its_own, item.entries[places[to]].judgement.sets)):
        moving.append(places[to])
    return _judged(grid, sets, name, staying | dict.fromkeys(moving, codes[target]))


def _following(old: Cell, judgements: tuple[Judgement, ...], new: Cell) -> tuple[Judgement, ...]:
    """Each judgement goes to the nearest new form, if at least half of it is the same or one segment differs."""
    pairs = sorted((normalized_distance(a, b), at, to) for at, a in enumerate(old) for to, b in enumerate(new))
    found, used = [UNJUDGED] * len(new), set[tuple[str, int]]()
    for distance, at, to in pairs:
        if distance <= max(0.5, 1 / max(len(old[at]), len(new[to]), 1)) and used.isdisjoint({("old", at), ("new", to)}):
            found[to] = paired(judgements, len(old))[at]
            used |= {("old", at), ("new", to)}
    return tuple(found)


def following_edits(before: Grid, after: Grid) -> Grid:
    """A judgement stays with its form when a slip in it is mended, and goes when another word takes its place."""
    if not after.judgements or after.columns is before.columns:
        return after
    old_columns, judgements = dict(zip(before.items, before.columns, strict=True)), dict(after.judgements)
    old_rows = {variety: row for row, variety in enumerate(before.varieties)}
    for item, column in zip(after.items, after.columns, strict=True):
        old, judged = old_columns.get(item, column), judgements.get(item, {})
        if old is column or judged != before.judgements.get(item):
            continue
        for variety, text in zip(after.varieties, column, strict=True):
            if variety in judged and variety in old_rows and (was := old[old_rows[variety]]) != text:
                read = CellReader(after.comparison, variety)
                judgements[item] = {**judgements[item], variety: _following(read(was), judged[variety], read(text))}
    return after if judgements == after.judgements else replace(after, judgements=judgements)
