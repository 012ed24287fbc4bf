"""Whether the varieties run down a table or across it."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from dendrolect.grid.vocabulary import says
from dendrolect.read.guess.content import CAPITAL, LETTER_CODES, Line, likeness, pooled, sample
from dendrolect.read.guess.lines import Known
from dendrolect.read.sheet import Rows

# The votes for one way round. It takes a lead of _ENOUGH.
_CORNER, _GLOSSES, _COORDINATES, _CAPITALS, _ENOUGH = 2, 2, 2, 1, 1
# The words vote by how much more alike they are one way, but no more than a corner and glosses together.
_PER_LIKENESS, _MOST_BY_WORDS = 14, 3.5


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
        "the other way run the meanings": -_GLOSSES * labels.is_glosses,
        "their names begin with capitals": _CAPITALS * (labels.share(CAPITAL) >= 0.8),
        "each has a latitude and a longitude": -_COORDINATES
        * all(any(says(cell, kind) for cell in labels.given) for kind in ("latitude", "longitude")),
    }


def orientation(rows: Sequence[Line], side: Line, top: Line) -> tuple[str | None, str]:
    """'rows' or 'columns', with the reason; None where it would be a coin toss.

    `rows` are the words, and `side` and `top` the labels down the side and across the top.
    """
    corner, lead = _CORNER * (side.says("variety", "place") - side.says("item", "translation")), _lead(rows)
    if not corner and side.says("language", "form"):
        corner = -_ENOUGH if side.is_glosses or not lead else 0
    # Unrelated languages have little in common, and each has its own letters and endings: a slight lead may mislead.
    by_words = (
        max(-_MOST_BY_WORDS, min(_MOST_BY_WORDS, _PER_LIKENESS * lead)) if abs(lead) > 0.15 or corner * lead >= 0 else 0
    )
    votes = {
        f"the words {'down each column' if lead > 0 else 'along each row'} are alike": by_words,
        f"the corner says “{side.heading}”": corner,
        **{reason: vote - _as_names(top)[reason] for reason, vote in _as_names(side).items()},
    }
    total = sum(votes.values())
    if abs(total) < _ENOUGH:
        return None, ""
    reason = max(votes, key=lambda reason: votes[reason] * total)
    if corner * total < 0:
        reason += f", though the corner says “{side.heading}”"
    return "rows" if total > 0 else "columns", reason


def _words(rows: Rows, down: list[int], across: list[int]) -> list[Line]:
    wordy = [at for at in across if not Line.of(rows, "column", at, (), down).is_bookkeeping]
    words = [line for at in down if not (line := Line.of(rows, "row", at, (), wordy or across)).is_bookkeeping]
    # A second row of headings repeats itself, which would pass for like words along a row.
    return words[1:] if len(words) > 2 and words[0].distinct < min(0.4, words[1].distinct, words[2].distinct) else words


def _labels(rows: Rows, known: Known, down: list[int], across: list[int]) -> tuple[Line, Line]:
    """Those down the side, under their corner, and those across the top. A header may go on in the next two rows."""
    top, *next_two = (Line.of(rows, "row", at, (), across) for at in (known["row"].first, *down[:2]))
    lower = pooled(Line.of(rows, "row", at, (), across) for at in down[2:])
    more = [line for line in next_two if lower.given and (line.is_glosses or line.stands_out(lower))]
    heads, columns = [line.place.at for line in (top, *more)], known["column"]
    sides = [Line.of(rows, "column", at, heads, down) for at in columns.used if at <= columns.first]
    side = next((line for line in sides if line.says("variety", "item") and line.distinct > 0.6), sides[-1])
    return replace(side, headings=side.headings[:1]), next((line for line in (top, *more) if line.is_glosses), top)


def turned(rows: Rows, known: Known, of_values: bool, holds: str | None) -> tuple[str | None, str]:
    """The orientation of a wide table, from its outline."""
    down, across = (sample(known[axis].evidence, 24) for axis in ("row", "column"))
    if min(len(down), len(across)) <= 1:
        return "columns" if len(across) > 1 and not of_values else "rows", "one variety alone could not be compared"
    side, top = _labels(rows, known, down, across)
    way, reason = orientation([] if of_values else _words(rows, down, across), side, top)
    are_codes = (
        holds == "codes" or pooled(Line.of(rows, "row", at, (), across) for at in down).share(LETTER_CODES) > 0.9
    )
    if not of_values or (are_codes and holds != "numbers") or side.says("item"):
        return way, reason
    # Where the labels across the top look more like names, the table may be the other way round.
    return (None, "") if way == "columns" and not side.is_serial else ("rows", "a table of numbers has a row for each")
