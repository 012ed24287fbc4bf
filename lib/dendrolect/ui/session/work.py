"""One piece of work while it is open: its project, its history, and what the screens show of it."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from dendrolect.analysis import Analysis
from dendrolect.cache import Cache
from dendrolect.clustering import Cut
from dendrolect.distance import with_settings
from dendrolect.grid import Grid
from dendrolect.messages import InputError
from dendrolect.project import Project, Run
from dendrolect.transcription.preset import with_chosen_preset

# All visitors share it.
CACHE = Cache()
_MOST_UNDONE = 100
# A new row makes every column anew, so the history is bounded in cells too.
_MOST_CELLS_KEPT = 4_000_000


@dataclass
class View:
    """What the user is looking at. None of it is saved."""

    # Cells for the grid to show, as (variety, heading), and how often that was asked.
    sought: list[tuple[str, str | None]] = field(default_factory=list)
    times_sought: int = 0
    pinned: tuple[str, Cut] | None = None
    pair: tuple[str, str] | None = None
    cluster: int = 0
    reference: str = ""
    step: int = 1
    # The method of a run that is to start, and the runs whose rebuilding was stopped.
    starting: str = ""
    stopped: set[Run] = field(default_factory=set)


@dataclass
class Message:
    """It stays until the next change or screen, but at least long enough to be read by someone who types on."""

    text: str
    tone: str = "error"
    drawn_at: float | None = None


@dataclass(eq=False)
class Work:
    """A callback holds the work that it was drawn for, and so cannot change any other."""

    # New at each opening, so that nothing left over from an earlier one is taken for this.
    key: str
    project: Project
    # For an example or catalogue data set: its name in the address, and its grid as anyone would get it.
    original: tuple[str, Grid] | None = None
    # Whether the browser is to keep it. An example is kept only once it is edited.
    kept: bool = True
    changes: int = 0
    past: list[Grid] = field(default_factory=list)
    future: list[Grid] = field(default_factory=list)
    view: View = field(default_factory=View)
    message: Message | None = None
    # The digest of the last grid whose distances were computed.
    last_digest: str = ""
    # Streamlit may start a run beside one that it has not yet stopped.
    lock: Any = field(default_factory=threading.RLock)

    @property
    def grid(self) -> Grid:
        return self.project.grid

    @property
    def analysis(self) -> Analysis:
        return Analysis(self.project, CACHE, earlier=self.last_digest)

    @property
    def shared_name(self) -> str | None:
        """Its name in the address, for as long as anyone else would get the same data under it."""
        if not self.original or self.original[1].kind != self.grid.kind:
            return None
        name, original = self.original
        return name if self.grid == with_settings(original, None, self.grid.comparison.measure) else None

    def say(self, text: str, tone: str = "error") -> None:
        self.message = Message(text, tone)

    def drop_message(self, after_seconds: float = 0) -> None:
        if self.message and self.message.drawn_at and time.monotonic() - self.message.drawn_at >= after_seconds:
            self.message = None

    @contextmanager
    def changing(self) -> Iterator[None]:
        """One change at a time. A refusal becomes the message."""
        with self.lock:
            try:
                yield
            except InputError as error:
                self.say(str(error))

    def adjust(self, **settings: Any) -> None:
        """Change what is not the grid, such as the cut. These are no steps to undo."""
        with self.changing():
            self._become(replace(self.project, **settings))

    def set_linkage(self, linkage: str) -> None:
        with self.changing():
            if linkage != self.project.linkage:
                self.adjust(linkage=linkage, cut=self._as_count())

    def set_title(self, title: str) -> None:
        with self.changing():
            self.adjust(grid=replace(self.grid, title=title))

    def name_cluster(self, members: frozenset[str], name: str) -> None:
        with self.changing():
            names = {**self.project.cluster_names, members: name}
            self.adjust(cluster_names={key: value for key, value in names.items() if value})

    def edit(self, change: Callable[[Grid], Grid]) -> None:
        """Change the grid, as a step to undo."""
        with self.changing():
            before, changed = self.grid, change(self.grid)
            if changed.comparison.provisional:
                changed = with_chosen_preset(changed)
            if changed != before:
                self._take(changed)
                self._remember(before)

    def leave_out(self, variety: str) -> None:
        self.edit(lambda grid: replace(grid, left_out_varieties=grid.left_out_varieties | {variety}))

    def show_cells(self, cells: list[tuple[str, str | None]]) -> None:
        self.view.sought = cells
        self.view.times_sought += 1

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def _travel(self, source: list[Grid], target: list[Grid]) -> None:
        with self.changing():
            if source:
                target.append(self.grid)
                self._take(replace(source.pop(), title=self.grid.title))

    def _as_count(self) -> Cut:
        """Heights do not carry over to another linkage or measure, so the count does."""
        if not self.project.cut.count:
            with suppress(InputError):
                return Cut(count=self.analysis.partition.count)
        return self.project.cut

    def _take(self, grid: Grid) -> None:
        old, new = self.grid.comparison, grid.comparison
        # A preset that follows from the words typed is no choice of the user's, and leaves the cut alone.
        same = old == new or (old.provisional != new.provisional and old.measure == new.measure)
        same = same or (old.provisional and replace(new, preset=old.preset, reading=old.reading) == old)
        renamed = _renamed(self.grid.varieties, grid.varieties)
        names = {frozenset(renamed.get(v, v) for v in key): name for key, name in self.project.cluster_names.items()}
        cut = self.project.cut if same else self._as_count()
        self.view.sought = []
        self._become(replace(self.project, grid=grid, cut=cut, cluster_names=names))

    def _become(self, project: Project) -> None:
        self.project = project
        self.kept = self.kept or bool(project.cluster_names or project.runs or not self.shared_name)
        self.changes += 1
        self.drop_message(after_seconds=8)

    def _remember(self, grid: Grid) -> None:
        self.past = [*self.past[1 - _MOST_UNDONE :], grid]
        self.future.clear()
        columns: dict[int, int] = {}
        for age, earlier in enumerate(reversed(self.past)):
            columns |= {id(column): len(column) for column in earlier.columns}
            if age and sum(columns.values()) > _MOST_CELLS_KEPT:
                del self.past[:-age]
                break


def _renamed(old: tuple[str, ...], new: tuple[str, ...]) -> dict[str, str]:
    """The rows whose name gave way to a new one."""
    gone, fresh = set(old) - set(new), set(new) - set(old)
    return {before: after for before, after in zip(old, new, strict=False) if before in gone and after in fresh}
