"""Our own tables of words, which say how they are meant: the downloaded grid, and the appendix wordlist.csv."""

import re
from dataclasses import replace
from typing import Any

from dendrolect.grid import Comparison, Grid, Kind
from dendrolect.grid.judgements import Judgement, judgement_of
from dendrolect.grid.model import kept_apart, tidy_name
from dendrolect.messages import Notice
from dendrolect.read.sheet import Rows
from dendrolect.read.wide import variety_names
from dendrolect.transcription.judged import with_judgements_in_order

MARK, LOAN, HELD = "# Dendrolect grid", " (loan)", " (proposed)"
NO_LOANS = "Loans are left out."
_APPENDIX = re.compile(r"Note: .* Dendrolect read the words with the preset (\w+), for the measure ([\w-]+)\.")
_KINDS: dict[str, Kind] = {"words": "words", "numbers": "numbers", "distances": "distances"}


def _judgement(text: str) -> Judgement:
    codes = [code.strip() for code in text.removesuffix(LOAN).removesuffix(HELD).split("&")]
    found = judgement_of([] if codes[-1].endswith("?") else codes, text.endswith(LOAN))
    return found._replace(source="proposed") if HELD in text else found


def _appendix_as_grid(rows: Rows) -> Rows:
    """It has a row for each item, and a column of sets after each variety. Other rows stay as they are."""
    if len(rows) < 3 or not (told := _APPENDIX.fullmatch(rows[-1][0])):
        return rows
    header, body, names = rows[0], rows[1:-1], rows[0][1::2]
    if header[2::2] != [f"{name} set" for name in names] or {len(row) for row in body} != {len(header)}:
        return rows
    loans = " loans=no" if NO_LOANS in told[0] else ""
    return [
        [f"{MARK} holds=words about=0 sets=yes preset={told[1]} measure={told[2]}{loans}"],
        ["Variety", *(heading for row in body for heading in (row[0], f"{row[0]} (set)"))],
        *([name, *(cell for row in body for cell in row[2 * at + 1 : 2 * at + 3])] for at, name in enumerate(names)),
    ]


def as_downloaded(sheet: Rows) -> Grid | None:
    """The grid under such a comment, with nothing guessed."""
    rows = _appendix_as_grid([row for row in sheet if any(row)])
    if len(rows) < 2 or not rows[0][0].startswith(MARK):
        return None
    told = dict(part.split("=", 1) for part in rows[0][0].split() if "=" in part)
    header, body = rows[1], rows[2:]
    if told.get("holds") not in _KINDS or not told.get("about", "").isdigit() or {len(r) for r in body} - {len(header)}:
        return None
    names, namesakes = variety_names([row[0] for row in body], [f"row {at + 3}" for at in range(len(body))])
    headings = kept_apart(map(tidy_name, header[1:]))
    columns = list(zip(*body, strict=True))[1:] if body else [()] * len(headings)
    # Where there are sets, a column of them follows each item.
    end, step, judgements = len(headings) - int(told["about"]), 1 + ("sets" in told), dict[str, Any]()
    for item, column in zip(headings[:end:2], columns[1:end:2], strict=False) if "sets" in told else ():
        coded = ((name, cell) for name, cell in zip(names, column, strict=True) if cell)
        if cells := {name: tuple(map(_judgement, cell.split(" / "))) for name, cell in coded}:
            judgements[item] = cells
    grid = Grid(
        tuple(names),
        tuple(headings[:end:step]),
        tuple(columns[:end:step]),
        about=dict(zip(headings[end:], columns[end:], strict=True)),
        kind=_KINDS[told["holds"]],
        comparison=Comparison(standardise="standardised" in told).with_preset(told.get("preset", "phonetic")),
        notices=(
            Notice("Read as Dendrolect wrote it, with its preset and measure."),
            *namesakes,
            *[Notice(f"{NO_LOANS} The project file has them.", "warning")] * ("loans" in told),
        ),
    )
    grid = replace(grid, comparison=replace(grid.comparison, measure=told.get("measure", grid.comparison.measure)))
    return with_judgements_in_order(grid, judgements)
