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


def in_words(label: str, share: float, seconds: float) -> str:
    """A job that has run for so many seconds, with the minutes that it has left at that pace."""
    minutes = round(seconds * (1 - share) / share / 60) if share > 0 and seconds > 2 else 0
    return f"{label}… {share:.0%}" + (f", about {minutes:,} min left" if minutes else "")
