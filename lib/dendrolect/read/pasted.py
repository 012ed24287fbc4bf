"""Text that is pasted into the grid, as a block with its names and glosses."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product, zip_longest

from dendrolect.grid import Grid, edits
from dendrolect.grid.about import role
from dendrolect.grid.model import kept_apart, loose_name, tidy_name
from dendrolect.grid.pasting import Block, Pasted, matched, paste
from dendrolect.grid.slots import for_the_screen, with_sentences
from dendrolect.grid.vocabulary import says
from dendrolect.messages import InputError, listing, without
from dendrolect.read import delimited
from dendrolect.read.choices import Choices, Question
from dendrolect.read.guess import wide
from dendrolect.read.guess.extent import table_in
from dendrolect.read.reader import read_source
from dendrolect.read.sentences import named_lines, named_sentences
from dendrolect.read.sheet import Rows, Sheet, has_several
from dendrolect.read.source import Source

# A selection in a spreadsheet may take in a title or a column of numbers. So many lines are searched for the corner.
_MARGIN = 4
_PASSED_OVER = "What stood before its names and glosses was passed over."


def with_pasted(grid: Grid, text: str, varieties: Sequence[str], heading: str | None, top: bool) -> Pasted:
    """`varieties` are the rows on screen from the cursor down. A `heading` of None is the column of names.

    With `top`, the cursor is in the row of glosses.
    """
    if grid.sentences and (named := named_sentences(text)):
        added = listing(f"“{name}”" for name, _ in named)
        return Pasted(*with_sentences(grid, named), f"Lined up against the slots: {added}.")
    if _is_blank(grid) and named_lines(text):
        return Pasted(_as_imported(grid, text))
    # Turned twice, the rows are equally long.
    rows = _turned(_turned([row or [""] for row in delimited.split(text, "\t")]))
    if not rows:
        return Pasted(grid)
    if _is_for_import(grid, rows, heading, top):
        return Pasted(_as_imported(grid, text))
    table = _known_table(grid, rows)
    own = table or _without_numbers(grid, rows, top)
    if table:
        pasted = paste(grid, _headed(grid, table, has_names=True), varieties, grid.items)
    else:
        pasted = paste(grid, *_at_the_cursor(grid, own, varieties, heading, top))
    is_whole = len(own) * len(own[0]) == len(rows) * len(rows[0])
    return pasted if is_whole else pasted._replace(remark=f"{pasted.remark} {_PASSED_OVER}".strip())


def _is_blank(grid: Grid) -> bool:
    return not (edits.has_own_names(grid) or any(map(any, grid.columns)) or any(map(any, grid.about.values())))


def _is_corner(cell: str) -> bool:
    return not cell or says(cell, "variety", "place", "item")


def _is_for_import(grid: Grid, rows: Rows, heading: str | None, top: bool) -> bool:
    """Whether a whole table comes into a grid that has nothing yet."""
    if len(rows) < 2 or len(rows[0]) < 2 or not _is_blank(grid):
        return False
    is_headed = _is_corner(rows[0][0]) if rows[0][0] else heading is None and all(rows[0][1:])
    return is_headed or (top and heading is None)


def _without_numbers(grid: Grid, rows: Rows, top: bool) -> Rows:
    """Running numbers may stand before the names."""
    rest = [row[1:] for row in rows]
    are_numbers = all(row[0].rstrip(".").isdecimal() for row in rows[top:] if any(row))
    return rest if are_numbers and len(rows[0]) > 1 and _has_names(rest, grid) and not _has_names(rows, grid) else rows


def _at_the_cursor(
    grid: Grid, rows: Rows, varieties: Sequence[str], heading: str | None, top: bool
) -> tuple[Block, Sequence[str], Sequence[str]]:
    """A block whose glosses the grid does not know, with the varieties and items that it falls on."""
    is_header = top and not matched([tidy_name(rows[0][0])], grid.varieties)
    has_names = heading is None or _has_names(rows[is_header:], grid)
    # With its names, a whole row begins at the first item, wherever the cursor is.
    is_whole = has_names and not is_header and len(rows[0]) > len(grid.items)
    start = 0 if heading is None or is_whole else grid.headings.index(heading)
    if has_names and is_header:
        block = _headed(grid, _with_header_on_top(grid, rows), has_names=True)
    elif has_names:
        rows = [row for row in rows if any(row)]
        block = _unheaded(grid, [tidy_name(row[0]) for row in rows], _turned(rows)[1:], start)
    else:
        block = _headed(grid, rows, has_names=False) if top else _unheaded(grid, [""] * len(rows), _turned(rows), start)
    if start >= len(grid.items) and heading and len(matched(block.glosses, grid.items)) < len(block.glosses):
        raise InputError(f"The block does not fit under “{heading}”. Paste only the cells of these columns.")
    return block, varieties, grid.items[start:]


def _with_header_on_top(grid: Grid, rows: Rows) -> Rows:
    """Headed "Gloss", a table has its varieties across the top."""
    if says(rows[0][0], "item") or _are_mostly(rows[0][1:], grid.varieties):
        return _turned(rows)
    if not _is_corner(rows[0][0]) and _has_names(rows[1:], grid):
        raise InputError(
            f"The row that begins with “{rows[0][0][:40]}” may hold glosses, or a new variety. For glosses, begin it "
            "with Variety. For a variety, paste the block on the first name."
        )
    return rows


def _turned(rows: Rows) -> list[list[str]]:
    return [list(line) for line in zip_longest(*rows, fillvalue="")]


def _are_mostly(labels: Sequence[str], known: Sequence[str]) -> bool:
    return 2 * len(matched(list(map(tidy_name, labels)), known)) > len(labels)


def _has_names(rows: Rows, grid: Grid) -> bool:
    """Whether a block that was pasted among the words begins with names. A number or a single letter may be a code."""
    labels = [row[0] if sum(map(str.isalpha, row[0])) > 1 else "" for row in rows]
    return any(map(has_several, rows)) and _are_mostly(labels, grid.varieties)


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
    return replace(for_the_screen(found), title=empty.title)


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
