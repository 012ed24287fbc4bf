"""Distance matrices in the formats of Gabmap, PHYLIP and NEXUS."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product

from dendrolect import limits
from dendrolect.grid import Grid
from dendrolect.grid.numbers import is_gap, is_number
from dendrolect.messages import InputError, Notice
from dendrolect.read.matrix import matrix_grid
from dendrolect.read.sheet import Rows

# For row `at` of `n`, the columns that it has.
Shape = Callable[[int, int], range]
_SHAPES: dict[tuple[str, bool], Shape] = {
    ("both", True): lambda at, n: range(n),
    ("lower", True): lambda at, n: range(at + 1),
    ("lower", False): lambda at, n: range(at),
    ("upper", True): lambda at, n: range(at, n),
    ("upper", False): lambda at, n: range(at + 1, n),
}
_NEXUS_TOKEN = re.compile(r"\[[^\]]*\]|('(?:[^']|'')*'|[;=]|[^\s;=\[]+)")


def _grid(names: list[str], rows: Rows, shape: Shape, form: str) -> Grid:
    n = len(names)
    square = [[""] * shape(at, n).start + row + [""] * (n - shape(at, n).stop) for at, row in enumerate(rows)]
    grid = matrix_grid(names, square)
    return replace(grid, notices=(Notice(f"Read as a ready distance matrix, in {form}'s form."), *grid.notices))


def counted_matrix(text: str) -> Grid | None:
    """A count and then, as Gabmap writes it, a name or value per line, or, as PHYLIP does, a row for each name."""
    start = re.match(r"(?:\s|#.*)*+(\d{1,9})[ \t]*[\r\n]", text)
    if not start or (n := int(start[1])) < 2:
        return None
    limits.check(text.count("\n"), limits.CELLS, "lines in the file", "Keep fewer varieties.")
    lines = [line for line in text[start.end() :].splitlines() if line.strip() and line[0] != "#"]
    if len(lines) < 2 or re.search(r"\t\S*[^\W\d_eNA]", lines[-1]):
        return None
    limits.check_shape(n, n)
    expected = n + n * (n - 1) // 2
    if len(lines) == expected and all(len(line.split()) == 1 for line in lines[n:]):
        values = map(str.strip, lines[n:])
        rows = [[next(values) for _ in range(at)] for at in range(n)]
        return _grid(lines[:n], rows, _SHAPES["lower", False], "Gabmap")
    for split, (kind, shape) in product((_name_then_numbers, _ten_letter_name), _SHAPES.items()):
        if (found := _phylip(lines, n, shape, split)) and _has_its_diagonal(found[1], *kind):
            return _grid(*found, shape, "PHYLIP")
    if not _is_value(lines[-1].split()[-1]):
        return None
    raise InputError(
        f"A matrix of {n} varieties needs {expected:,} lines in Gabmap's form, or {n} names with their distances in "
        f"PHYLIP's. These {len(lines):,} lines are neither. The file may have been cut short: save it again."
    )


def _has_its_diagonal(rows: Rows, triangle: str, has_diagonal: bool) -> bool:
    """A triangle's diagonal is 0."""
    ends = (row[-1 if triangle == "lower" else 0] for row in rows)
    return triangle == "both" or not has_diagonal or not re.search("[1-9]", "".join(ends))


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_gap(cell)


def _name_then_numbers(line: str) -> tuple[str, list[str]]:
    """As most programs write it now: a name of any length, up to a tab, two spaces or the first number."""
    name = re.match(r"\s*(.+?)(?=\t|  |\s*$)", line) if re.match(r"\s*\S+( \S+)?(\t|  )", line) else None
    if not name or (all(map(_is_value, name[1].split()[1:])) and "." in name[1].split()[-1] and " " in name[1]):
        name = re.match(r"\s*(.+?)(?=\s+[-+]?\.?\d\S*(\s|$)|\s*$)", line)
    return (name[1], line[name.end() :].split()) if name else ("", [])


def _ten_letter_name(line: str) -> tuple[str, list[str]]:
    return line[:10].strip(), line[10:].split()


def _phylip(lines: list[str], n: int, shape: Shape, split: Callable) -> tuple[list[str], Rows] | None:
    """The names and rows, if the lines are just these. A row may go on over further lines."""
    names, rows, rest = [], [], iter(lines)
    for at in range(n):
        name, row = split(next(rest, ""))
        while len(row) < len(shape(at, n)) and (more := next(rest, "").split()):
            row += more
        if not name or len(row) != len(shape(at, n)) or not all(map(_is_value, row[:9] + row[-9:])):
            return None
        names.append(name)
        rows.append(row)
    return None if next(rest, None) else (names, rows)


def _commands(text: str) -> Iterator[tuple[str, str, list[str]]]:
    """Each command's block, its name and its words."""
    block, words = "", list[str]()
    for token in filter(None, _NEXUS_TOKEN.findall(text.lstrip()[len("#NEXUS") :])):
        if token != ";":
            words += [] if token == "=" else [token]
        elif words:
            block = words[-1].lower() if words[0].lower() == "begin" else block
            yield block, words[0].lower(), words[1:]
            words = []


def _taxon(word: str) -> str:
    return word[1:-1].replace("''", "'") if word.startswith("'") else word.replace("_", " ")


def nexus_matrix(text: str) -> Grid:
    limits.check(text.count(" "), limits.FIELDS, "values in the file", "Keep fewer varieties.")
    commands = {(block, name): words for block, name, words in _commands(text)}
    if ("distances", "matrix") not in commands:
        raise InputError(
            "This NEXUS file has no whole DISTANCES block, and its characters and trees are not read. "
            "Import the word list, or a matrix of distances."
        )
    told = " ".join(commands.get(("distances", "format"), ())).lower()
    triangle = next((kind for kind in ("both", "upper") if kind in told), "lower")
    has_diagonal, has_labels = (not re.search(f"\\bno{part}|{part} no\\b", told) for part in ("diagonal", "labels"))
    is_interleaved = re.search(r"(?<!no)interleave(?! no\b)", told)
    counts = re.findall(
        r"ntax (\d{1,9})", " ".join(w for key, ws in commands.items() if "dimensions" in key for w in ws).lower()
    )
    names = next((words for (_, name), words in commands.items() if name == "taxlabels"), [])
    n, shape = int(counts[-1]) if counts else len(names), _SHAPES[triangle, has_diagonal or triangle == "both"]
    limits.check_shape(n, n)
    words, rows, labels, at = commands["distances", "matrix"], [], [], 0
    if is_interleaved or len(words) != sum(len(shape(row, n)) + has_labels for row in range(n)):
        raise InputError(
            f"This NEXUS matrix is interleaved, or has not {n} whole rows. Save it again, not interleaved."
        )
    for row in range(n):
        labels.append(words[at] if has_labels else names[row] if row < len(names) else str(row + 1))
        rows.append(words[at + has_labels : (at := at + has_labels + len(shape(row, n)))])
    return _grid(list(map(_taxon, labels)), rows, shape, "NEXUS")
