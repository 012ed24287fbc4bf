"""Levenshtein distance divided by the length of the longer word, as in ASJP (Holman and others 2008)."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from dendrolect.distance.measure import Measure
from dendrolect.distance.measures.levenshtein import edit_counts
from dendrolect.distance.ticks import in_ticks
from dendrolect.transcription.segmentation import ItemWords
from dendrolect.transcription.segments import Form


class Ldn(Measure):
    name = "ldn"
    advice = "Long words weigh no more than short ones: the usual choice between languages, as in ASJP."
    definition = "the Levenshtein distance divided by the length of the longer form (LDN)"
    unit = "edits per segment"
    rank = 20

    def divisor(self, a: Form, b: Form) -> int:
        return max(len(a), len(b), 1)

    def form_tables(self, items: Sequence[ItemWords]) -> Iterable[NDArray]:
        for item in items:
            lengths = np.array([max(len(form), 1) for form in item.forms])
            yield in_ticks(edit_counts(item) / np.maximum.outer(lengths, lengths))


MEASURE = Ldn()
