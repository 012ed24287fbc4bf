"""The fewest insertions, deletions and substitutions of segments (Levenshtein 1966)."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import distance, process

from dendrolect.distance.measure import Measure
from dendrolect.transcription.segmentation import ItemWords


def edit_counts(item: ItemWords, scorer: Callable = distance.Levenshtein.distance) -> NDArray[np.uint32]:
    # RapidFuzz is fastest on text, so a segment of several code points becomes one from the end of the private range.
    spare: dict[str, str] = {}

    def letter(segment: str) -> str:
        return segment if len(segment) == 1 else spare.setdefault(segment, chr(0x10FFFF - len(spare)))

    words = [form if isinstance(form, str) else "".join(map(letter, form)) for form in item.forms]
    # Given one list twice it computes half the table, one pair at a time: slower on short words than all at once.
    long = item.length > 64 * len(words)
    workers = -1 if item.length > 5_000 else 1
    return process.cdist(words, words if long else words.copy(), scorer=scorer, dtype=np.uint32, workers=workers)


class Levenshtein(Measure):
    name = "levenshtein"
    advice = "Counts edits word by word, as by hand. Start here."
    definition = "the fewest insertions, deletions and substitutions of segments (Levenshtein distance)"
    unit = "edits"
    rank = 0
    averaged = False
    most_steps = 2 * 10**12

    def form_tables(self, items: Sequence[ItemWords]) -> Iterable[NDArray]:
        return map(edit_counts, items)


MEASURE = Levenshtein()
