"""Cognates count as near, and the nearer the more alike they still sound."""

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from dendrolect.cognates.classes import class_of
from dendrolect.cognates.sets import ItemSets
from dendrolect.distance.measure import SetMeasure
from dendrolect.distance.ticks import SHORT_TICKS
from dendrolect.messages import format_number


def _class_ldn(item: ItemSets, is_asjp: bool) -> NDArray[np.float64]:
    words = ["".join(class_of(segment, is_asjp) for segment in entry.form) for entry in item.entries]
    return process.cdist(words, words, scorer=Levenshtein.normalized_distance, dtype=np.float64)


class CognateGraded(SetMeasure):
    name = "cognate-graded"
    advice = "Weighs how likely two words are to be cognate, and how alike they are: for subgrouping, with nj."
    definition = (
        "1 − p × (1 − ½ LDN over sound classes), where p is the probability that two forms are cognate: 0 or 1 where "
        "both are judged, and else as Dendrolect's model estimates it"
    )
    unit = "graded share"
    rank = 66

    def between_entries(self, item: ItemSets, is_asjp: bool) -> NDArray:
        return np.rint(SHORT_TICKS * (1 - item.likelihoods() * (1 - _class_ldn(item, is_asjp) / 2))).astype(np.int32)

    def working(self, item: ItemSets, a: int, b: int, is_asjp: bool) -> str:
        p, ldn = (format_number(table[a, b]) for table in (item.likelihoods(), _class_ldn(item, is_asjp)))
        return f"1 − {p} × (1 − ½ × {ldn}), p {'judged' if item.is_judged[[a, b]].all() else 'estimated'}"


MEASURE = CognateGraded()
