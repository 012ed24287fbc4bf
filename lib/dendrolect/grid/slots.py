"""Edits to sentences in their slots. None loses or changes a word, and a slot that is emptied gets XX."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from dendrolect import limits
from dendrolect.grid import edits
from dendrolect.grid.comparison import XX
from dendrolect.grid.edits import Renaming
from dendrolect.grid.lining_up import Placed, likeliest, place, slot_name, words_in
from dendrolect.grid.model import Grid, kept_apart, tidy_name
from dendrolect.grid.vocabulary import says
from dendrolect.messages import InputError


def row_of(grid: Grid, variety: str, *slots: str) -> dict[str, str]:
    """Its words by their slots, which include these. XX is no word."""
    if variety not in grid.varieties or not set(slots) <= set(grid.items):
        raise InputError("That word's row or slot is no longer in the grid, so it was not moved.")
    at = grid.varieties.index(variety)
    cells = (column[at].strip() for column in grid.columns)
    return {slot: "" if cell == XX else cell for slot, cell in zip(grid.items, cells, strict=True)}


def _written(grid: Grid, variety: str, words: Mapping[str, str]) -> Grid:
    """What the user has placed is in no doubt."""
    grid = edits.set_cells(grid, [(variety, slot, word or XX) for slot, word in words.items()])
    return settled(grid, variety, *words)


def settled(grid: Grid, variety: str, *slots: str) -> Grid:
    return replace(grid, doubtful=frozenset(one for one in grid.doubtful if one[0] != variety or one[1] not in slots))


def moved(grid: Grid, variety: str, slot: str, to: str) -> Grid:
    """The word swaps with what is there."""
    row = row_of(grid, variety, slot, to)
    return _written(grid, variety, {slot: row[to], to: row[slot]}) if row[slot] or row[to] else grid


def joined(grid: Grid, variety: str, slot: str, to: str) -> Grid:
    """Both words in the slot `to`, in the order in which they stand."""
    row = row_of(grid, variety, slot, to)
    both = " ".join(word for own, word in row.items() if own in (slot, to) and word)
    return _written(grid, variety, {slot: "", to: both}) if row[slot] else grid


def joined_with_next(grid: Grid, variety: str, slot: str) -> Grid:
    row = row_of(grid, variety, slot)
    following = next((own for own in grid.items[grid.items.index(slot) + 1 :] if row[own]), None)
    if not following:
        raise InputError("No word follows this one. Join takes the next word of the row into the cursor's slot.")
    return joined(grid, variety, following, slot)


def parted(grid: Grid, variety: str, slot: str) -> Grid:
    """The last word goes to a free slot after it, or the first to one before. With none, a slot is inserted."""
    row, at = row_of(grid, variety, slot), grid.items.index(slot)
    if len(words := words_in(row[slot])) < 2:
        raise InputError("This slot holds only one word, so there is nothing to part.")
    sides = (grid.items[at + 1 :], words[-1], words[:-1]), (grid.items[:at][::-1], words[0], words[1:])
    for beside, word, rest in sides:
        if free := list(takewhile(lambda own: not row[own], beside)):
            columns = ([cell for cell in grid.columns[grid.items.index(own)] if cell not in ("", XX)] for own in free)
            return _written(grid, variety, {slot: " ".join(rest), free[likeliest(word, list(columns))]: word})
    grid = with_slot(grid, slot, slot_name(words[-1]))
    return _written(grid, variety, {slot: " ".join(words[:-1]), grid.items[at + 1]: words[-1]})


def with_slot(grid: Grid, after: str | None, name: str = "slot") -> Grid:
    """One with no word yet, after this or else at the start. A variety with no sentence gets no XX."""
    at = grid.items.index(after) + 1 if after in grid.items else 0
    column = tuple(XX if any(row[: len(grid.items)]) else "" for row in grid.rows())
    items = (*grid.items[:at], *kept_apart([tidy_name(name)], grid.headings), *grid.items[at:])
    return replace(grid, items=items, columns=(*grid.columns[:at], column, *grid.columns[at:]))


def without_slot(grid: Grid, slot: str) -> tuple[Grid, int]:
    """And how many words it held. Each goes to a free slot beside it, or else joins the word before."""
    if slot not in grid.items or len(grid.items) < 2:
        raise InputError("That slot cannot be removed: it is the only one, or is gone already.")
    at = grid.items.index(slot)
    beside = (*grid.items[:at][-1:], *grid.items[at + 1 : at + 2])
    rows = {variety: row for variety in grid.varieties if (row := row_of(grid, variety))[slot]}
    for variety, row in rows.items():
        grid = joined(grid, variety, slot, next((own for own in beside if not row[own]), beside[0]))
    return edits.delete(grid, headings=[slot]), len(rows)


def _placed(grid: Grid, variety: str) -> Placed:
    """In the order of its sentence, as far as that still shows."""
    words = [(slot, word) for slot, word in enumerate(row_of(grid, variety).values()) if word]
    given, order = words_in(grid.sentences.get(variety, "")), dict[int, int]()
    for slot, word in words:
        order[slot] = next((at for at, own in enumerate(given) if own == word and at not in order.values()), -1)
    words = words if -1 in order.values() else sorted(words, key=lambda entry: order[entry[0]])
    return Placed([word for _, word in words], [slot for slot, _ in words])


def with_sentence(grid: Grid, variety: str, sentence: str) -> Grid:
    """Lined up against the slots that are there. Words that find none free get new ones."""
    if not (words := words_in(sentence)):
        raise InputError(f"The sentence of “{variety}” has no word.")
    limits.check(len(words), limits.SLOTS, "words in a sentence", "Take one sentence at a time.")
    grid = grid if variety in grid.varieties else edits.add_varieties(grid, [variety])
    others = [one for other in grid.varieties if other != variety and (one := _placed(grid, other)).words]
    placed, slots = place(words, others, max(len(grid.items), len(words))), dict(enumerate(grid.items))
    for at, slot in enumerate(placed.slots):
        if slot not in slots:
            old, grid = (
                set(grid.items),
                with_slot(grid, slots[placed.slots[at - 1]] if at else None, slot_name(words[at])),
            )
            (slots[slot],) = set(grid.items) - old
    grid = _written(
        grid,
        variety,
        dict.fromkeys(grid.items, "") | dict(zip(map(slots.__getitem__, placed.slots), words, strict=True)),
    )
    doubtful = {(variety, slots[slot], word) for slot, word in placed.in_doubt()}
    return replace(grid, sentences={**grid.sentences, variety: sentence.strip()}, doubtful=grid.doubtful | doubtful)


def with_sentences(grid: Grid, named: Sequence[tuple[str, str]]) -> tuple[Grid, Renaming]:
    """A line headed Gloss names the slots. A new variety takes a row that is still empty and only numbered."""
    varieties, headings = dict[str, str](), dict[str, str]()
    for name, sentence in ((tidy_name(name), sentence) for name, sentence in named):
        if says(name, "item") and name not in grid.varieties:
            if len(glosses := sentence.split()) != len(grid.items):
                raise InputError(f"There are {len(glosses)} glosses for {len(grid.items)} slots. Give one for each.")
            headings = dict(zip(grid.items, kept_apart(map(tidy_name, glosses)), strict=True))
            grid = edits.rename_items(grid, headings)
            continue
        unused = (
            own for own in grid.varieties if re.fullmatch(r"Variety \d+", own) and not any(row_of(grid, own).values())
        )
        if name not in grid.varieties and (old := next(unused, None)):
            grid, varieties[old] = edits.rename_varieties(grid, {old: name}), name
        grid = with_sentence(grid, name, sentence)
    return grid, Renaming(varieties, headings)


def is_whole_sentence(grid: Grid, variety: str, text: str) -> bool:
    """Whether what is typed into one slot is meant for the whole row, which is still empty."""
    return not any(row_of(grid, variety).values()) and len(words_in(text)) >= max(2, len(grid.items) / 2)


def for_the_screen(grid: Grid) -> Grid:
    """Sentences are lined up, unless their author has done that with XX. A short table with XX is such work too."""
    if grid.kind != "words" or len(grid.items) > limits.SLOTS or grid.judgements:
        return grid
    if grid.sentences:
        return grid.lined_up()
    return (
        replace(grid, sentences=dict.fromkeys(grid.varieties, "")) if any(XX in own for own in grid.columns) else grid
    )
