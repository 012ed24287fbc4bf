"""A cache of computed results, bounded in bytes.

It is keyed by a digest of the whole grid, so a visitor can only find there what their own data would give.
Streamlit's cache will not do: it hashes only a sample of a large table.
"""

import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

import numpy as np

from dendrolect.cognates.sets import CognateSets
from dendrolect.distance import DistanceMatrix

T = TypeVar("T")

MOST_BYTES = 200 * 2**20
# Python's own objects for one distinct cell: its forms, segments and index entries.
_BYTES_PER_CELL = 350


class Cache:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_grid: OrderedDict[str, dict[Hashable, tuple[Any, int]]] = OrderedDict()

    def find(self, digest: str, key: Hashable) -> Any:
        with self._lock:
            if key not in self._by_grid.get(digest, {}):
                return None
            self._by_grid.move_to_end(digest)
            return self._by_grid[digest][key][0]

    def find_for_any_grid(self, key: Hashable) -> Any:
        """For a result that its key alone determines."""
        with self._lock:
            return next((results[key][0] for results in reversed(self._by_grid.values()) if key in results), None)

    def remember(self, digest: str, key: Hashable, compute: Callable[[], T]) -> T:
        """All results for one grid leave together, since they refer to each other. The newest grid's always stay."""
        value: T = self.find(digest, key)
        if value is None:
            value = compute()
            size = _weight(value)
            with self._lock:
                self._by_grid.setdefault(digest, {})[key] = value, size
                self._by_grid.move_to_end(digest)
                held = sum(size for results in self._by_grid.values() for _, size in results.values())
                while held > MOST_BYTES and len(self._by_grid) > 1:
                    held -= sum(size for _, size in self._by_grid.popitem(last=False)[1].values())
        return value


def _weight(value: Any, top: bool = True) -> int:
    """About how many bytes. Distances count only at the `top`, since other results share them."""
    if isinstance(value, DistanceMatrix):
        words = value.words.tables if value.words else ()
        tables = sum(
            item.table.nbytes + _BYTES_PER_CELL * len(item.words.cells) + 12 * len(value.labels) for item in words
        )
        tables += _weight(value.words.sets) if value.words and value.words.sets else 0
        return (20_000 + 3 * value.values.nbytes + tables) if top else 0
    if isinstance(value, CognateSets):
        return sum(2 * len(item.entries) ** 2 + _BYTES_PER_CELL * len(item.entries) for item in value.items)
    if isinstance(value, np.ndarray):
        return value.nbytes
    if is_dataclass(value):
        return 1_000 + sum(_weight(getattr(value, field.name), False) for field in fields(value))
    if isinstance(value, Mapping):
        return sys.getsizeof(value) + sum(_weight(part, False) for part in value.values())
    if isinstance(value, list | tuple) and value:
        # The first stands for all, since a list can be long.
        return sys.getsizeof(value) + len(value) * _weight(value[0], False)
    # A data frame counts its cells itself.
    return sys.getsizeof(value)
