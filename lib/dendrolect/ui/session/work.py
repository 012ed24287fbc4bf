"""One piece of work while it is open: its project, its history, and what the screens show of it."""

import threading
import time
from dataclasses import dataclass, field, replace
from typing import Any

from dendrolect.analysis import Analysis
from dendrolect.cache import Cache
from dendrolect.cognates.retyping import dropped_in_words, following_edits
from dendrolect.distance import with_settings
from dendrolect.grid import Grid, differences
from dendrolect.grid.edits import Renaming
from dendrolect.project import Project, changes
from dendrolect.transcription.preset import with_chosen_preset
from dendrolect.ui.session.history import History
from dendrolect.ui.session.view import View

# All visitors share it.
CACHE = Cache()
_SAME_NAMES = Renaming()


@dataclass
class Message:
    """It stays until the first change, or change of screen, after it was drawn."""

    text: str
    tone: str = "error"
    # The number of the edit that its Undo takes back, if it offers that.
    edit: int = 0
    drawn_at: float | None = None

    @property
    def is_fresh(self) -> bool:
        """Whether it can hardly have been read yet."""
        return not self.drawn_at or time.monotonic() - self.drawn_at < 2.5

    def note_drawn(self) -> None:
        self.drawn_at = self.drawn_at or time.monotonic()


@dataclass(eq=False)
class Work:
    """Only the acts in acts/ change it. What a change means for the project is in project/changes.py."""

    # New at each opening, so that nothing left over from an earlier one is taken for this.
    key: str
    project: Project
    # For an example or catalogue data set: its name in the address, and its grid as anyone would get it.
    original: tuple[str, Grid] | None = None
    # Whether the browser is to keep it. An example is kept only once it is edited.
    kept: bool = True
    changes: int = 0
    history: History = field(default_factory=History)
    view: View = field(default_factory=View)
    # Why an act was refused, and what else an act has changed than the user could see.
    message: Message | None = None
    remark: Message | None = None
    # How its result differs from the one that it was saved with.
    result_change: str = ""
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
    def count_seen(self) -> int | None:
        """The line's number of clusters, as far as it is known without computing anything."""
        if (analysis := self.analysis).has_tree:
            return analysis.partition.line.count
        return (self.project.result and self.project.result.count) or None

    @property
    def shared_name(self) -> str | None:
        """Its name in the address, for as long as anyone else would get the same data under it."""
        if not self.original or self.original[1].kind != self.grid.kind:
            return None
        name, original = self.original
        return name if self.grid == with_settings(original, None, self.grid.comparison.measure) else None

    def say(self, text: str, tone: str = "error") -> None:
        self.message = Message(text, tone)

    def drop_messages(self) -> None:
        self.message, self.remark = (None if own and own.drawn_at else own for own in (self.message, self.remark))

    def note_result(self, analysis: Analysis) -> None:
        """What the screen shows is no change to the work, but is stored with it."""
        result = analysis.result
        with self.lock:
            self.result_change = self.result_change or result.change_since(self.project.result)
            self.project = replace(self.project, result=result)
            self.last_digest = analysis.project.grid.digest

    def become(self, project: Project) -> None:
        """A change that is no step to undo, such as that of the cut."""
        before, self.project = self.project, project
        in_address = {name: getattr(before, name) for name in ("grid", "linkage", "cut", "outgroup", "groups_column")}
        self.kept = self.kept or not (replace(project, **in_address) == before and self.shared_name)
        self.changes += 1
        self.drop_messages()

    def take(self, grid: Grid, renaming: Renaming = _SAME_NAMES) -> None:
        self.become(changes.with_grid(self.project, grid, renaming, self.count_seen))
        self.view.follow(renaming)
        self.view.sought = []

    def edit(self, grid: Grid, renaming: Renaming = _SAME_NAMES, remark: str = "") -> None:
        """A change to the grid, as a step to undo."""
        before = self.grid
        grid, dropped = following_edits(before, with_chosen_preset(grid) if grid.comparison.provisional else grid)
        if grid == before:
            self.remark = Message(f"{remark} Nothing has changed.") if remark else self.remark
            return
        self.take(grid, renaming)
        self.history.add(before, renaming)
        if remark := f"{remark} {dropped_in_words(dropped) if dropped else ''}".strip():
            self.remark = Message(remark, edit=self.history.edits)

    def travel(self, is_undo: bool) -> None:
        """Undo or redo an edit, and say which."""
        now = self.grid
        if not (step := self.history.take(is_undo, now)):
            return
        then = replace(step.grid, title=now.title)
        # The measure is a setting, and stays, unless it came with the preset or the kind of data.
        presets = {now.comparison.preset} ^ {then.comparison.preset}
        if then.kind == now.kind != "distances" and "gabmap" not in presets:
            then = with_settings(then, None, now.comparison.measure)
        self.take(then, step.renaming)
        if now.columns == then.columns and now.headings == then.headings and now.varieties == then.varieties:
            self.view.item = next(iter(differences.judged_items(now, then)), self.view.item)
        edit = (then, now, step.renaming.undone()) if is_undo else (now, then, step.renaming)
        self.remark = Message(f"{'Undone' if is_undo else 'Redone'}: {differences.in_words(*edit)}.")
