"""One piece of work while it is open: its project, its history, and what the screens show of it."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from dendrolect.analysis import Analysis
from dendrolect.cache import Cache
from dendrolect.clustering import LINKAGES, Cut
from dendrolect.cognates.judging import following_edits
from dendrolect.distance import with_settings
from dendrolect.grid import Grid, Rule, edits, subset
from dendrolect.grid.model import kept_apart
from dendrolect.messages import InputError, counted
from dendrolect.project import Project, SavedCut
from dendrolect.transcription.preset import with_chosen_preset
from dendrolect.ui.session.view import View

# All visitors share it.
CACHE = Cache()
_MOST_UNDONE = 100
# A new row makes every column anew, so the history is bounded in cells too.
_MOST_CELLS_KEPT = 4_000_000


@dataclass
class Message:
    """It stays until the first change, or change of screen, after it was drawn."""

    text: str
    tone: str = "error"
    drawn_at: float | None = None

    @property
    def is_fresh(self) -> bool:
        """Whether it can hardly have been read yet."""
        return not self.drawn_at or time.monotonic() - self.drawn_at < 2.5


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

    def drop_message(self) -> None:
        if self.message and self.message.drawn_at:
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

    def set_outgroup(self, outgroup: list[str]) -> None:
        with self.changing():
            self.adjust(outgroup=frozenset(outgroup), cut=self._as_count())

    def set_measure(self, measure: str) -> None:
        with self.changing():
            self._take(with_settings(self.grid, None, measure))

    def set_title(self, title: str) -> None:
        with self.changing():
            self.adjust(grid=replace(self.grid, title=title))

    def name_cluster(self, members: frozenset[str], name: str) -> None:
        with self.changing():
            names = {**self.project.cluster_names, members: name}
            self.adjust(cluster_names={key: value for key, value in names.items() if value})

    def save_cut(self) -> None:
        with self.changing():
            project, partition = self.project, self.analysis.partition
            cut = project.cut if project.cut.height is not None else Cut(count=partition.count)
            if same := next((old for old in project.saved_cuts if old == project.saved_as(old.name, cut)), None):
                self.say(f"This cut is saved already, as “{same.name}”.", "info")
                return
            measure = "" if self.grid.kind == "distances" else f"{self.grid.comparison.measure}, "
            name = f"{measure}{LINKAGES[project.linkage].title}, {counted(partition.count, 'cluster')}"
            if self.grid.left_out_varieties:
                name += f" among {counted(len(partition.tree.labels), 'variety')}"
            (name,) = kept_apart([name], taken=(old.name for old in project.saved_cuts))
            self.adjust(saved_cuts=(*project.saved_cuts, project.saved_as(name, cut)))

    def saved_cut(self, name: str) -> SavedCut:
        if not (found := next((saved for saved in self.project.saved_cuts if saved.name == name), None)):
            raise InputError(f"There is no saved cut “{name}” any more.")
        return found

    def edit(self, change: Callable[[Grid], Grid]) -> None:
        """Change the grid, as a step to undo."""
        with self.changing():
            before, changed = self.grid, change(self.grid)
            if changed.comparison.provisional:
                changed = with_chosen_preset(changed)
            changed = following_edits(before, changed)
            if changed != before:
                self._take(changed)
                self._remember(before)

    def turn_columns(self, about: list[str]) -> None:
        """Make these the columns about the variety. One that is an item again takes the place that it had."""
        self.edit(lambda grid: edits.in_order_of(edits.with_about(grid, about), [old.items for old in self.past]))

    def add_rule(self, rule: Rule) -> None:
        def added(grid: Grid) -> Grid:
            old = grid.comparison
            if old.rules and not old.rules_on:
                raise InputError("That takes a rule, and the rules are switched off. Switch them on, or delete them.")
            return replace(grid, comparison=replace(old, rules=tuple(dict.fromkeys((*old.rules, rule))), rules_on=True))

        self.edit(added)

    def leave_out(self, variety: str) -> None:
        self.edit(lambda grid: subset.leaving_out(grid, [variety]))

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
                now, then = self.grid, replace(source.pop(), title=self.grid.title)
                # The measure is a setting, and stays, unless it came with the preset or the kind of data.
                presets = {now.comparison.preset} ^ {then.comparison.preset}
                if then.kind == now.kind != "distances" and "gabmap" not in presets:
                    then = with_settings(then, None, now.comparison.measure)
                target.append(now)
                judged = (item for item in then.items if now.judgements.get(item) != then.judgements.get(item))
                self.view.judging = next(judged, self.view.judging)
                self._take(then)

    def _as_count(self) -> Cut:
        """Heights do not carry over to another linkage or measure, so the count does."""
        if not self.project.cut.count:
            with suppress(InputError):
                return Cut(count=self.analysis.partition.count)
        return self.project.cut

    def _take(self, grid: Grid) -> None:
        renamed = _renamed(self.grid.varieties, grid.varieties)
        renamed_items = _renamed(self.grid.items, grid.items)
        names = {_with(renamed, members): name for members, name in self.project.cluster_names.items()}
        saved_cuts = tuple(
            replace(
                saved,
                left_out_varieties=_with(renamed, saved.left_out_varieties),
                left_out_items=_with(renamed_items, saved.left_out_items),
                outgroup=_with(renamed, saved.outgroup),
            )
            for saved in self.project.saved_cuts
        )
        old, new = self.grid.comparison, grid.comparison
        # Rules follow a renamed variety, and a provisional preset the words typed. Neither is a choice to measure anew.
        followed = renamed or (old.provisional and replace(new, preset=old.preset, reading=old.reading) == old)
        cut = self.project.cut if old == new or followed else self._as_count()
        self.view.sought = []
        project = replace(self.project, grid=grid, cut=cut, cluster_names=names, saved_cuts=saved_cuts)
        self._become(replace(project, outgroup=_with(renamed, project.outgroup)))

    def _become(self, project: Project) -> None:
        before, self.project = self.project, project
        only_viewed = replace(project, grid=before.grid, linkage=before.linkage, cut=before.cut) == before
        self.kept = self.kept or not (only_viewed and self.shared_name)
        self.changes += 1
        self.drop_message()

    def _remember(self, grid: Grid) -> None:
        self.past = [*self.past[1 - _MOST_UNDONE :], grid]
        self.future.clear()
        columns: dict[int, int] = {}
        for age, earlier in enumerate(reversed(self.past)):
            columns |= {id(column): len(column) for column in earlier.columns}
            if age and sum(columns.values()) > _MOST_CELLS_KEPT:
                del self.past[:-age]
                break


def _with(renamed: dict[str, str], names: frozenset[str]) -> frozenset[str]:
    return frozenset(renamed.get(name, name) for name in names)


def _renamed(old: tuple[str, ...], new: tuple[str, ...]) -> dict[str, str]:
    """The rows whose name gave way to a new one."""
    gone, fresh = set(old) - set(new), set(new) - set(old)
    return {before: after for before, after in zip(old, new, strict=False) if before in gone and after in fresh}
