"""Rows as a CSV file that Excel opens safely."""

import codecs
import io
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from dendrolect.grid.numbers import is_number
from dendrolect.read.delimited import FORMULA


def write_csv(rows: Iterable[Sequence[str | float]], typed_numbers: bool = False) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that Excel would run as a formula gets an apostrophe.

    With `typed_numbers`, text such as -78.1 stands for a number and gets none.
    """

    # An atlas repeats its words, and its distances too.
    @lru_cache(maxsize=100_000)
    def field(cell: str | float) -> str:
        if not isinstance(cell, str):
            return repr(float(cell) + 0.0).removesuffix(".0")
        cell = "'" + cell if FORMULA.match(cell.lstrip()) and not (typed_numbers and is_number(cell)) else cell
        # Quoted for any usual separator, since Excel in much of Europe splits at semicolons.
        return '"' + cell.replace('"', '""') + '"' if re.search(r'[\t;,|"\r\n]', cell) else cell

    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)
    file.writelines(f"{','.join(map(field, row))}\r\n".encode() for row in rows)
    return file.getvalue()
