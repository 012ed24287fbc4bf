"""Whether two cells have forms of one cognate set, as lexicostatistics counts it (Swadesh 1952)."""

import numpy as np
from numpy.typing import NDArray

from dendrolect.cognates.sets import ItemSets
from dendrolect.distance.measure import SetMeasure


class Cognate(SetMeasure):
    name = "cognate"
    advice = "The share of meanings whose words are not cognate: for a survey's percentages. Judge the sets on Items."
    definition = "0 where two forms are of one cognate set, and else 1"
    unit = "share not cognate"
    rank = 64
    is_share = True

    def between_entries(self, item: ItemSets, is_asjp: bool) -> NDArray:
        return (~item.sharing()).astype(np.uint8)

    def working(self, item: ItemSets, a: int, b: int, is_asjp: bool) -> str:
        how = "judged" if item.is_judged[[a, b]].all() else "proposed"
        return f"{'one set' if item.sharing()[a, b] else 'different sets'}, {how}"


MEASURE = Cognate()
