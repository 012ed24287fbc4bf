"""The one owner of a visitor's state. It holds inputs only; what is computed from them is in the cache."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from secrets import token_hex
from typing import Any

import streamlit as st

from dendrolect.clustering import Cut
from dendrolect.grid import Grid
from dendrolect.messages import InputError
from dendrolect.project import Project
from dendrolect.project.examples import example
from dendrolect.transcription.preset import with_chosen_preset

_MOST_UNDONE = 100
# Each import holds a grid of its own, so the history is bounded in cells too.
_MOST_CELLS_KEPT = 4_000_000


@dataclass
class Session:
    project: Project
    past: list[Project] = field(default_factory=list)
    future: list[Project] = field(default_factory=list)
    # Examples and catalogue data that were opened, by their name in the address.
    shared: dict[str, Grid] = field(default_factory=dict)
    token: str = field(default_factory=token_hex)
    lock: Any = field(default_factory=threading.RLock)
    screen: str = ""
    # Counts the changes that the grid on screen does not know of, and each change of the cut.
    revision: int = 0
    turn: int = 0
    # Cells for the grid to show, as (variety, heading).
    sought: list[tuple[str, str | None]] = field(default_factory=list)
    # Shown until the next change, as (tone, text).
    message: tuple[str, str] | None = None
    last_digest: str = ""
    pinned: tuple[str, Cut] | None = None
    pair: tuple[str, str] | None = None
    cluster: int = 0
    reference: str = ""
    step: int = 1


_held: ContextVar[Session | None] = ContextVar("held", default=None)


@contextmanager
def held() -> Iterator[None]:
    """Make a change whole or not at all.

    Streamlit may stop a run wherever it touches the session state, and start the next run beside it.
    """
    current = session()
    with current.lock:
        before = _held.set(current)
        try:
            yield
        finally:
            _held.reset(before)


def session() -> Session:
    if pinned := _held.get():
        return pinned
    if "visit" not in st.session_state:
        kichwa = example("kichwa")
        st.session_state["visit"] = Session(kichwa, shared={"kichwa": kichwa.grid})
    current: Session = st.session_state["visit"]
    return current


def project() -> Project:
    return session().project


def grid() -> Grid:
    return session().project.grid


def say(text: str, tone: str = "error") -> None:
    session().message = tone, text


def show_cells(cells: list[tuple[str, str | None]]) -> None:
    session().sought = cells
    session().revision += 1


@held()
def adjust(**settings: Any) -> None:
    """Change the linkage, the cut or the clusters' names. These are no steps to undo."""
    session().project = replace(project(), **settings)
    session().turn += 1


@held()
def open_project(opened: Project) -> None:
    """Replace the work. It can be undone."""
    _remember()
    _become(opened)
    session().pinned, session().step = None, 1


@held()
def edit(change: Callable[[Grid], Grid], on_screen: bool = False) -> bool:
    """Change the grid, or say why not. An edit made `on_screen` is in the browser's grid already."""
    try:
        changed = change(grid())
    except InputError as error:
        say(str(error))
        session().revision += 1
        return False
    if changed.comparison.provisional:
        changed = with_chosen_preset(replace(changed, notices=()))
    if changed != grid():
        _remember()
        _become(replace(project(), grid=changed, cluster_names=_names_after(changed)), on_screen)
    return True


def leave_out(variety: str) -> None:
    edit(lambda grid: replace(grid, left_out_varieties=grid.left_out_varieties | {variety}))


def undo() -> None:
    _travel(session().past, session().future)


def redo() -> None:
    _travel(session().future, session().past)


@held()
def _travel(source: list[Project], target: list[Project]) -> None:
    if source:
        now, then = project(), source.pop()
        target.append(now)
        if now.grid.title == then.grid.title and now.grid.comparison == then.grid.comparison:
            # Undoing an edit leaves the cut and the names that were set since.
            then = replace(now, grid=then.grid, cluster_names={**then.cluster_names, **now.cluster_names})
        _become(then)


def _names_after(changed: Grid) -> dict[frozenset[str], str]:
    """A cluster keeps its name when a member is renamed."""
    old = grid().varieties
    renamed = dict(zip(old, changed.varieties, strict=False)) if len(changed.varieties) >= len(old) else {}
    return {frozenset(renamed.get(v, v) for v in members): name for members, name in project().cluster_names.items()}


def _remember() -> None:
    current = session()
    current.past = [*current.past[1 - _MOST_UNDONE :], current.project]
    current.future.clear()
    columns: dict[int, int] = {}
    for age, earlier in enumerate(reversed(current.past)):
        columns |= {id(column): len(column) for column in earlier.grid.columns}
        if age and sum(columns.values()) > _MOST_CELLS_KEPT:
            del current.past[:-age]
            break


def _become(changed: Project, on_screen: bool = False) -> None:
    current = session()
    current.project, current.message, current.sought = changed, None, []
    current.turn += 1
    current.revision += not on_screen
