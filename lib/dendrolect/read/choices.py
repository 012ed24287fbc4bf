"""What the user says about a file, and the question that is put to them where the file leaves a doubt."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from dendrolect.messages import InputError, check_choice
from dendrolect.read.sheet import Place, column_number

Holds = Literal["words", "codes", "numbers", "distances", "similarities", "sentences", "long"]
Role = Literal["names", "glosses", "words", "codes", "about", "aside"]
# Rows and columns, each as "row 3" or 3, as "column C" or "C", or by its heading.
Lines = Sequence[str | int]
# The choice that gives lines each of these roles.
LISTS: dict[Role, str] = {"aside": "set_aside", "about": "about", "words": "words", "codes": "codes"}
LABEL_CHOICE = {"row": "header_row", "column": "name_column"}


@dataclass(frozen=True)
class Choices:
    """The arguments of `dl.read`. What is None or empty is guessed."""

    encoding: str | None = None
    sheet: str | None = None
    holds: str | None = None
    varieties_in: str | None = None
    # These count from 1, and 0 says that there is none.
    header_row: int | None = None
    name_column: int | None = None
    # In a long list: the columns of the variety, the meaning and the form. Here a number is a column's.
    long_columns: Lines = ()
    set_aside: Lines = ()
    about: Lines = ()
    words: Lines = ()
    codes: Lines = ()

    def __post_init__(self) -> None:
        for name in ("long_columns", *LISTS.values()):
            lines = getattr(self, name) or ()
            object.__setattr__(self, name, (lines,) if isinstance(lines, str | int) else tuple(lines))
        if self.varieties_in is not None:
            check_choice(self.varieties_in, ("rows", "columns"), "orientation")
        if self.holds is not None:
            check_choice(self.holds, get_args(Holds), "kind of cell")
        if len(self.long_columns) not in (0, 3):
            raise InputError("A long list needs three columns. Name those of the variety, the meaning and the form.")
        if min(self.header_row or 0, self.name_column or 0) < 0:
            raise InputError("Rows and columns count from 1. Give 0 to say that there is none.")

    def changed(self, changes: Mapping[str, Any]) -> "Choices":
        """Lines join those that have their role already, and give up any other. Those under `guessed` lose theirs."""
        moved = {line for name in (*LISTS.values(), "guessed") for line in changes.get(name, ())}
        lists = {
            name: (*(line for line in getattr(self, name) if line not in moved), *changes.get(name, ()))
            for name in LISTS.values()
        }
        changed: dict[str, Any] = {**changes, **lists}
        changed.pop("guessed", None)
        return replace(self, **changed)

    @property
    def roles(self) -> dict[Place, Role]:
        """Of the lines that are named by their row or column."""
        named = ((place_named(line), role) for role, name in LISTS.items() for line in getattr(self, name))
        return {place: role for place, role in named if place}


def place_named(line: str | int, bare: bool = False) -> Place | None:
    """'row 3' or 'column C'; and if `bare`, also 3 or 'C', which else may be headings."""
    word = "?" if bare or isinstance(line, int) else ""
    match = re.fullmatch(rf"(?:row ){word}([1-9]\d*)|(?:column ){word}([a-z]{{1,3}})", str(line).strip(), re.IGNORECASE)
    return match and (Place("row", int(match[1]) - 1) if match[1] else Place("column", column_number(match[2])))


class Question(InputError):
    """A doubt that only the user can settle. Each answer is a few words, and the choices that it stands for.

    `places` are the lines that it is about. One about the whole table has none.
    """

    def __init__(self, text: str, answers: Mapping[str, Mapping[str, Any]], places: Sequence[Place] = ()) -> None:
        self.text, self.answers, self.places = text, answers, places
        ways = (f"\n- {answer}: {_as_typed(changes)}" for answer, changes in answers.items())
        super().__init__(text + "".join(ways))


def joined_changes(first: Mapping[str, Any], second: Mapping[str, Any]) -> dict[str, Any]:
    """Two answers as one."""
    return {**first, **second} | {
        name: first[name] + second[name] for name in LISTS.values() if name in first and name in second
    }


def _as_typed(changes: Mapping[str, Any]) -> str:
    """In Python, and on the command line."""
    arguments = ", ".join(f"{name}={value!r}".replace("'", '"') for name, value in changes.items())
    options = []
    for name, value in changes.items():
        text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
        options.append(f"--{name.replace('_', '-')} " + (f'"{text}"' if " " in text else text))
    return f"{arguments}, or {' '.join(options)}"
