"""Codes: as cells that are the same or not, or as the cognate judgements that go with words."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, count

from dendrolect.grid import Comparison, Grid, numbers
from dendrolect.grid.judgements import Judgement, is_set_of_its_own, judgement_of, paired
from dendrolect.grid.model import Column
from dendrolect.messages import Notice, in_letters
from dendrolect.transcription.cells import MARKED_GAP, CellReader
from dendrolect.transcription.judged import with_judgements_in_order

CODES = Comparison(measure="categorical").with_preset("segmented")
PARTIAL_CODES = "The codes are for parts of words. Two words count as one set only if all their parts do."
_NO_LOAN = re.compile(
    r"|[0n?-]|0\.0|false|none|n/?a|\[\]|(\d\. )?(no|not|perhaps|very little evidence|inherited|native)\b.*",
    re.IGNORECASE,
)


def marks_loan(text: object) -> bool:
    """Any text does, such as the lender's name, but for a no. Of WOLD's five grades, the first two do."""
    return not _NO_LOAN.fullmatch(str(text).strip())


def code_cell(text: str) -> str:
    """'1 or 2', '1&2' and '1.0, 2.0' are the alternatives 1 / 2."""
    if MARKED_GAP.fullmatch(text):
        return ""
    codes = (re.sub(r"\.0$", "", code) for code in re.split(r"\s*(?:[,;&/]|(?<=\s)or(?=\s))\s*", text.strip()))
    return " / ".join(dict.fromkeys(code for code in codes if not numbers.is_gap(code)))


def _in_one_case(column: Column) -> Column:
    """Yes and yes are one category, and a is A."""
    first: dict[str, str] = {}
    return tuple(" / ".join(first.setdefault(code.casefold(), code) for code in cell.split(" / ")) for cell in column)


def _with_loans_apart(column: Column) -> Column:
    """Each negative code is a set of its own, so one that recurs gets letters: -1a, -1b."""
    cells = [cell.split(" / ") for cell in column]
    times, letters = Counter(filter(is_set_of_its_own, chain.from_iterable(cells))), map(in_letters, count())
    return tuple(" / ".join(code + next(letters) if times[code] > 1 else code for code in cell) for cell in cells)


def code_grid(grid: Grid) -> Grid:
    comparison, notices, signs = CODES, [], set().union(*grid.columns)
    # Beside a plus, a minus is a value and no gap.
    kept = {"−": "-", "–": "-", "-": "-"} if "+" in signs else {}
    codes = {sign: kept.get(sign) or code_cell(sign) for sign in signs}
    values = set(codes.values()) - {""}
    if len(values) == 1 and "" in signs and values != {"0"}:
        codes[""] = "0"
        notices.append("The table has only one sign, so a blank is read as its absence, and written 0.")
    columns = [_in_one_case(tuple(map(codes.__getitem__, column))) for column in grid.columns]
    # -1 beside only 0 and 1 is a feature's value.
    if any(map(is_set_of_its_own, " ".join(values).split())) and not values <= {"-1", "0", "1"}:
        columns = list(map(_with_loans_apart, columns))
        notices.append("A negative code marks a loan, which is a set of its own.")
    comparison = comparison.with_preset("exact") if kept else comparison
    return replace(grid, columns=tuple(columns), comparison=comparison, notices=(*grid.notices, *map(Notice, notices)))


def with_asjp_loans(grid: Grid) -> Grid:
    """In ASJP's code, % before a form marks a loan."""
    if grid.comparison.preset != "asjp":
        return grid
    read, judgements = CellReader(grid.comparison), {item: dict(cells) for item, cells in grid.judgements.items()}
    for item, column in zip(grid.items, grid.columns, strict=True):
        for variety, text in (
            (variety, text) for variety, text in zip(grid.varieties, column, strict=True) if "%" in text
        ):
            known = {one.form: one for one in judgements.setdefault(item, {}).get(variety, ())}
            judged = (known.get(typed, Judgement(form=typed)) for typed, _ in read.typed_alternatives(text))
            judgements[item][variety] = tuple(one._replace(is_loan=one.is_loan or "%" in one.form) for one in judged)
    return replace(grid, judgements=judgements)


def judgements_in(text: str, is_loan: bool = False) -> list[Judgement]:
    """One for each code in a cell of codes. In '1 or 2' and '1&2', both are for one form."""
    each = (code_cell(part).split(" / ") for part in re.split(r"[,;/]", text))
    return [judgement_of(codes, is_loan) for codes in each]


def with_judgements(grid: Grid, coded: Iterable[tuple[str, str, str, list[Judgement]]]) -> Grid:
    """`coded` are the pieces of each cell in order: variety, item, the text of one or more forms, and their codes."""
    read, judgements = CellReader(grid.comparison), dict[str, dict[str, tuple[Judgement, ...]]]()
    for variety, item, text, given in coded:
        cells = judgements.setdefault(item, {})
        cells[variety] = cells.get(variety, ()) + paired(given, len(read(text)))
    return with_judgements_in_order(grid, judgements)
