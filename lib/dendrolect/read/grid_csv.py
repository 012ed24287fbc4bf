"""A downloaded grid whose first row is a comment that says how it is meant."""

from dataclasses import replace
from typing import Any

from dendrolect.grid import Comparison, Grid, Kind
from dendrolect.grid.judgements import Judgement, judgement_of
from dendrolect.grid.model import kept_apart, tidy_name
from dendrolect.messages import Notice
from dendrolect.read.sheet import Rows
from dendrolect.read.wide import variety_names

MARK, LOAN = "# Dendrolect grid", " (loan)"
_KINDS: dict[str, Kind] = {"words": "words", "numbers": "numbers", "distances": "distances"}


def _judgement(text: str) -> Judgement:
    codes = [code.strip() for code in text.removesuffix(LOAN).split(" & ")]
    return judgement_of(codes, text.endswith(LOAN))


def as_downloaded(sheet: Rows) -> Grid | None:
    """The grid under such a comment, with nothing guessed."""
    rows = [row for row in sheet if any(row)]
    if len(rows) < 2 or not rows[0][0].startswith(MARK):
        return None
    told = dict(part.split("=", 1) for part in rows[0][0].split() if "=" in part)
    header, body = rows[1], rows[2:]
    if told.get("holds") not in _KINDS or not told.get("about", "").isdigit() or {len(r) for r in body} - {len(header)}:
        return None
    names = variety_names([row[0] for row in body], [f"row {at + 3}" for at in range(len(body))])
    whole = Grid.from_rows(names, kept_apart(map(tidy_name, header[1:])), [row[1:] for row in body])
    items, judgements = len(whole.items) - int(told["about"]), dict[str, Any]()
    if "sets" in told:
        # A column of sets follows each item.
        for item, column in zip(whole.items[:items:2], whole.columns[1:items:2], strict=False):
            cells = {
                name: tuple(map(_judgement, cell.split(" / ")))
                for name, cell in zip(names, column, strict=True)
                if cell
            }
            judgements |= {item: cells} if cells else {}
        whole, items = whole.only(items=(*whole.items[:items:2], *whole.items[items:])), (items + 1) // 2
    grid = replace(
        whole,
        judgements=judgements,
        items=whole.items[:items],
        columns=whole.columns[:items],
        about=dict(zip(whole.items[items:], whole.columns[items:], strict=True)),
        kind=_KINDS[told["holds"]],
        comparison=Comparison(standardise="standardised" in told).with_preset(told.get("preset", "phonetic")),
        notices=(Notice("Read as the comment in its first row says."),),
    )
    return replace(grid, comparison=replace(grid.comparison, measure=told.get("measure", grid.comparison.measure)))
