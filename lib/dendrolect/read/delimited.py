"""CSV and its kin, from text to rows."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from dendrolect import limits
from dendrolect.messages import InputError
from dendrolect.read.sheet import Rows

SEPARATORS = "\t;,|"
# A spreadsheet would run such a cell, so it is written with an apostrophe before it.
FORMULA = re.compile(r"'*[=+\-@]")
_DECLARED = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)
_EMPHASIS = re.compile(r"(?<![\w\\*])(\*{1,3}|_{1,3}|`)([^\s*_`](?:.{0,200}?[^\s\\*_`])??)\1(?![\w*])")


def separator_of(text: str) -> str | None:
    """The one that cuts most lines into equally many fields. Commas and semicolons also part alternatives."""
    if declared := _DECLARED.match(text):
        return declared[1]
    lines = [line for line in islice(io.StringIO(text[:3_000_000], newline=None), 400) if line.strip()]
    lines = ([line for line in lines if not line.startswith("#")] or lines)[:40]
    bare = re.sub(r'(^|(?<=[\t;,| ]))"[^"\t]*(""[^"\t]*)*"', "x", "".join(lines), flags=re.MULTILINE).splitlines()
    # A title with a comma must not outweigh the tabs under it.
    if len(bare) > 2 and "\t" not in bare[0] and all("\t" in line for line in bare[1:]):
        bare = bare[1:]

    def score(separator: str) -> tuple[float, bool, int]:
        counts = Counter(count for line in bare if (count := line.count(separator)))
        width, agreeing = max(counts.items(), key=lambda entry: entry[::-1], default=(0, 0))
        return agreeing + counts.total(), separator == "\t", width

    best = max(SEPARATORS, key=score)
    # Decimal commas, in numbers that spaces part.
    if best == "," and re.search(r"\d,\d+%? +\d+,\d", joined := "\n".join(bare)) and not re.search(r"\D,|,\D", joined):
        return None
    return best if score(best)[0] else None


def _swallowing_row(rows: Rows, separator: str) -> int | None:
    """The number of the first row in which two stray quotation marks have taken whole cells for text."""
    for number, row in enumerate(rows, 1):
        if any(("\n" in cell or "\r" in cell) and cell.count(separator) >= max(len(row) - 2, 1) for cell in row):
            return number
    return None


def _with_ditto_signs(text: str, separator: str) -> str:
    """A quotation mark that was typed alone in a field opens no quotation."""
    between = re.escape(separator)
    end = rf"(?:{between}|[\r\n]|\Z)"
    field = (
        rf'(?<![^{between}\r\n])(?:(?<={between})("(?={end})(?![^"{between}]+"{end}))|"[^"]*+(?:""[^"]*+)*+"(?={end}))'
    )
    return re.sub(field, lambda match: "〃" if match[1] else match[0], text)


def is_rule(row: list[str]) -> bool:
    """The line under a header, in Markdown or plain text. Single pluses and minuses may be values."""
    cells = set(filter(None, row))
    return bool(re.fullmatch(r"[-–—─:=+]{3,}", "".join(row))) and (
        max(map(len, cells)) > 1 or (len(cells) == 1 and "+" not in cells)
    )


def _without_markdown(cell: str) -> str:
    """Bold and italics go. The star of a reconstructed form stays."""
    return _EMPHASIS.sub(r"\2", cell).replace("\\*", "*")


def split(text: str, separator: str) -> Rows:
    remedy = "Keep fewer varieties or items."
    limits.check(text.count(separator), limits.FIELDS, "fields in the file", remedy)
    limits.check(max(text.count("\n"), text.count("\r")), limits.LINES, "lines in the file", remedy)

    if f'{separator}"' in text:
        text = _with_ditto_signs(text, separator)

    def parse(strict: bool, quoted: bool = True) -> Rows:
        reader = csv.reader(
            io.StringIO(text, newline=""),
            delimiter=separator,
            skipinitialspace=True,
            strict=strict,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        )
        rows.clear()
        for row in reader:
            rows.append(list(map(str.strip, row)))
        return rows

    rows: Rows = []
    try:
        try:
            parse(strict=True)
        except csv.Error as error:
            if separator != "\t" and "expected after" not in str(error):
                raise
            # Between tabs, a lone " is the stress mark of an ASCII transcription.
            parse(strict=False, quoted=separator != "\t")
    except csv.Error as error:
        raise InputError(
            f"Row {len(rows) + 1} has a quotation mark that is never closed, or a cell far past the limit of "
            f"{limits.CELL_LENGTH:,} characters. Mend that row; the file may also have been cut short."
        ) from error
    if '"' in text and (swallowing := _swallowing_row(rows, separator)):
        if separator != "\t":
            raise InputError(
                f"In row {swallowing} a lone quotation mark runs on into the next rows. "
                "Delete it; for ditto, write the word out."
            )
        parse(strict=False, quoted=False)
    return _unescaped(rows, text, separator)


def _unescaped(rows: Rows, text: str, separator: str) -> Rows:
    """Without what Excel, Markdown or our own writer has added."""
    if _DECLARED.match(text):
        rows[0] = []
    if any(map(is_rule, rows[:40])):
        rows[:] = ([] if is_rule(row) else row for row in rows)
        if separator == "|":
            return [list(map(_without_markdown, row)) for row in rows]
    if separator != "\t" and re.search(r"'[=+\-@]", text):
        return [[cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell for cell in row] for row in rows]
    return rows
