"""Who writes which symbol. One that some varieties use throughout, and others never, may be a transcriber's habit."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dendrolect.transcription.segmentation import Segmentation
from dendrolect.transcription.segments import Form
from dendrolect.transcription.sounds import base

_LEAST_ITEMS, _MOST_SHOWN = 50, 5
# Of the varieties, the least share that use it, and that never do. Of its users, nine in ten have it in so many words.
_LEAST_SIDE, _LEAST_WORDS = 0.1, 3
# Of a typical user's words.
_LEAST_SHARE = 0.03


class Divider(NamedTuple):
    symbol: str
    users: NDArray[np.bool_]


def words_with(words: Segmentation, symbols_in: Callable[[Form], Iterable[str]]) -> dict[str, NDArray[np.int64]]:
    """For each symbol, in how many items each variety has it."""
    counts = defaultdict[str, NDArray[np.int64]](lambda: np.zeros(len(words.varieties), np.int64))
    for item in words.words:
        cells = defaultdict(list)
        for at, cell in enumerate(item.cells):
            for form in cell:
                for symbol in symbols_in(form):
                    cells[symbol].append(at)
        for symbol, own in cells.items():
            has = np.zeros(len(item.cells) + 1, bool)
            has[own] = True
            counts[symbol] += has[item.index]
    return counts


def dividers(words: Segmentation) -> list[Divider]:
    """The strongest: those that are written most often, and part the varieties most evenly."""
    if len(words.items) < _LEAST_ITEMS:
        return []
    recorded, found = (
        np.sum([item.recorded for item in words.words], axis=0),
        dict[str, tuple[float, NDArray[np.bool_]]](),
    )
    # A variety with few words may lack a symbol by chance.
    telling = 2 * recorded >= np.median(recorded)
    for symbol, counts in words_with(words, lambda form: map(base, form)).items():
        users = counts > 0
        side = min(users[telling].mean(), 1 - users[telling].mean())
        if symbol.isalpha() and side >= _LEAST_SIDE and (counts[users] >= _LEAST_WORDS).mean() >= 0.9:
            share = np.median(counts[users] / recorded[users])
            found |= {symbol: (share * side, users)} if share >= _LEAST_SHARE else {}
    return [Divider(symbol, found[symbol][1]) for symbol in sorted(found, key=lambda own: -found[own][0])[:_MOST_SHOWN]]
