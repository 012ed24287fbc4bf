"""How long jobs report the share that is done."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

Progress = Callable[[float], None]
# Shows a job under a label for as long as it runs.
Watch = Callable[[str], AbstractContextManager[Progress]]


def silent(share: float) -> None:
    """Report to no one."""


def unwatched(label: str) -> AbstractContextManager[Progress]:
    return nullcontext(silent)


def part(progress: Progress, start: float, end: float) -> Progress:
    """Progress of one stage of a job."""
    return lambda share: progress(start + share * (end - start))
