"""Whether a list is one for which a tree from cognates is likely to be the better one."""

import numpy as np
from rapidfuzz.distance.Levenshtein import normalized_distance

from dendrolect import limits
from dendrolect.transcription.segmentation import Segmentation

LEAST_ITEMS, LEAST_LDN = 50, 0.5
_SAMPLED = 6_000


def are_far_apart(words: Segmentation) -> bool:
    """By the mean LDN of a seeded sample of pairs of first forms."""
    size, random = len(words.varieties), np.random.default_rng(0)
    if len(words.items) < LEAST_ITEMS or size**2 * len(words.items) > 2 * limits.COGNATE_PAIRS:
        return False
    drawn = random.integers((len(words.items), size, size - 1), size=(_SAMPLED, 3)).tolist()
    cells = ((words.words[at].cell(a), words.words[at].cell((a + 1 + b) % size)) for at, a, b in drawn)
    distances = [normalized_distance(a[0], b[0]) for a, b in cells if a and b]
    return bool(distances) and sum(distances) > LEAST_LDN * len(distances)
