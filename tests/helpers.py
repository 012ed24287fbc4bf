import csv
import io
import os
from pathlib import Path

import numpy as np
import pytest
import xlsxwriter

import dendrolect as dl
from dendrolect.distance import DistanceMatrix
from dendrolect.grid import Grid
from dendrolect.project.opening import open_source
from dendrolect.read.choices import Choices
from dendrolect.read.source import Source

REFERENCE = Path(__file__).parent / "reference"
FIXTURES = Path(__file__).parent / "fixtures"
KICHWA_TEXT = (REFERENCE / "kichwa.csv").read_text(encoding="utf-8")
KICHWA_ROWS = [line.split(",") for line in KICHWA_TEXT.splitlines()]
KICHWA_AT_6 = [
    ["Imbabura", "Calderón"],
    ["Salasaca", "Tena", "Napo", "Pastaza"],
    ["Chimborazo", "Cañar", "Loja", "Unificado"],
    ["Cuzco"],
]
LATIN = "ea semper claudit XX fenestram antequam XX cenat"
FRENCH = "elle toujours ferme la fenêtre avant de dîner"
SPANISH = "ella siempre cierra la ventana antes de cenar"
SURVEY = (
    "Village\tgroup\tlatitude\tlongitude\twater\tdog\n"
    "Tena\tEast\t-1.0\t-77.8\tjaku\taʎku\n"
    "Napo\tEast\t-0.5\t-77.0\tjaku\taʎu\n"
    "Cuzco\tSouth\t-13.5\t-72.0\tunu\talqu"
)
AWKWARD = ["=1+1", "<b>x</b>", "*proto", "O'odham (north), 2", 'a"b\\']


def require(present, reason):
    """Skip for what this machine lacks, but never in CI."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def grid_of(rows, names=None, **rest):
    rows = [row.split() if isinstance(row, str) else row for row in rows]
    names = names or [f"V{number}" for number in range(len(rows))]
    return Grid.from_rows(names, [f"i{number}" for number in range(len(rows[0]))], rows, **rest)


def between(a, b, preset="phonetic", measure=None):
    return dl.distances(grid_of([[a], [b]]), preset, measure).values[0, 1]


def matrix_of(values):
    return DistanceMatrix(tuple(f"V{number}" for number in range(len(values))), np.array(values, dtype=float))


def read(data, name="list.csv", **choices):
    return open_source(Source(name, data.encode() if isinstance(data, str) else data), Choices(**choices)).grid


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_xlsx(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def plain_edit_distance(a, b, cost=lambda x, y: x != y):
    """The textbook dynamic program. A gap is ''."""
    row = [0]
    for y in b:
        row.append(row[-1] + cost("", y))
    for x in a:
        above, row = row, [row[0] + cost(x, "")]
        for j, y in enumerate(b):
            row.append(min(above[j] + cost(x, y), above[j + 1] + cost(x, ""), row[j] + cost("", y)))
    return row[-1]
