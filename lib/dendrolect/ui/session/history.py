"""The edits that can be undone and redone."""

from dataclasses import dataclass, field
from typing import NamedTuple

from dendrolect.grid import Grid
from dendrolect.grid.edits import Renaming

_MOST_UNDONE = 100
# A new row makes every column anew, so the history is bounded in cells too.
_MOST_CELLS_KEPT = 4_000_000


class Revision(NamedTuple):
    """A grid to go to, and the names that change on the way. Edits are numbered as they are made."""

    grid: Grid
    renaming: Renaming
    number: int


@dataclass
class History:
    past: list[Revision] = field(default_factory=list)
    future: list[Revision] = field(default_factory=list)
    edits: int = 0

    def add(self, before: Grid, renaming: Renaming) -> None:
        self.edits += 1
        self.past = [*self.past[1 - _MOST_UNDONE :], Revision(before, renaming.undone(), self.edits)]
        self.future.clear()
        columns: dict[int, int] = {}
        for age, step in enumerate(reversed(self.past)):
            columns |= {id(column): len(column) for column in step.grid.columns}
            if age and sum(columns.values()) > _MOST_CELLS_KEPT:
                del self.past[:-age]
                break

    def edits_since(self, number: int) -> int:
        """How many undos it takes to undo the edit of this number."""
        return sum(step.number >= number for step in self.past)

    def take(self, is_undo: bool, now: Grid) -> Revision | None:
        source, target = (self.past, self.future) if is_undo else (self.future, self.past)
        if not source:
            return None
        step = source.pop()
        target.append(Revision(now, step.renaming.undone(), step.number))
        return step
