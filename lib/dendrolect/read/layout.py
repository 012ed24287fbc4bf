"""What each row and column of a sheet is. guess/ makes a layout, and `apply` in reader.py makes a grid of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from dendrolect.messages import Notice, listing
from dendrolect.read.choices import LABEL_CHOICE, LISTS, Choices, Question, Role
from dendrolect.read.sheet import Axis, Place, Rows


class Verdict(NamedTuple):
    role: Role
    # What the line holds, as in "set aside as numbering".
    reason: str = ""


WORDS = Verdict("words")
# In a long list, the roles of the columns of the variety, the meaning and the form.
LONG_ROLES: tuple[Role, ...] = ("names", "glosses", "words")


class Part(NamedTuple):
    """A variety, an item or a fact about the varieties: the line that holds it, and any that hold further forms."""

    name: str
    lines: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Layout:
    shape: Literal["wide", "long", "matrix", "sentences"]
    holds: str
    # The cells that the parts refer to: the sheet's own, with any later block set beside the first.
    rows: Rows = field(repr=False)
    # Any line that is not here holds words.
    verdicts: Mapping[Place, Verdict] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()
    # While there is one, there is no result.
    question: Question | None = None
    header_row: int | None = None
    name_column: int | None = None
    varieties_in: str = "rows"
    varieties: tuple[Part, ...] = ()
    items: tuple[Part, ...] = ()
    about: tuple[Part, ...] = ()
    # Lines of words that the user has set aside. A ditto mark may still repeat them.
    spared: tuple[Place, ...] = ()
    # The lines, set aside or not, that hold further forms for the one before.
    further: frozenset[Place] = frozenset()
    # For a line of words, that of their cognate codes.
    codes: Mapping[Place, int] = field(default_factory=dict)
    # Whether each form has its code before it, as survey reports print them.
    has_codes_in_cells: bool = False
    # In a long list: the columns of the variety, the meaning and the form, and those whose text tells namesakes apart.
    long_columns: tuple[int, ...] = ()
    qualifiers: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())
    # Those of the first two in which an empty cell means the one above, and the column that marks loans.
    written_once: tuple[int, ...] = ()
    loans: int | None = None

    def role(self, place: Place) -> Role:
        return self.verdicts.get(place, WORDS).role

    @property
    def axes(self) -> tuple[Axis, Axis]:
        """What a variety is, and what an item is."""
        return ("row", "column") if self.varieties_in == "rows" else ("column", "row")

    def set_aside(self) -> list[Notice]:
        labels: dict[tuple[str, Axis], list[str]] = {}
        for place, (role, reason) in sorted(self.verdicts.items()):
            if reason and role == "aside":
                labels.setdefault((reason, place.axis), []).append(place.label)
        return [
            Notice(f"Set aside as {reason}: {axis}{'s' if len(lines) > 1 else ''} {listing(lines, 5)}.")
            for (reason, axis), lines in labels.items()
        ]


class Proposal(NamedTuple):
    """A shape that the sheet may have."""

    layout: Layout
    is_sure: bool
    # How the user can say that it has this shape.
    answers: Mapping[str, Mapping[str, Any]]


def giving_role(layout: Layout | None, choices: Choices, place: Place, role: Role) -> dict[str, Any]:
    """The changes to the choices that give this line that role."""
    changes: dict[str, Any] = {}
    if getattr(choices, LABEL_CHOICE[place.axis]) == place.at + 1:
        changes[LABEL_CHOICE[place.axis]] = None
    if layout and layout.shape == "long" and place.axis == "column" and role in LONG_ROLES:
        columns, slot = list(layout.long_columns), LONG_ROLES.index(role)
        if place.at in columns:
            columns[columns.index(place.at)] = columns[slot]
        columns[slot] = place.at
        return {"long_columns": [str(Place("column", at)) for at in columns], "guessed": [str(place)]}
    if role in ("names", "glosses"):
        changes = {LABEL_CHOICE[place.axis]: place.at + 1, "guessed": [str(place)]}
        way = "rows" if (place.axis == "column") == (role == "names") else "columns"
        return changes if layout and layout.shape == "long" and place.axis == "row" else changes | {"varieties_in": way}
    if layout and layout.shape == "long" and place.axis == "column" and place.at in layout.long_columns:
        changes["long_columns"] = ()
    return changes | {LISTS[role]: [str(place)]}
