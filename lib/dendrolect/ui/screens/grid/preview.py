"""The sheet under import, with each row and column tinted by its role. web/preview.js draws it."""

from typing import Any

from dendrolect.messages import InputError
from dendrolect.read.choices import Question, Role
from dendrolect.read.layout import WORDS, Layout
from dendrolect.read.sheet import Axis, Place, Sheet, cell_at, extent
from dendrolect.ui import components
from dendrolect.ui.session import state

_ROLES: dict[Role, str] = {
    "names": "Names",
    "glosses": "Glosses",
    "words": "Words",
    "codes": "Cognate codes",
    "about": "About the variety",
    "aside": "Set aside",
}
_MOST_CELLS = 6_000


def _shown(axis: Axis, count: int, most: int, wanted: list[Place]) -> list[int]:
    """Of a long sheet: its beginning and end, and the lines that hold no words, each with its neighbours."""
    if count <= most:
        return list(range(count))
    odd = [at for place in wanted if place.axis == axis for at in (place.at - 1, place.at, place.at + 1)]
    return sorted({*range(most // 2), *range(count - 4, count), *(at for at in odd[: most // 2] if 0 <= at < count)})


def _offered(layout: Layout | None) -> dict[Axis, tuple[Role, ...]]:
    """The roles that a row, or a column, can have in this shape."""
    some: dict[str, dict[Axis, tuple[Role, ...]]] = {
        "long": {"row": ("glosses", "words", "aside")},
        "sentences": {"row": ("glosses", "words", "aside"), "column": ("names", "words", "about", "aside")},
        "matrix": {"row": ("names", "words", "aside"), "column": ("names", "words", "about", "aside")},
    }
    return {"row": tuple(_ROLES), "column": tuple(_ROLES), **some.get(layout.shape if layout else "", {})}


def show(sheet: Sheet, layout: Layout | None, error: InputError | None, act: dict[str, Any]) -> None:
    verdicts = layout.verdicts if layout else {}
    marked = list(error.places) if isinstance(error, Question) else []
    wanted = [*marked, *(place for place, verdict in verdicts.items() if verdict.role != "codes")]
    columns = _shown("column", max(map(extent, sheet.rows), default=0), 60, wanted)
    height = next((len(sheet.rows) - back for back, row in enumerate(reversed(sheet.rows)) if any(row)), 0)
    rows = _shown("row", height, _MOST_CELLS // max(len(columns), 30), wanted)

    def line(place: Place) -> dict[str, Any]:
        role, reason = verdicts.get(place, WORDS)
        if layout and layout.shape == "long" and place == ("row", layout.header_row):
            role, reason = "glosses", "headings"
        return {"at": place.at, "label": place.label, "role": role, "reason": reason, "marked": place in marked}

    data = {
        "act": {**act, "work": state.work().key},
        "roles": _ROLES | ({"words": layout.holds.capitalize()} if layout and layout.holds != "codes" else {}),
        "offered": _offered(layout),
        "isLong": bool(layout and layout.shape == "long"),
        "rows": [line(Place("row", at)) for at in rows],
        "columns": [line(Place("column", at)) for at in columns],
        "cells": [[cell_at(sheet.rows[row], column)[:60] for column in columns] for row in rows],
    }
    components.mount("preview", data, key="preview")
