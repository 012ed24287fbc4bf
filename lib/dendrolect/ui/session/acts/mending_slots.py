"""The acts that mend the slots of sentences. Each can be undone."""

from dendrolect.grid import edits, slots
from dendrolect.grid.edits import Renaming
from dendrolect.messages import counted
from dendrolect.ui.session.acts.performing import act
from dendrolect.ui.session.work import Work


@act
def move_word(work: Work, variety: str, heading: str, to: str) -> None:
    work.edit(slots.moved(work.grid, variety, heading, to))


@act
def swap_names(work: Work, heading: str, to: str) -> None:
    """Of two slots, whose words stay."""
    names = {heading: to, to: heading} if {heading, to} <= set(work.grid.items) else {}
    work.edit(edits.rename_items(work.grid, names), Renaming(headings=names))


@act
def join_words(work: Work, variety: str, heading: str, to: str | None = None) -> None:
    """Without `to`, the next word of the row comes into this slot."""
    grid = work.grid
    work.edit(slots.joined(grid, variety, heading, to) if to else slots.joined_with_next(grid, variety, heading))


@act
def part_words(work: Work, variety: str, heading: str) -> None:
    work.edit(slots.parted(work.grid, variety, heading))


@act
def keep_word(work: Work, variety: str, heading: str) -> None:
    work.edit(slots.settled(work.grid, variety, heading))


@act
def insert_slot(work: Work, heading: str | None = None) -> None:
    work.edit(slots.with_slot(work.grid, heading))


@act
def remove_slot(work: Work, heading: str) -> None:
    grid, words = slots.without_slot(work.grid, heading)
    work.edit(grid, remark=f"“{heading}” held {counted(words, 'word')}, now in the slots beside it." if words else "")
