"""How long jobs report the share that is done."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from dendrolect.messages import counted

Progress = Callable[[float], None]
# Shows a job for as long as it runs, given its label and the seconds that it is expected to take.
Watch = Callable[[str, float], AbstractContextManager[Progress]]


def silent(share: float) -> None:
    """Report to no one."""


def unwatched(label: str, expected: float) -> AbstractContextManager[Progress]:
    return nullcontext(silent)


def part(progress: Progress, start: float, end: float) -> Progress:
    """Progress of one stage of a job."""
    return lambda share: progress(start + share * (end - start))


def forecast(what: str, expected: float) -> str:
    """Nothing for a job of under a minute."""
    return f"{what} will take about {counted(round(expected / 60), 'minute')}." if expected >= 60 else ""


def in_words(label: str, share: float, seconds: float, expected: float = 0) -> str:
    """A job that has run for so many seconds, with the minutes left: at its own pace, once that is known."""
    left = seconds * (1 - share) / share if share > 0 and seconds > max(2, expected / 20) else expected - seconds
    return f"{label}… {share:.0%}" + (f", about {round(left / 60):,} min left" if left > 45 else "")
