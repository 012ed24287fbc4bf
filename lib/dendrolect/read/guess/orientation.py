"""Whether the varieties run down a table or across it."""

from collections.abc import Sequence
from statistics import fmean

from dendrolect.grid.vocabulary import says
from dendrolect.read.guess.content import CAPITAL, Line, likeness


def _lead(rows: Sequence[Line]) -> float:
    """How much more alike words are down the columns than along the rows; 0 if that may be chance."""

    def near(lines: Sequence[Sequence[str]]) -> list[float]:
        given = [list(filter(None, line)) for line in lines]
        return likeness(pair for line in given for step in (1, 2, 3) for pair in zip(line, line[step:], strict=False))

    across, down = near([row.words for row in rows]), near(list(zip(*(row.words for row in rows), strict=True)))
    if not across or not down:
        return 0
    lead = fmean(down) - fmean(across)
    return lead if abs(lead) > 0.04 + 0.4 / min(len(across), len(down)) ** 0.5 else 0


def _as_names(labels: Line) -> dict[str, float]:
    """How much these labels look like those of varieties, and why."""
    return {
        "the other way run the meanings": -2 * labels.is_glosses,
        "their names begin with capitals": labels.share(CAPITAL) >= 0.8,
        "each has a latitude and a longitude": -2 * any(says(cell, "latitude") for cell in labels.given),
    }


def orientation(rows: Sequence[Line], side: Line, top: Line) -> tuple[str | None, str]:
    """'rows' or 'columns', with the reason; None where it would be a coin toss.

    `rows` are the words, and `side` and `top` the labels down the side and across the top.
    """
    corner, lead = 2 * (side.says("variety", "place") - side.says("item", "translation")), _lead(rows)
    if not corner and side.says("language", "form"):
        corner = -1 if side.is_glosses or not lead else 0
    # Unrelated languages have little in common, and each has its own letters and endings: a slight lead may mislead.
    by_words = max(-3.5, min(3.5, 14 * lead)) if abs(lead) > 0.15 or corner * lead >= 0 else 0
    votes = {
        f"the words {'down each column' if lead > 0 else 'along each row'} are alike": by_words,
        f"the corner says “{side.heading}”": corner,
        **{reason: vote - _as_names(top)[reason] for reason, vote in _as_names(side).items()},
    }
    total = sum(votes.values())
    if abs(total) < 1:
        return None, ""
    reason = max(votes, key=lambda reason: votes[reason] * total)
    if corner * total < 0:
        reason += f", though the corner says “{side.heading}”"
    return "rows" if total > 0 else "columns", reason
