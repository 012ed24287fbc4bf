"""A judgement stays with its form when that is mended or typed anew, and goes when another word takes its place."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from dendrolect.cognates.classes import class_of
from dendrolect.grid import Grid
from dendrolect.grid.judgements import UNJUDGED, Judgement
from dendrolect.messages import counted, listing
from dendrolect.transcription.cells import CellReader
from dendrolect.transcription.judged import PLAIN_READERS
from dendrolect.transcription.sounds import base

# Two spellings are of one word if they differ in one letter, or in no more than this share of their sound classes.
_MOST_CLASSES = 1 / 3


class Dropped(NamedTuple):
    variety: str
    item: str
    form: str


def _letters(typed: str) -> list[str]:
    """Without marks, tones and remarks, whatever the preset."""
    segments = (segment for form in PLAIN_READERS[0](typed) for segment in form)
    return [base(segment).lower() for segment in segments if class_of(segment)] or list(typed)


def _is_same_word(old: str, new: str) -> bool:
    a, b = _letters(old), _letters(new)
    classes = ([class_of(letter) or letter for letter in own] for own in (a, b))
    return Levenshtein.distance(a, b) <= 1 or Levenshtein.normalized_distance(*classes) <= _MOST_CLASSES


def _matched(judged: Sequence[Judgement], alternatives: Sequence[str]) -> dict[int, tuple[int, float]]:
    """For the judgements that find their word again: its place among the alternatives, and how much it differs."""
    pairs = sorted(
        (Levenshtein.normalized_distance(one.form, typed), at, to)
        for at, one in enumerate(judged)
        for to, typed in enumerate(alternatives)
        if one.form == typed or _is_same_word(one.form, typed)
    )
    found: dict[int, tuple[int, float]] = {}
    for distance, at, to in pairs:
        if at not in found and all(to != taken for taken, _ in found.values()):
            found[at] = to, distance
    return found


def _following(judged: Sequence[Judgement], text: str, read: CellReader) -> tuple[tuple[Judgement, ...], list[str]]:
    """The cell's judgements for its new text, and the forms whose judgements are lost."""
    ways = [[typed for typed, _ in reader.typed_alternatives(text)] for reader in (read, *PLAIN_READERS)]
    # It is parted as it was when it was judged, which the preset in force may not do.
    alternatives, found = min(
        ((way, _matched(judged, way)) for way in ways),
        key=lambda tried: (-len(tried[1]), sum(distance for _, distance in tried[1].values())),
    )
    heirs = {to: judged[at] for at, (to, _) in found.items()}
    lost = [one.form for at, one in enumerate(judged) if at not in found and (one.is_judged or one.is_loan)]
    return tuple(heirs.get(to, UNJUDGED)._replace(form=typed) for to, typed in enumerate(alternatives)), lost


def following_edits(before: Grid, after: Grid) -> tuple[Grid, list[Dropped]]:
    """The edited grid with its judgements brought up to date, and those that had to go.

    A cell with no word in it keeps its judgements, which wait for what is typed next.
    """
    judgements, dropped = dict(after.judgements), list[Dropped]()
    unchanged, rows = set(map(id, before.columns)), {variety: row for row, variety in enumerate(before.varieties)}
    earlier = dict(zip(before.items, before.columns, strict=True))
    for item, column in zip(after.items, after.columns, strict=True):
        if id(column) in unchanged or item not in judgements:
            continue
        cells = judgements[item] = dict(judgements[item])
        for variety, text in zip(after.varieties, column, strict=True):
            if variety not in cells or (item in earlier and variety in rows and earlier[item][rows[variety]] == text):
                continue
            if (read := CellReader(after.comparison, variety))(text) and PLAIN_READERS[0](text):
                cells[variety], lost = _following(cells[variety], text, read)
                dropped += (Dropped(variety, item, form) for form in lost)
                if not any(one.sets or one.is_loan for one in cells[variety]):
                    del cells[variety]
    if judgements == after.judgements:
        return after, dropped
    return replace(after, judgements={item: cells for item, cells in judgements.items() if cells}), dropped


def dropped_in_words(dropped: Sequence[Dropped]) -> str:
    forms = listing((f"“{form}” ({variety}, {item})" for variety, item, form in dropped), 3)
    if len(dropped) == 1:
        return f"The word {forms} is gone, and so is its cognate judgement."
    return f"{counted(len(dropped), 'word')} are gone, and so are their cognate judgements: {forms}."
