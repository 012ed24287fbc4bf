"""Cognate sets and percentages as tables, and the sets as NEXUS characters."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from dendrolect.clustering import Tree
from dendrolect.cognates.sets import CognateSets, Entry
from dendrolect.export.taxa import taxon_names
from dendrolect.grid import Grid
from dendrolect.messages import in_letters, percent
from dendrolect.read.grid_csv import LOAN, NO_LOANS
from dendrolect.transcription.cells import CellReader

Table = list[list[str | float]]


def typed_form(read: CellReader, text: str, entry: Entry) -> str:
    """As it was typed, where the cell's text can be parted as its forms are."""
    typed, forms = [one for one in read.typed_alternatives(text) for _ in range(one[1])][entry.at]
    return typed if forms == 1 else "".join(entry.form)


def _forms(grid: Grid, sets: CognateSets) -> Iterator[tuple[str, str, str, str, Entry]]:
    """Each form's variety, item, text and sets."""
    readers = [CellReader(grid.comparison, variety) for variety in sets.words.varieties]
    for name, item in zip(sets.words.items, sets.items, strict=True):
        for at, entry in enumerate(item.entries):
            form = typed_form(readers[entry.row], item.words.typed[entry.row], entry)
            yield sets.words.varieties[entry.row], name, form, item.letters(at), entry


def form_table(grid: Grid, sets: CognateSets) -> list[list[str]]:
    return [
        ["variety", "item", "form", "set", "source"],
        *([*cells, entry.source] for *cells, entry in _forms(grid, sets)),
    ]


def appendix(grid: Grid, sets: CognateSets, tree: Tree) -> Table:
    """A row for each item, and for each variety in tree order its forms and their sets. read/grid_csv.py reads it."""
    cells = defaultdict(list)
    for variety, item, form, letters, entry in _forms(grid, sets):
        marks = "?" * (entry.source == "proposed") + LOAN * entry.judgement.is_loan
        cells[item, variety].append((form, letters.replace(", ", "&") + marks))
    names, how = [tree.labels[row] for row in tree.leaf_order], grid.comparison
    rows: Table = [["Meaning", *(heading for name in names for heading in (name, f"{name} set"))]]
    for item in sets.words.items:
        rows.append([item, *(" / ".join(one[part] for one in cells[item, name]) for name in names for part in (0, 1))])
    read = f"Dendrolect read the words with the preset {how.preset}, for the measure {how.measure}."
    read = f"{NO_LOANS} {read}" if how.without_loans else read
    return [*rows, [], [f"Note: {sets.account} A ? marks a form whose set is proposed. {read}"]]


def similarity_triangle(tree: Tree) -> Table:
    """Whole percentages in tree order, with the names on the diagonal; under them, the numbers of items compared."""
    distances, order = tree.distances, tree.leaf_order.tolist()
    assert distances.scale

    def triangle(title: str, values: list[list]) -> Table:
        rows = ([*(values[a][b] for b in order[:at]), tree.labels[a]] for at, a in enumerate(order))
        return [[title], *rows, []]

    shares = [[percent(value, distances.scale) for value in row] for row in distances.values.tolist()]
    table = triangle("Percentage of items alike", shares)
    if distances.words:
        table += triangle("Number of items compared", distances.words.shared.tolist())
    return [*table, [distances.basis]] if distances.basis else table[:-1]


def write_characters(sets: CognateSets) -> str:
    """A binary character for each set; ? where a variety lacks the item."""
    varieties, blocks, labels, charsets = taxon_names(sets.words.varieties), [], list[str](), []
    for name, item in zip(taxon_names(sets.words.items), sets.items, strict=True):
        block = np.where(item.words.recorded[:, None], "0", "?").repeat(len(item.members), axis=1)
        for entry, own in zip(item.entries, item.sets, strict=True):
            block[entry.row, list(own)] = "1"
        blocks.append(block)
        charsets.append(f"CHARSET item_{name} = {len(labels) + 1}-{len(labels) + len(item.members)};")
        labels += [f"{name}_{in_letters(number)}" for number in range(len(item.members))]
    rows = (f"{name} {''.join(row)}" for name, row in zip(varieties, np.hstack(blocks).tolist(), strict=True))
    head = ["BEGIN DATA;", f"DIMENSIONS NTAX={len(varieties)} NCHAR={len(labels)};"]
    head += ['FORMAT DATATYPE=STANDARD SYMBOLS="01" MISSING=?;', "CHARSTATELABELS"]
    head += [",\n".join(f"{at} {label}" for at, label in enumerate(labels, 1)), ";", "MATRIX"]
    return "\n".join(
        ["#NEXUS", f"[{sets.account}]", "", *head, *rows, ";", "END;", "", "BEGIN SETS;", *charsets, "END;", ""]
    )
