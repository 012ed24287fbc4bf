"""A first idea of where a wide table's labels and words are, before each line is judged."""

from collections.abc import Sequence

from dendrolect.grid.vocabulary import FACTS
from dendrolect.messages import InputError
from dendrolect.read.choices import Choices
from dendrolect.read.guess.content import FIGURES, IPA, Line, pooled, sample, with_counted
from dendrolect.read.guess.lines import Known, Lines
from dendrolect.read.sheet import Rows, has_several


def _is_full(cells: Sequence[str]) -> bool:
    """Mostly filled, or at even steps, as names are that each stand over several columns."""
    places = [at for at, cell in enumerate(cells) if cell]
    steps = {b - a for a, b in zip(places, [*places[1:], len(cells)], strict=False)}
    return len(places) > 0.6 * len(cells) or (len(places) > 1 and len(steps) == 1 and places[0] < min(steps))


def _is_values(line: Line) -> bool:
    return (line.is_codes or line.share(FIGURES) >= (0.6 if len(line.given) > 3 else 0.5)) and not line.dittos


def _unlabelled(rows: Rows, used: list[int], columns: list[int]) -> list[Line]:
    """The lower part of each column, but for the one that most likely has the labels."""
    lower = sample(used[min(len(used) // 3, 12) :])
    lines = with_counted([Line.of(rows, "column", at, used[: len(used) > 1], lower) for at in sample(columns, 96)])
    labels = next((line for line in lines if line.given and not line.is_figures), None)
    labels = labels if labels and (labels.distinct > 0.7 or not labels.is_codes) else None
    return [line for line in lines if line is not labels and (line.given or line.dittos)]


def _data_columns(lines: list[Line], holds: str | None) -> tuple[list[int], bool]:
    """And whether they hold no words, but values. Those that are headed as facts have no say in that."""
    plain = [line for line in lines if not line.says(*FACTS, "notes", "numbering")] or lines
    text = [line for line in plain if not _is_values(line)]
    of_values = len(plain) - len(text) > 1.5 * len(text) and not pooled(text).share(IPA)
    of_values = {"words": False, "numbers": True}.get(holds or "", of_values)
    alike = [line for line in lines if _is_values(line) == of_values]
    headed = [line for line in alike if line not in plain and len(alike) > 2]
    return [line.place.at for line in [line for line in alike if line not in headed] or alike], of_values


def _top(rows: Rows, used: list[int], columns: list[int], wanted: list[int], of_values: bool) -> int:
    """The first full row, but for word classes over the glosses."""
    span = [at for at in columns if wanted[0] <= at <= wanted[-1]]
    full = (at for at in used if any(_is_full([rows[at][c] for c in across]) for across in (wanted, span)))
    return next(
        (
            at
            for at in full
            if of_values or at not in used[:2] or not Line.of(rows, "row", at, (), columns[1:48]).is_marks
        ),
        used[0],
    )


def _left(rows: Rows, columns: list[int], top: int, body: list[int]) -> int:
    lines = (Line.of(rows, "column", at, (top,), sample(body)) for at in columns[:12])
    return next((o.place.at for o in lines if o.fill > 0.3 and o.distinct > 0.6 and not o.is_ids), columns[0])


def _used(rows: Rows) -> list[int]:
    """Over a single item, its gloss stands alone."""
    used = [at for at, row in enumerate(rows) if has_several(row) or (len(row) == 2 and row[1])]
    if not (used := used or [at for at, row in enumerate(rows) if any(row)]):
        raise InputError("No words are left beside the names. Check what is set aside.")
    return used


def outline(rows: Rows, choices: Choices) -> tuple[Known, bool]:
    """And whether the table holds no words, but values."""
    used = _used(rows)
    columns = [at for at in range(len(rows[0])) if any(rows[row][at] for row in used)]
    wanted, of_values = _data_columns(_unlabelled(rows, used, columns), choices.holds)
    wanted = wanted or columns[1:] or columns
    top = choices.header_row - 1 if choices.header_row else _top(rows, used, columns, wanted, of_values)
    if not (body := [at for at in used if at > top]):
        raise InputError(f"There is nothing under the header in row {top + 1}. The file may have been cut short.")
    left = _left(rows, columns, top, body)
    left = columns[0] if of_values and left > wanted[0] + 1 else left
    inner = [at for at in wanted if at > left] or columns[1:]
    return {"row": Lines(used, top, top, body), "column": Lines(columns, left, left, inner)}, of_values
