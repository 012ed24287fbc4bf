"""Text that is pasted into the grid, as a block with its names and glosses."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product, zip_longest

from dendrolect.grid import Grid, edits
from dendrolect.grid.about import role
from dendrolect.grid.model import kept_apart, loose_name, tidy_name
from dendrolect.grid.pasting import Block, Pasted, matched, paste
from dendrolect.grid.vocabulary import says
from dendrolect.messages import InputError, without
from dendrolect.read import delimited
from dendrolect.read.choices import Choices, Question
from dendrolect.read.guess import wide
from dendrolect.read.guess.extent import table_in
from dendrolect.read.reader import read_source
from dendrolect.read.sheet import Rows, Sheet
from dendrolect.read.source import Source

# A selection in a spreadsheet may take in a title or a column of numbers. So many lines are searched for the corner.
_MARGIN = 4
_PASSED_OVER = "What stood before its names and glosses was passed over."


def with_pasted(grid: Grid, text: str, varieties: Sequence[str], heading: str | None, top: bool) -> Pasted:
    """`varieties` are the rows on screen from the cursor down. A `heading` of None is the column of names.

    With `top`, the cursor is in the row of glosses.
    """
    # Turned twice, the rows are equally long.
    rows = _turned(_turned([row or [""] for row in delimited.split(text, "\t")]))
    if not rows:
        return Pasted(grid)
    at_corner, is_table = top and heading is None, len(rows) > 1 and len(rows[0]) > 1
    is_headed = says(rows[0][0], "variety", "place", "item") or (not rows[0][0] and all(rows[0][1:]))
    is_blank = not (edits.has_own_names(grid) or any(map(any, grid.rows())))
    if is_table and is_blank and (at_corner or (is_headed and (rows[0][0] or heading is None))):
        return Pasted(_as_imported(grid, text))
    if table := _known_table(grid, rows):
        pasted = paste(grid, _headed(grid, table, has_names=True), varieties, grid.items)
        is_whole = len(table) * len(table[0]) == len(rows) * len(rows[0])
        return pasted if is_whole else pasted._replace(remark=f"{pasted.remark} {_PASSED_OVER}".strip())
    if at_corner and rows[0][0] not in grid.varieties:
        # Headed "Gloss", a table has its varieties across the top.
        is_turned = says(rows[0][0], "item") or _are_mostly(rows[0][1:], grid.varieties)
        return paste(grid, _headed(grid, _turned(rows) if is_turned else rows, has_names=True), varieties, grid.items)
    if heading is None or (not top and _has_names(rows, grid)):
        rows = [row for row in rows if any(row)]
        names = [tidy_name(row[0]) for row in rows]
        return paste(grid, _unheaded(grid, names, _turned(rows)[1:], 0), varieties, grid.items)
    start = grid.headings.index(heading)
    block = _headed(grid, rows, has_names=False) if top else _unheaded(grid, [""] * len(rows), _turned(rows), start)
    if heading not in grid.items and len(matched(block.glosses, grid.items)) < len(block.glosses):
        raise InputError(f"The block does not fit under “{heading}”. Paste only the cells of these columns.")
    return paste(grid, block, varieties, grid.items[start:])


def _turned(rows: Rows) -> list[list[str]]:
    return [list(line) for line in zip_longest(*rows, fillvalue="")]


def _are_mostly(labels: Sequence[str], known: Sequence[str]) -> bool:
    return 2 * len(matched(list(map(tidy_name, labels)), known)) > len(labels)


def _has_names(rows: Rows, grid: Grid) -> bool:
    """Whether a block that was pasted among the words begins with names. A number or a single letter may be a code."""
    labels = [row[0] if sum(map(str.isalpha, row[0])) > 1 else "" for row in rows]
    return len(rows[0]) > 1 and _are_mostly(labels, grid.varieties)


def _known_table(grid: Grid, rows: Rows) -> Rows | None:
    """The block from its corner on and with the varieties down the side, if the grid knows its glosses and its names.

    Under a corner such as "Variety", the glosses will do. A row of English words is no row of glosses.
    """
    for table, top, left in product((rows, _turned(rows)), range(_MARGIN), range(_MARGIN)):
        header, names = table[top][left:] if top < len(table) - 1 else [], [row[left:][:1] for row in table[top + 1 :]]
        if len(header) < 2 or header[0] in grid.varieties or not _are_mostly(header[1:], grid.headings):
            continue
        if says(header[0], "variety", "place") or _are_mostly([name for (name,) in names if name], grid.varieties):
            # A column that the grid has may stand before the names.
            kept = [*range(left, len(table[top])), *matched(table[top][:left], grid.headings)]
            return [[row[at] for at in kept] for row in table[top:]]
    return None


def _as_imported(empty: Grid, text: str) -> Grid:
    """A whole table for an empty grid. Where its words do not tell, it stays the way round that it was pasted."""
    source = Source(empty.title, text.encode())
    try:
        try:
            found = read_source(source, Choices())
        except Question:
            found = read_source(source, Choices(varieties_in="rows"))
    except Question as question:
        raise InputError(f"{question.text} To answer that, paste the table under Import instead.") from question
    if not isinstance(found, Grid):
        raise InputError("This is no table. Open it under Import.")
    if found.kind == empty.kind and not empty.comparison.provisional:
        found = replace(found, comparison=empty.comparison, notices=without(found.notices, "preset"))
    elif found.kind == empty.kind:
        found = replace(found, comparison=replace(found.comparison, rules=empty.comparison.rules))
    return replace(found, title=empty.title)


def _block(names: Sequence[str], glosses: Sequence[str], words: Rows, about: dict[str, Sequence[str]]) -> Block:
    return Block(names, glosses, _turned(words) or [[] for _ in names], about)


def _headed(grid: Grid, rows: Rows, has_names: bool) -> Block:
    """Its columns about the variety go to those of the grid, and not among the words."""
    rows = [rows[0], *(row for row in rows[1:] if any(row) or not has_names)]
    names, facts = [tidy_name(row[0]) if has_names else "" for row in rows[1:]], _facts(rows, grid.kind, has_names)
    glosses, words, about = [], [], dict[str, Sequence[str]]()
    for heading, *cells in _turned(rows)[has_names:]:
        heading = tidy_name(heading)
        own = next((own for own in grid.headings[len(grid.items) :] if _is_same_column(own, heading)), None)
        if heading not in grid.items and (own or heading in facts):
            about[own or heading] = cells
        else:
            glosses.append(heading)
            words.append(cells)
    numbered = iter(kept_apart(filter(None, glosses)))
    return _block(names, [gloss and next(numbered) for gloss in glosses], words, about)


def _unheaded(grid: Grid, names: Sequence[str], columns: Rows, start: int) -> Block:
    """From the grid's column `start` on. Words that run past the last item never spill into a group or a latitude."""
    room = max(len(grid.items) - start, 0)
    words, beyond, headings = columns[:room], columns[room:], grid.headings[start + room :]
    if len(beyond) > len(headings) or not (start >= len(grid.items) > 0 or _are_about(grid, beyond)):
        words, beyond = columns, []
    return _block(names, [""] * len(words), words, dict(zip(headings, beyond, strict=False)))


def _are_about(grid: Grid, columns: Rows) -> bool:
    """Whether these go on under the columns about the variety: one has a cell of its column's kind."""
    return any(
        cell in own or (role(heading) in ("latitude", "longitude") and any(map(str.isdigit, cell)))
        for column, (heading, own) in zip(columns, grid.about.items(), strict=False)
        for cell in filter(None, column)
    )


def _facts(rows: Rows, holds: str, has_names: bool) -> set[str]:
    """The headings of the columns that an import would keep with each variety."""
    choices = Choices(holds=holds, varieties_in="rows", header_row=1, name_column=int(has_names))
    try:
        layout = wide.propose(table_in(Sheet(rows), choices), choices).layout
    except InputError:
        return set()
    return {tidy_name(rows[0][at]) for _, (at,) in layout.about if at < len(rows[0])}


def _is_same_column(a: str, b: str) -> bool:
    return loose_name(a) == loose_name(b) or role(a) == role(b) in ("latitude", "longitude")
