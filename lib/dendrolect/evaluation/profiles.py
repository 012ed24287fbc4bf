"""What makes a cluster a group: its most typical member, and the items that mark it."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from dendrolect.distance import DistanceMatrix
from dendrolect.transcription.cells import spelt
from dendrolect.transcription.segmentation import ItemWords


@dataclass(frozen=True)
class Marker:
    """`score` is in standard deviations of the item's distances. Forms come with how many varieties have them."""

    item: str
    score: float
    inside: list[tuple[str, int]]
    outside: list[tuple[str, int]]
    # How many members and others have the item, and how many of those others have the members' commonest form.
    members: int
    others: int
    shared: int

    def in_words(self) -> str:
        (form, here), (other, there) = self.inside[0], self.outside[0]
        said = f"{self.item}: {form} in {here:,} of {self.members:,} here, {self.shared:,} of {self.others:,} elsewhere"
        return said if other == form else f"{said} (there {other} in {there:,})"


def typical_member(distances: DistanceMatrix, rows: np.ndarray) -> str:
    """The medoid: of these rows, the one with the least distance to the others."""
    return distances.labels[rows[distances.values[np.ix_(rows, rows)].sum(axis=1).argmin()]]


def commonest_forms(item: ItemWords, rows: np.ndarray) -> list[tuple[str, int]]:
    forms = (dict.fromkeys(item.cell(row)) for row in np.flatnonzero(rows).tolist())
    return [(spelt((form,)), times) for form, times in Counter(form for cell in forms for form in cell).most_common()]


def _marker(name: str, score: float, item: ItemWords, inside: np.ndarray, outside: np.ndarray) -> Marker:
    here, elsewhere = commonest_forms(item, inside), commonest_forms(item, outside)
    members, others = (int(item.recorded[rows].sum()) for rows in (inside, outside))
    return Marker(name, score, here[:3], elsewhere[:3], members, others, dict(elsewhere).get(here[0][0], 0))


def markers(distances: DistanceMatrix, inside: np.ndarray, outside: np.ndarray, most: int = 8) -> list[Marker]:
    """Per item, the mean distance from members to others minus the mean among members, both standardised.

    This is the measure of Prokić, Çöltekin and Nerbonne (2012).
    """
    words = distances.words
    if not (words and words.measure.has_items):
        return []
    scores = {}
    for at, item in enumerate(words.tables):
        index, table = item.words.index, item.table[:-1, :-1] / item.per_edit
        ins, outs = (np.bincount(index[rows], minlength=len(item.table))[:-1] for rows in (inside, outside))
        members, others, everyone = ins.sum(), outs.sum(), ins + outs
        # A word that few have says nothing of the rest.
        if not others or members < min(2, inside.sum()) or 2 * members < inside.sum() or 2 * others < outside.sum():
            continue
        pairs = (members + others) * (members + others - 1)
        mean = everyone @ table @ everyone / pairs
        variance = everyone @ table**2 @ everyone / pairs - mean**2
        if variance > 1e-12:
            among = ins @ table @ ins / (members * (members - 1)) if members > 1 else mean
            scores[at] = float((ins @ (table + table.T) @ outs / (2 * members * others) - among) / variance**0.5)
    best = sorted((at for at in scores if scores[at] > 1e-9), key=lambda at: -scores[at])[:most]
    found = [_marker(words.items[at], scores[at], words.tables[at].words, inside, outside) for at in best]
    # A slight difference round one and the same form marks nothing.
    return [marker for marker in found if marker.score >= 1 or marker.inside[0][0] != marker.outside[0][0]]
