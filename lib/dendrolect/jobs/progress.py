"""How long jobs report the share that is done."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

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


@dataclass
class Pace:
    """How a running job is shown. Its pace counts from its first result, since setting up can take seconds."""

    label: str
    expected: float = 0
    # The time and the share at that first result.
    start: tuple[float, float] | None = None

    def in_words(self, share: float) -> str:
        now, left = time.monotonic(), self.expected * (1 - share)
        if share > 0:
            since, first = self.start = self.start or (now, share)
            if now - since > max(2, self.expected / 20) and share > first:
                left = (now - since) * (1 - share) / (share - first)
        return f"{self.label}… {share:.0%}" + (f", about {round(left / 60):,} min left" if left > 45 else "")
