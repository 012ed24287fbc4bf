"""Whether a table without words holds numbers or codes, and whether one with words holds categories."""

import re
from collections import Counter
from collections.abc import Sequence

from dendrolect.grid.numbers import is_number
from dendrolect.read.choices import Question
from dendrolect.read.guess.content import Line, is_basic_meaning, pooled, sample
from dendrolect.read.guess.questions import codes_or_amounts

_WHOLE = re.compile(r"-?\d+(\.0)?|\d+[a-z?]|\d+(\s*([;&/]|, |or)\s*\d+)+|\d,\d")


def _may_be_codes(lines: Sequence[Line]) -> bool:
    """Whether whole numbers recur in each line, and are numbered from 1, or never meet those of another."""
    sets = [{int(n) for cell in line.given for n in re.findall(r"\d+", cell.removesuffix(".0"))} for line in lines]
    numbered = sum(own == set(range(min(own), min(own) + len(own))) and min(own) < 2 for own in sets if own)
    apart = sum(map(len, sets)) == len(set().union(*sets))
    meanings = sum(is_basic_meaning(line.heading) for line in lines) > len(lines) / 4
    repeats = sum(line.distinct < 1 for line in lines) >= 0.7 * len(lines) and set().union(*sets) != {0, 1}
    return repeats and (numbered >= 0.8 * len(lines) or apart or meanings)


def kind_of_values(items: Sequence[Line], varieties: Sequence[Line]) -> tuple[str, Question | None]:
    """Whether a table without words holds numbers or codes. One sign and blanks are codes."""
    cells = pooled(sample(items))
    if sum(map(is_number, cells.given)) < 0.6 * len(cells.given) or (len(set(cells.given)) == 1 and "" in cells.cells):
        return "codes", None
    is_whole = min(len(items), len(varieties)) > 2 and all(map(_WHOLE.fullmatch, cells.given))
    if is_whole and (_may_be_codes(sample(items)) or _may_be_codes(sample(varieties))):
        text = "The cells are whole numbers that recur. Are they codes, which are the same or not, or amounts?"
        return "numbers", codes_or_amounts(text)
    return "numbers", None


def doubt_of_words(items: Sequence[Line]) -> Question | None:
    """Values such as yes and no stand under many headings, which words for meanings do not."""
    lines = sample(items, 24)
    cells = (cell.lower() for line in lines if line.distinct < 0.7 for cell in dict.fromkeys(line.given))
    common = Counter(cells).most_common(2)
    is_plain = any(cell in ("none", "yes", "absent", "present") and times > 1 for cell, times in common)
    if len(common) < 2 or not (is_plain or common[1][1] >= max(3, 0.25 * len(lines))):
        return None
    text = f"Values such as “{common[0][0][:20]}” stand under several headings. Are these words or categories?"
    return Question(text, {"Categories: the same or not": {"holds": "codes"}, "Words": {"holds": "words"}})
