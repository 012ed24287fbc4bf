"""Lists with a row for each variety, meaning and form, as LingPy and CLDF have them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from dendrolect import limits
from dendrolect.formats.labels import plain, says
from dendrolect.formats.layout import extent
from dendrolect.formats.source import NONE, Rows, Source, column_letter
from dendrolect.formats.wide import CODES, code_cell
from dendrolect.grid import Comparison, Grid
from dendrolect.grid.about import role
from dendrolect.grid.model import tidy_name
from dendrolect.messages import InputError
from dendrolect.transcription.cells import MARKED_GAP
from dendrolect.transcription.preset import with_chosen_preset

_SEGMENTS = ("tokens", "segments")
_FORMS = ("ipa", "form", "transcription", "phonetic", "pronunciation", "word", "counterpart", "value", "lexeme")
_FORMS += ("response", "reflex", "entry", "orthography")


def pivot(entries: Iterable[tuple[str, str, str]], about: Mapping[str, Mapping[str, str]], holds: str) -> Grid:
    """From (variety, item, form) to a grid, in which the forms for one meaning are alternatives.

    `about` is by heading and then by variety. The forms are "words", "segments" or "codes".
    """
    cells: dict[str, dict[str, list[str]]] = {}
    varieties: dict[str, None] = {}
    for variety, item, form in entries:
        varieties[variety] = None
        forms = cells.setdefault(item, {}).setdefault(variety, [])
        if form and not MARKED_GAP.fullmatch(form):
            forms.append(form)
    limits.check_shape(len(varieties), len(cells))
    joined = (lambda forms: code_cell(" / ".join(forms))) if holds == "codes" else " / ".join
    grid = Grid(
        tuple(varieties),
        tuple(cells),
        tuple(tuple(joined(column.get(variety, [])) for variety in varieties) for column in cells.values()),
        about={h: tuple(told.get(v, "") for v in varieties) for h, told in about.items() if any(told.values())},
    )
    if holds == "words":
        return with_chosen_preset(grid)
    return replace(grid, comparison=CODES if holds == "codes" else Comparison().with_preset("segmented"))


def _body(rows: Rows, header: int) -> list[int]:
    """LingPy parts its meanings with # lines, and keeps settings in @ lines."""
    return [at for at in range(header + 1, len(rows)) if extent(rows[at]) > 1 and rows[at][0][:1] not in ("#", "@")]


def long_columns(rows: Rows, header_row: int) -> tuple[int, int, int] | None:
    """The columns of variety, meaning and form, if this is a long list."""
    header = [plain(heading) for heading in rows[header_row]]
    varieties = [at for at, heading in enumerate(header) if says(heading, "variety")]
    forms = [header.index(name) for name in (*_SEGMENTS, *_FORMS) if name in header]
    items = [at for at, heading in enumerate(header) if says(heading, "item")]
    items.sort(key=lambda at: (header[at].endswith(" id"), not says(header[at], "corner")))
    if not (varieties and items) or len(header) > 40:
        return None
    body = [row for at in _body(rows, header_row) if len(row := rows[at]) >= extent(header)]
    forms = [at for at in forms if at != items[0]] or [
        at for at in range(3) if extent(header) == 3 and at not in (varieties[0], items[0])
    ]
    if not forms or len({row[varieties[0]] for row in body}) == len(body):
        return None
    if header[forms[0]] in _SEGMENTS and len(forms) > 1:
        plainer = next((at for at in forms if header[at] not in _SEGMENTS), forms[0])
        if any(row[plainer] and not row[forms[0]] for row in body):
            return varieties[0], items[0], plainer
    return varieties[0], items[0], forms[0]


def long_grid(source: Source, header_row: int, columns: tuple[int, int, int]) -> Grid:
    header, (variety, item, form) = source.rows[header_row], columns
    source.header_row, source.long_columns, source.headings = header_row, columns, header
    codes = next((at for at, heading in enumerate(header) if says(heading, "codes")), NONE)
    source.has_codes = codes != NONE
    source.holds = source.holds or "words"
    if source.holds == "codes" and source.has_codes:
        form = codes
    told: dict[int, dict[str, str]] = {at: {} for at, heading in enumerate(header) if role(heading)}
    entries, width = [], extent(header)
    for at in _body(source.rows, header_row):
        row = source.rows[at]
        if row == header:
            continue
        if len(row) < width or extent(row) > len(header):
            raise InputError(f"Row {at + 1} has {len(row)} fields, but the header has {width}. Give it one for each.")
        if not (row[variety] and row[item]):
            lacking = header[item] if row[variety] else header[variety]
            raise InputError(f"Row {at + 1} has nothing under “{lacking}”. Fill it in, or delete the row.")
        name = tidy_name(row[variety])
        # LingPy marks a loan with a minus, and an undecided word with 0.
        text = row[form].lstrip("-").removeprefix("0" * (row[form] == "0")) if form == codes else row[form]
        entries.append((name, tidy_name(row[item]), text))
        for column, values in told.items():
            values[name] = values.get(name) or row[column]
    used = (
        f"{what} from {header[at] or column_letter(at)}"
        for what, at in (("varieties", variety), ("items", item), ("cells", form))
    )
    source.notices.append(f"Read as a long list: {', '.join(used)}.")
    holds = "codes" if source.holds == "codes" else "segments" if plain(header[form]) in _SEGMENTS else "words"
    return pivot(entries, {header[at]: values for at, values in told.items()}, holds)
