"""Numbers as people type them: with a decimal point or comma, and perhaps grouped in thousands."""

import re
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from dendrolect.messages import InputError

_GAP = re.compile(r"|na|n/a|n\.a\.|nan|[-–—?#*.]+", re.IGNORECASE)


def _grammar(decimal: str, group: str) -> re.Pattern[str]:
    whole = rf"(\d+|[1-9]\d{{0,2}}([{group}\s']\d{{3}})+)"
    return re.compile(rf"[-+−]?({whole}([{decimal}]\d*)?|[{decimal}]\d+)(e[-+]?\d{{1,3}})?( ?%)?", re.IGNORECASE)


_POINT, _COMMA = _grammar(".", ","), _grammar(",", ".")
_AS_POINT = str.maketrans({"−": "-", ",": None, "'": None, "%": None})
_AS_COMMA = str.maketrans({"−": "-", ",": ".", ".": None, "'": None, "%": None})


def is_number(text: str) -> bool:
    return bool(_POINT.fullmatch(text) or _COMMA.fullmatch(text))


def is_gap(text: str) -> bool:
    return bool(_GAP.fullmatch(text))


def parse(columns: Iterable[Iterable[str]], place: Callable[[int, int], str]) -> NDArray[np.float64]:
    """The table by row, with NaN for gaps. `place` names a row and column in messages.

    1,234 is read the way the table's other numbers are written, and refused if they do not tell.
    """
    cells = [[cell.strip() for cell in column] for column in columns]
    texts = dict.fromkeys(cell for column in cells for cell in column)
    readings = {text: (bool(_POINT.fullmatch(text)), bool(_COMMA.fullmatch(text))) for text in texts}
    points, commas = ((True, False) in readings.values()), ((False, True) in readings.values())

    def refuse(text: str, complaint: str) -> InputError:
        column = next(at for at, column in enumerate(cells) if text in column)
        return InputError(f"“{text}” ({place(cells[column].index(text), column)}) {complaint}")

    values = {}
    for text, (point, comma) in readings.items():
        if not (point or comma):
            if not is_gap(text):
                raise refuse(text, "is not a number. Correct it, or empty the cell.")
            values[text] = np.nan
            continue
        if point and comma:
            if points == commas and ("," in text or (points and "." in text)):
                raise refuse(text, "may hold a decimal mark or a thousands mark. Write it with a decimal point.")
            point = not commas
        values[text] = float("".join(text.translate(_AS_POINT if point else _AS_COMMA).split()))
        if abs(values[text]) > 1e100:
            raise refuse(text, "is too large to compute with. Use a larger unit.")
    return np.array([[values[cell] for cell in column] for column in cells], dtype=float).T
