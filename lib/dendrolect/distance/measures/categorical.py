"""Same or different: for lexical choices and cognate codes."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from dendrolect.distance.measure import Measure
from dendrolect.transcription.segmentation import ItemWords


class Categorical(Measure):
    name = "categorical"
    advice = "Same or different, nothing between: for lexical choices and cognate codes."
    definition = "0 for the same form and 1 for any other"
    unit = "share of items that differ"
    rank = 70
    aligns = False
    is_share = True
    most_steps = 10**18

    def form_tables(self, items: Sequence[ItemWords]) -> Iterable[NDArray]:
        return (1 - np.eye(len(item.forms), dtype=np.uint8) for item in items)


MEASURE = Categorical()
