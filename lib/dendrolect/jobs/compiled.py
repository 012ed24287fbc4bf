"""Inner loops that run as plain Python on small jobs and compiled on large ones."""

import threading
from collections.abc import Callable
from typing import Any

# Under half a second in plain Python, which is what loading the compiler takes.
_WORTH_COMPILING = 150_000


class Kernel:
    """A loop over NumPy arrays. It is serial and releases the GIL, so any number of threads may call it."""

    def __init__(self, loop: Callable[..., Any]) -> None:
        self.plain = loop
        self._compiled: Callable[..., Any] | None = None
        self._lock = threading.Lock()

    def sized(self, steps: float) -> Callable[..., Any]:
        """The version that finishes a job of about so many steps first."""
        with self._lock:
            if self._compiled is None and steps > _WORTH_COMPILING:
                import numba

                try:
                    self._compiled = numba.njit(self.plain, nogil=True, cache=True)
                except RuntimeError:  # No folder can be written to: compile in each process.
                    self._compiled = numba.njit(self.plain, nogil=True)
        return self._compiled or self.plain
