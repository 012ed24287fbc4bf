"""What the screens show, computed from the visitor's state and kept in the cache."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st

from dendrolect.clustering import Partition, Tree, cluster
from dendrolect.clustering.ties import tied_merges
from dendrolect.distance import DistanceMatrix, compare_grid
from dendrolect.distance.gaps import NothingSharedError
from dendrolect.evaluation.scaling import Scaling, mds
from dendrolect.grid import Grid
from dendrolect.messages import InputError
from dendrolect.progress import Progress
from dendrolect.ui import text
from dendrolect.ui.session import cache, state

T = TypeVar("T")


@contextmanager
def progress_bar(label: str, at_once: bool = False) -> Iterator[Progress]:
    """A bar that appears once the job has taken a moment."""
    place, due = st.empty(), time.monotonic() + 0.4
    if at_once:
        place.progress(0.0, f"{label}…")

    def report(share: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + 0.2
            place.progress(min(share, 1.0), f"{label}… {share:.0%}")

    try:
        yield report
    finally:
        place.empty()


def kept(key: Hashable, compute: Callable[[], T], label: str = "Working") -> T:
    """A result for the current grid, computed once."""

    def with_spinner() -> T:
        with progress_area(), st.spinner(f"{label}…"):
            return compute()

    return cache.remember(state.grid().digest, key, with_spinner)


def progress_area() -> "st.delta_generator.DeltaGenerator":
    """Progress is shown in one place, so that it never shifts the elements of a screen, which would redraw them."""
    room: st.delta_generator.DeltaGenerator = st.session_state["progress_area"]
    return room


def distances_of(grid: Grid) -> DistanceMatrix:
    def compute() -> DistanceMatrix:
        earlier = cache.find(state.session().last_digest, "distances")
        with progress_area(), progress_bar("Comparing the words") as progress:
            return compare_grid(grid, earlier, progress)

    found = cache.remember(grid.digest, "distances", compute)
    if grid is state.grid():
        state.session().last_digest = grid.digest
    return found


def distances() -> DistanceMatrix:
    return distances_of(state.grid())


def tree(linkage: str | None = None) -> Tree:
    linkage, matrix = linkage or state.project().linkage, distances()
    return kept(("tree", linkage), lambda: cluster(matrix, linkage), "Building the tree")


def ties(of: Tree) -> frozenset[int]:
    return kept(("ties", of.method), lambda: tied_merges(of), "Looking for ties")


def scaling() -> Scaling:
    matrix = distances()
    return kept("scaling", lambda: mds(matrix, 3), "Scaling")


def partition() -> Partition:
    return state.project().partition(tree())


def partition_or_reason() -> Partition | None:
    """The current clusters. Where there can be none, says why, with the remedy if there is a plain one."""
    try:
        return partition()
    except NothingSharedError as error:
        text.note(str(error), "error")
        st.button("Leave the sparser one out", on_click=state.leave_out, args=(error.sparser,))
    except InputError as error:
        text.note(str(error))
    return None
