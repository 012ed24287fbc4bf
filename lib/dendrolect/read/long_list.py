"""The grid in a list with a row for each variety, meaning and form, as LingPy and CLDF have them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from dendrolect import limits
from dendrolect.grid import Comparison, Grid
from dendrolect.grid.model import loose_name, tidy_name
from dendrolect.grid.vocabulary import says
from dendrolect.messages import InputError, Notice, listing
from dendrolect.read.codes import PARTIAL_CODES, judgements_in, marks_loan, with_judgements
from dendrolect.read.layout import Layout
from dendrolect.read.matrix import matrix_grid
from dendrolect.read.sheet import Place, Rows, cell_at, extent
from dendrolect.read.wide import check_even, holding, joined
from dendrolect.transcription.cells import DITTO_MARKS

SEGMENTED = Comparison().with_preset("segmented")


def pivot(entries: Iterable[tuple[str, str, str]], about: Mapping[str, Mapping[str, str]]) -> Grid:
    """From (variety, item, form) to a grid, in which the forms for one meaning are alternatives.

    `about` is by heading and then by variety.
    """
    cells: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    varieties: dict[str, None] = {}
    for variety, item, form in entries:
        varieties[variety] = None
        cells[item][variety].append(form)
    limits.check_shape(len(varieties), len(cells))
    return Grid(
        tuple(varieties),
        tuple(cells),
        tuple(tuple(joined(column[v]) if v in column else "" for v in varieties) for column in cells.values()),
        about={h: tuple(told.get(v, "") for v in varieties) for h, told in about.items() if any(told.values())},
    )


def _body(layout: Layout) -> tuple[list[int], int]:
    """The rows under the header, and their number of fields."""
    sheet, start = layout.rows, 0 if layout.header_row is None else layout.header_row + 1
    body = [at for at in range(start, len(sheet)) if any(sheet[at]) and Place("row", at) not in layout.verdicts]
    header = sheet[body[0] if layout.header_row is None else layout.header_row]
    width = max(extent(header), max(layout.long_columns) + 1)
    check_even(sheet, [at for at in body if extent(sheet[at]) > 1], width, max(width, len(header)))
    return body, width


def _carry(row: list[str], above: list[str], layout: Layout) -> bool:
    """Fills in what is written only once, or as a ditto mark, and says whether there was any."""
    variety, item, form = layout.long_columns
    once = (variety, item) if row[form] and not row[variety] and not row[item] else layout.written_once
    columns = [at for at in layout.long_columns if row[at] in DITTO_MARKS or (not row[at] and at in once)]
    for at in columns:
        row[at] = above[at]
    return bool(columns)


def _entries(layout: Layout, notices: list[str]) -> Rows:
    (variety, item, form), (body, width) = layout.long_columns, _body(layout)
    entries, nameless, above, carried, spared = [], [], [""] * width, False, {place.at for place in layout.spared}
    for at in sorted([*body, *spared]):
        row = layout.rows[at] + [""] * (width - len(layout.rows[at]))
        carried |= _carry(row, above, layout)
        is_named = row[variety] and row[item]
        if is_named and at not in spared:
            entries.append(row)
        elif row[form] and at not in spared:
            nameless.append(str(at + 1))
        above = row if is_named else [new or old for new, old in zip(row, above, strict=False)]
    if carried:
        notices.append("Where a cell is empty or a ditto mark, the variety or meaning of the row above is taken.")
    if nameless:
        notices.append(f"Set aside for lack of a variety or a meaning: row {listing(nameless, 5)}.")
    if not entries:
        raise InputError("No row has both a variety and a meaning. Check which columns hold them.")
    return entries


def _unified(names: list[str], others: list[str], notices: list[str]) -> list[str]:
    """Names that differ only as retyping makes them are one, unless they stand side by side, like Turkey and turkey."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for name, times in Counter(names).items():
        spellings[loose_name(name)][name] = times
    meant = {name: counts.most_common(1)[0][0] for counts in spellings.values() if len(counts) > 1 for name in counts}
    side_by_side = Counter(
        (meant[name], other) for name, other in set(zip(names, others, strict=True)) if name in meant
    )
    distinct = {usual for (usual, _), times in side_by_side.items() if times > 1}
    meant = {name: usual for name, usual in meant.items() if name != usual and usual not in distinct}
    if meant:
        notices.append(f"Taken as the same name: {listing(f'{name} for {usual}' for name, usual in meant.items())}.")
    return [meant.get(name, name) for name in names]


def _names(rows: Rows, column: int, qualifiers: Iterable[int]) -> list[str]:
    """A name that stands for several things, as a further column shows, gets that column's text: bark (3), bark (4)."""
    tidied = {name: tidy_name(name) for name in {row[column] for row in rows}}
    names = [tidied[row[column]] for row in rows]
    for other in qualifiers:
        pairs = {(name, row[other]) for name, row in zip(names, rows, strict=True) if row[other]}
        several = {name for name, times in Counter(name for name, _ in pairs).items() if times > 1}
        # A column that numbers the rows would tell every one from every other.
        if 2 * len(pairs) <= len(rows):
            names = [
                f"{name} ({row[other]})" if name in several else name for name, row in zip(names, rows, strict=True)
            ]
    return names


def _pairs_grid(firsts: list[str], seconds: list[str], texts: list[str], holds: str) -> Grid:
    names, cells = (
        list(dict.fromkeys(firsts + seconds)),
        dict(zip(zip(firsts, seconds, strict=True), texts, strict=True)),
    )
    limits.check_shape(len(names), len(names))
    return matrix_grid(names, [[cells.get((a, b), "") for b in names] for a in names], holds)


def _by_variety(varieties: list[str], rows: Rows, column: int) -> dict[str, str]:
    return {variety: row[column] for variety, row in zip(varieties, rows, strict=True) if row[column]}


def long_grid(layout: Layout) -> Grid:
    (variety, item, form), notices = layout.long_columns, list[str]()
    header = [] if layout.header_row is None else layout.rows[layout.header_row]
    rows = _entries(layout, notices)
    varieties, items = _names(rows, variety, layout.qualifiers[0]), _names(rows, item, layout.qualifiers[1])
    varieties, items = _unified(varieties, items, notices), _unified(items, varieties, notices)
    texts = [row[form] for row in rows]
    coded = next(iter(layout.codes.values()), -1)
    codes = [cell_at(row, coded) for row in rows]
    if says(cell_at(header, coded), "partial codes"):
        notices.append(PARTIAL_CODES)
    if layout.holds == "codes" and layout.codes:
        # LingPy marks an undecided word with 0.
        texts = ["" if code == "0" else code for code in codes]
    if layout.holds in ("distances", "similarities"):
        return _pairs_grid(varieties, items, texts, layout.holds)
    about = {name or str(Place("column", at)): _by_variety(varieties, rows, at) for name, (at,) in layout.about}
    grid = replace(pivot(zip(varieties, items, texts, strict=True), about), notices=tuple(map(Notice, notices)))
    if layout.holds == "words" and says(cell_at(header, form), "segments"):
        grid = replace(grid, comparison=SEGMENTED)
    else:
        grid = holding(grid, layout.holds, grid.varieties)
    if layout.holds != "words" or not (layout.codes or layout.loans is not None):
        return grid
    loans = (layout.loans is not None and marks_loan(cell_at(row, layout.loans)) for row in rows)
    return with_judgements(grid, zip(varieties, items, texts, map(judgements_in, codes, loans), strict=True))
