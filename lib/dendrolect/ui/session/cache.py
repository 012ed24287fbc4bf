"""The one cache of computed results, bounded in bytes.

It is keyed by a digest of the whole grid, so a visitor can only find there what their own data would give.
Streamlit's cache will not do: it hashes only a sample of a large table.
"""

import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

import numpy as np

from dendrolect.distance import DistanceMatrix

T = TypeVar("T")

MOST_BYTES = 200 * 2**20
# Python's own objects for one distinct cell: its forms, segments and index entries.
_BYTES_PER_CELL = 350

_lock = threading.Lock()
_shelves: OrderedDict[str, dict[Hashable, tuple[Any, int]]] = OrderedDict()


def find(digest: str, key: Hashable) -> Any:
    with _lock:
        if key not in _shelves.get(digest, {}):
            return None
        _shelves.move_to_end(digest)
        return _shelves[digest][key][0]


def remember(digest: str, key: Hashable, compute: Callable[[], T]) -> T:
    """All results for one grid leave together, since they refer to each other. The newest grid's always stay."""
    value: T = find(digest, key)
    if value is None:
        value = compute()
        size = _weight(value)
        with _lock:
            _shelves.setdefault(digest, {})[key] = value, size
            _shelves.move_to_end(digest)
            held = sum(size for shelf in _shelves.values() for _, size in shelf.values())
            while held > MOST_BYTES and len(_shelves) > 1:
                held -= sum(size for _, size in _shelves.popitem(last=False)[1].values())
    return value


def _weight(value: Any, top: bool = True) -> int:
    if isinstance(value, DistanceMatrix):
        words = value.words.tables if value.words else ()
        tables = sum(
            item.table.nbytes + _BYTES_PER_CELL * len(item.words.cells) + 12 * len(value.labels) for item in words
        )
        return (20_000 + 3 * value.values.nbytes + tables) if top else 0
    if isinstance(value, np.ndarray):
        return value.nbytes
    if is_dataclass(value):
        return 1_000 + sum(_weight(getattr(value, field.name), False) for field in fields(value))
    if isinstance(value, list | tuple) and value:
        return len(value) * _weight(value[0], False)
    return sys.getsizeof(value)
