"""Whether a table's varieties are its rows or its columns."""

import random
from itertools import pairwise
from statistics import fmean

from rapidfuzz.distance import Levenshtein

from dendrolect.grid.about import role
from dendrolect.messages import InputError
from dendrolect.read.labels import capitalised, says
from dendrolect.read.layout import Table
from dendrolect.transcription.cells import MARKED_GAP

_CLEAR_LEAD = 0.2


class OrientationError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "It is not clear whether the varieties are in rows or in columns. Say which: in the preview, with "
            '--varieties-in rows or --varieties-in columns, or with varieties_in="rows" or "columns".'
        )


def _lead_of_rows(table: Table) -> float:
    """How much more alike words are down the columns than along the rows; 0 if that may be chance.

    Words for one meaning resemble each other more than the words of one variety do.
    """
    choose = random.Random(0).sample
    rows, columns = ([at for at, name in enumerate(names) if not role(name)] for names in (table.down, table.across))
    rows, columns = choose(rows, min(len(rows), 60)), choose(columns, min(len(columns), 60))
    cells = [[table.cells[row][column][:20].lower() for column in columns] for row in rows]

    def unlikeness(lines: list) -> list[float]:
        words = [[cell for cell in line if cell and not MARKED_GAP.fullmatch(cell)] for line in lines]
        rings = (line + line[:1] if len(line) > 2 else line for line in words)
        return [Levenshtein.normalized_distance(a, b) for ring in rings for a, b in pairwise(ring)]

    across, down = unlikeness(cells), unlikeness(list(zip(*cells, strict=True)))
    if not across or not down:
        return 0
    lead = fmean(across) - fmean(down)
    return lead if abs(lead) > 0.05 + 0.4 / min(len(across), len(down)) ** 0.5 else 0


def guess_orientation(table: Table) -> tuple[str, str]:
    """The orientation and the reason for it. Where it would be a coin toss, the user is asked."""
    if min(len(table.across), len(table.down)) == 1:
        return "columns" if len(table.across) > 1 else "rows", "one variety alone could not be compared"
    lead = _lead_of_rows(table)
    by_words = "rows" if lead > 0 else "columns" if lead < 0 else None
    by_corner = "rows" if says(table.corner, "variety") else "columns" if says(table.corner, "item") else None
    by_capitals = {(True, False): "rows", (False, True): "columns"}.get(
        (capitalised(table.down), capitalised(table.across))
    )
    # Unrelated languages have little in common, and each has its own letters and endings: a slight lead may mislead.
    if abs(lead) < _CLEAR_LEAD and (by_corner or by_capitals or by_words) != by_words:
        by_words = None
    if by_words and by_corner and by_words != by_corner:
        # A table that was turned round keeps its corner, and "Meaning" may head the row of meanings.
        if by_capitals:
            return by_capitals, "their names begin with capitals"
        if by_corner == "rows":
            raise OrientationError
    if by_words:
        return by_words, f"the words {'down each column' if by_words == 'rows' else 'along each row'} are alike"
    if by_corner:
        return by_corner, f"the corner says “{table.corner}”"
    for names, orientation in ((table.across, "rows"), (table.down, "columns")):
        if {"latitude", "longitude"} <= set(map(role, names)):
            return orientation, "each has a latitude and a longitude"
    raise OrientationError
