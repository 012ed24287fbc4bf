"""Finding the table in a sheet: without comments and footnotes, and with stacked blocks set side by side."""

import re
from collections import Counter
from itertools import islice, pairwise
from statistics import median_high

from dendrolect import limits
from dendrolect.grid.vocabulary import says
from dendrolect.messages import InputError
from dendrolect.read.sheet import Rows, cell_at, extent, filled, has_one, has_several

REMARK = re.compile(r"[#*†]\s|```|.*:(\s|$)|(\S+\s+){4}|(notes?|sources?)\b", re.IGNORECASE)


def usual_width(rows: Rows) -> int:
    widths = Counter(len(row) for row in rows[:3000] if has_several(row) and not row[0].startswith("# "))
    return max(widths, key=lambda width: (widths[width] * width, width), default=1)


def strays(rows: Rows) -> dict[int, str]:
    """The comments, and the notes below the table."""
    width, used = usual_width(rows), [at for at, row in enumerate(rows) if any(row)]
    usual = median_high([extent(rows[at]) for at in used[-200:] if not rows[at][0].startswith("#")] or [0])
    comments = (at for at in used if rows[at][0].startswith("#"))
    found = {at: "comments" for at in comments if abs(extent(rows[at]) - usual) > 1 or 2 * filled(rows[at]) <= usual}
    if len(found) == len(used):
        raise InputError("The file holds only comments. Choose the file with the word list.")
    for before, at in reversed(list(pairwise(used))):
        row, first = rows[at], next(filter(None, rows[at]))
        short = has_one(row) or len(row) < width
        half_full = 2 * filled(row) > width and len(row) >= width
        # Any two signs will do: a variety may well have few words, or a long name, or an empty row above it.
        signs = (at > before + 1) + bool(REMARK.match(first)) + short
        if (first.endswith(":") and says(first, "footer")) or (signs >= 2 and not half_full):
            found = {later: "notes below the table" for later in used if later >= at} | found
        elif not short:
            break
    return found


def rectangle(rows: Rows, aside: dict[int, str]) -> Rows:
    """All rows at one length, with those `aside` emptied."""
    used, usual = [row for at, row in enumerate(rows) if at not in aside and any(row)], usual_width(rows)
    width = max(map(extent, used), default=0)
    limits.check(len(used), 3 * limits.ITEMS, "rows in the table", f"A list may have {limits.VARIETIES:,} varieties.")
    limits.check(width, 3 * limits.ITEMS, "columns in the table", f"A list may have {limits.ITEMS:,} items.")
    limits.check(width * len(used), limits.FIELDS, "fields in the table", "Delete any stray cell far from the table.")
    empty = [""] * width
    table = [empty if at in aside or not any(row) else (row + empty[len(row) :])[:width] for at, row in enumerate(rows)]
    # R leaves out the corner.
    top = next((at for at, row in enumerate(rows) if at not in aside and 2 * filled(row) > usual), 0)
    reaches_end = 2 * sum(bool(cell_at(row, usual - 1)) for row in used) > len(used)
    # A title with a comma is as short, but then the corner stands under it.
    corners = islice((row[0] for row in table[top:] if any(row)), 2)
    is_short = len(rows[top]) == usual - 1 and reaches_end and rows[top][0]
    if is_short and not any(says(corner, "variety", "item") and not corner[-1].isdigit() for corner in corners):
        table[top] = ["", *table[top][:-1]]
    return table


def stacked_blocks(rows: Rows, column: int) -> list[tuple[list[int], list[int]]]:
    """Each block's rows of headings and rows of words, if the labels in this column come round again."""
    used = [at for at, row in enumerate(rows) if any(row)]
    times = Counter(rows[at][column] for at in used if has_several(rows[at]))
    recurring = {label for label, count in times.items() if label and count > 1}
    blocks: list[tuple[list[int], list[int]]] = [([], [])]
    seen: set[str] = set()
    for at in used:
        if (label := rows[at][column]) in seen and label != rows[blocks[-1][1][-1]][column]:
            body, heads = blocks[-1][1], list[int]()
            while len(heads) < 3 and rows[body[-1]][column] not in recurring and len(body) > 1:
                heads.insert(0, body.pop())
            blocks.append((heads, []))
            seen.clear()
        seen |= {label} & recurring if has_several(rows[at]) else set()
        blocks[-1][bool(seen)].append(at)
    labelled = [rows[at][column] in recurring for _, body in blocks for at in body]
    whole = all(
        len({rows[at][column] for at in body} & recurring) >= max(2, 0.7 * len(recurring)) for _, body in blocks
    )
    # A column of words recurs too, but not in step, and not under new headings.
    orders = [[label for at in body if (label := rows[at][column]) in recurring] for _, body in blocks]
    corner = next((rows[at][column] for at in used if 2 * filled(rows[at]) > len(rows[at])), None)
    headed = (
        len(blocks) > 1
        and whole
        and all(heads or order[0] == corner for (heads, _), order in zip(blocks, orders, strict=True))
    )
    in_step = all(len(set(order)) > 0.8 * len(order) for order in orders)
    return blocks if headed and in_step and sum(labelled) > 0.7 * len(labelled) else []


def _label_columns(rows: Rows) -> list[int]:
    """The first with text, and any before it."""
    has_text = (at for at in range(len(rows[0])) if sum(bool(re.search(r"[^\W\d]", row[at])) for row in rows[:60]) > 3)
    return list(range(min(next(has_text, 0), 3), -1, -1))


def side_by_side(rows: Rows) -> tuple[Rows, dict[int, int]]:
    """Later blocks moved to the right of the first, and the row that each of their rows has joined."""
    if not (width := len(rows[0])):
        return rows, {}
    column, blocks = next(((at, b) for at in _label_columns(rows) if (b := stacked_blocks(rows, at))), (0, []))
    if not blocks:
        return rows, {}
    limits.check(width * len(blocks), 3 * limits.ITEMS, "columns in the blocks", "Keep fewer items.")
    table, joined = [row + [""] * width * (len(blocks) - 1) for row in rows], {}
    top, home = blocks[0][0], {rows[at][column]: at for at in reversed(blocks[0][1])}
    for number, (heads, body) in enumerate(blocks):
        # A title that stands alone over each block names all its columns.
        titled = all(any(has_one(rows[at]) for at in own) for own, _ in blocks) and (
            width - column == 2
            or len({tuple(rows[own[0]]) for _, own in blocks}) == 1
            or all(has_one(rows[at]) for own, _ in blocks for at in own)
        )
        # Each block may repeat the columns about the varieties.
        twins = [(rows[at], rows[home[rows[at][column]]]) for at in body if rows[at][column] in home]
        twins += [(rows[at], rows[first]) for at, first in zip(heads[::-1], top[::-1], strict=False)]
        new_places = [at for at in range(column + 1, width) if any(own[at] != first[at] for own, first in twins)]
        new_places = list(range(column + 1, width)) if titled else new_places
        targets = dict(zip(heads[::-1], top[::-1], strict=False))
        targets |= {at: home.get(rows[at][column], at) if number else at for at in body}
        for at, target in targets.items():
            cells = rows[at]
            if at in heads and filled(cells) == 1 and titled:
                cells = [""] * (column + 1) + [next(filter(None, cells))] * (width - column - 1)
            if number and at != target:
                table[at], joined[at] = [""] * len(table[at]), target
            elif number:
                table[at][column + 1 : width] = [""] * (width - column - 1)
            for place in new_places if number else range(width):
                earlier = table[target][number * width + place] if number else ""
                table[target][number * width + place] = " / ".join(filter(None, (earlier, cells[place])))
    return table, joined
