"""How long jobs report the share that is done."""

from collections.abc import Callable

Progress = Callable[[float], None]


def silent(share: float) -> None:
    """Report to no one."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Progress of one stage of a job."""
    return lambda share: progress(start + share * (end - start))
