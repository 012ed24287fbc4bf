"""A table with varieties down one side and items along the other: of words, cognate codes or numbers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from rapidfuzz.distance import Levenshtein

from dendrolect import limits
from dendrolect.grid import Comparison, Grid, numbers
from dendrolect.grid.about import role
from dendrolect.grid.model import Column, kept_apart, tidy_name
from dendrolect.messages import InputError, listing
from dendrolect.read.labels import capitalised, says
from dendrolect.read.layout import Table
from dendrolect.read.orientation import guess_orientation
from dendrolect.read.source import Source
from dendrolect.transcription.preset import IPA_LETTER, with_chosen_preset

CODES = Comparison(measure="categorical").with_preset("segmented")


def code_cell(text: str) -> str:
    """'1 or 2', '1&2' and '1.0, 2.0' are the alternatives 1 / 2."""
    codes = (re.sub(r"\.0$", "", code) for code in re.split(r"\s*(?:[,;&/]|\bor\b)\s*", text))
    return " / ".join(dict.fromkeys(code for code in codes if not numbers.is_gap(code)))


def _share_of_numbers(cells: Sequence[str]) -> float:
    given = [cell for cell in cells if not numbers.is_gap(cell)]
    return sum(map(numbers.is_number, given)) / max(len(given), 1)


def _holds_numbers(table: Table) -> bool:
    columns = [column for column, name in enumerate(table.across[:60]) if not role(name)]
    rows = [row for row, name in zip(table.cells[:60], table.down, strict=False) if not role(name)]
    return _share_of_numbers([row[column] for row in rows for column in columns]) > 0.6


def about_headings(columns: dict[str, Column], of_numbers: bool) -> list[str]:
    """'family' and 'long' are glosses too, so the heading alone does not decide."""
    headings, about = list(columns), []
    ordinary = [at for at, heading in enumerate(headings) if not role(heading)]
    for at, (heading, column) in enumerate(columns.items()):
        at_edge = not ordinary or not ordinary[0] < at < ordinary[-1]
        if role(heading) in ("latitude", "longitude"):
            spelt_out = heading.lower() not in ("long", "lat", "lon")
            is_about = sum(bool(re.search(r"\d", cell)) for cell in column) * 2 > sum(map(bool, column)) or (
                spelt_out and at_edge
            )
        elif role(heading) == "detail":
            dated = not of_numbers and all(re.search(r"\d", cell) for cell in column if cell)
            named = capitalised(column) and not all(map(capitalised, columns.values()))
            is_about = at_edge and (dated or named or heading.lower().endswith(" by"))
        elif role(heading):
            named = at_edge or of_numbers or capitalised(column) or _share_of_numbers(column) > 0.8
            is_about = named and not IPA_LETTER.search("".join(column))
        else:
            is_about = of_numbers and _share_of_numbers(column) == 0 and not all(map(numbers.is_gap, column))
        if is_about:
            about.append(heading)
    return about if ordinary else []


def variety_names(names: Sequence[str], places: Sequence[str]) -> list[str]:
    first: dict[str, str] = {}
    for name, place in zip(map(tidy_name, names), places, strict=True):
        if not name:
            raise InputError(f"The variety in {place} has no name. Give it one, or set it aside.")
        if name in first:
            raise InputError(
                f"The variety “{name}” stands in {first[name]} and again in {place}. Rename one of them; "
                "or, if each row holds one word, read it as a long list."
            )
        first[name] = place
    return list(first)


def _with_synonyms_joined(source: Source, table: Table) -> Table:
    """A few words with no heading, right after an item, are further forms for it."""
    extra = [
        at
        for at, name in enumerate(table.across)
        if at and not name and 4 * sum(bool(row[at]) for row in table.cells) <= 3 * len(table.cells)
    ]
    if not extra:
        return table
    places = listing(table.across_places[at] for at in extra)
    source.note(f"With no heading, and so read as further forms of the item before: {places}.")
    cells = [list(row) for row in table.cells]
    for row in cells:
        for at in reversed(extra):
            row[at - 1] = " / ".join(filter(None, (row[at - 1], row.pop(at))))
    kept = [at for at in range(len(table.across)) if at not in extra]
    across, across_places = ([line[at] for at in kept] for line in (table.across, table.across_places))
    codes = table.codes and [[row[at] for at in kept] for row in table.codes]
    return replace(table, across=across, across_places=across_places, cells=cells, codes=codes)


def _check_for_a_hidden_variety(source: Source, table: Table) -> None:
    """Glosses in a related language look the same as a list that has none, so only the user can tell."""
    if not table.corner or says(table.corner, "variety", "item", "name", "numbering"):
        return
    pairs = [(name, row[at]) for row in table.cells[:20] for at, name in enumerate(table.across[:50]) if row[at]]
    if len(pairs) > 2 and fmean(Levenshtein.normalized_distance(*pair) for pair in pairs) < 0.5:
        lacking = "header row" if source.varieties_in == "rows" else "column of names"
        source.warn(
            "the items' names look like the words themselves. "
            f"If “{table.corner}” is a variety, say that there is no {lacking}."
        )


def wide_grid(source: Source, table: Table) -> Grid:
    source.has_codes = table.codes is not None
    if source.holds is None:
        source.holds = "numbers" if _holds_numbers(table) else "words"
    if source.varieties_in is None:
        if source.holds == "numbers":
            source.varieties_in = "columns" if says(table.corner, "item") else "rows"
            source.note(f"Read as a table of numbers, with the varieties in {source.varieties_in}.", "holds")
        else:
            source.varieties_in, reason = guess_orientation(table)
            source.note(f"The varieties are in {source.varieties_in}, because {reason}.")
    if source.varieties_in == "columns":
        table = table.transposed()

    limits.check(len(table.down), limits.VARIETIES, "varieties", "Split the list, or check the orientation.")
    if source.holds == "words":
        table = _with_synonyms_joined(source, table)
        _check_for_a_hidden_variety(source, table)
    varieties = variety_names(table.down, table.down_places)
    given = [tidy_name(name) or place for name, place in zip(table.across, table.across_places, strict=True)]
    source.headings = kept_apart(given)
    if repeated := [new for new, old in zip(source.headings, given, strict=True) if new != old]:
        source.note(f"Repeated item names are kept apart: {listing(repeated, 5)}.")
    columns = dict(zip(source.headings, zip(*table.cells, strict=True), strict=True))
    if source.about is None:
        source.about = about_headings(columns, source.holds == "numbers")
    about = {heading: columns.pop(heading) for heading in source.about if heading in columns}
    if about:
        source.note(f"Kept with each variety, and not compared: {listing(about)}.")

    if source.holds == "codes":
        codes = dict(zip(source.headings, zip(*(table.codes or table.cells), strict=True), strict=True))
        cells = tuple(tuple(map(code_cell, codes[item])) for item in columns)
        return Grid(tuple(varieties), tuple(columns), cells, comparison=CODES, about=about)
    if source.holds == "numbers":
        items = list(columns)
        numbers.parse(columns.values(), lambda row, column: f"{table.down_places[row]}, under {items[column]}")
        comparison = Comparison(measure="euclidean")
        return Grid(tuple(varieties), tuple(items), tuple(columns.values()), "numbers", comparison, about)
    return with_chosen_preset(Grid(tuple(varieties), tuple(columns), tuple(columns.values()), about=about))
