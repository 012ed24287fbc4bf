"""The unit in which costs are added, and the segment that stands for none."""

import numpy as np
from numpy.typing import NDArray

# Distances are added as whole numbers of ticks, so that the order of addition never matters and equal
# sums are exactly equal: ties decide trees. Every fraction with a denominator up to 28 is a whole number.
TICKS = 80_313_433_200
# A coarser tick, of which a distance up to 1 fits 32 bits. It is whole for denominators up to 22.
SHORT_TICKS = TICKS // 345
GAP = ""


def in_ticks(distances: NDArray | float) -> NDArray[np.int64]:
    return np.rint(np.multiply(distances, TICKS, dtype=float)).astype(np.int64)
