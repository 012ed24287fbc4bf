"""The acts that change only what is looked at."""

from dendrolect.ui.session.acts.performing import act
from dendrolect.ui.session.work import Work


@act
def look(work: Work, name: str, value: str) -> None:
    """`name` is a field of the view."""
    work.view.take_text(name, value, work.grid)


@act
def pair(work: Work, members: tuple[str, str]) -> None:
    work.view.choose_pair(*members)


@act
def dismiss(work: Work) -> None:
    work.remark = None


@act
def select(work: Work, value: str, fork_with: str = "") -> None:
    """The cluster of this variety, or the fork where it meets another."""
    work.view.selected, work.view.fork_with = value, fork_with
