"""Resampling runs on screen. A run belongs to the work; its trees are in the cache, or are built again."""

from dataclasses import replace
from functools import partial

import streamlit as st

from dendrolect import limits
from dendrolect.analysis import Analysis
from dendrolect.evaluation.resampling import METHODS
from dendrolect.evaluation.stability import Stability
from dendrolect.messages import InputError
from dendrolect.ui import text
from dendrolect.ui.session import state

# So many leaves, over all draws, take about a second.
_QUICK = 60_000


def verdicts(analysis: Analysis) -> list[str]:
    """For a screen that does not wait for a long run."""
    run = analysis.project.run_by(analysis.methods[0])
    ready = run and (analysis.has_trees_of(run) or run.draws * len(analysis.tree.labels) <= _QUICK)
    return analysis.stability.verdicts if ready and analysis.stability else []


def with_quick_run(analysis: Analysis) -> Analysis:
    """Where the work has no run and one takes under two seconds, it is made unasked. That is no change to the work."""
    method, n = analysis.methods[0], len(analysis.tree.labels)
    # A draw's seconds, as measured: a fixed part, the sum over items, and the tree.
    building = {"divisive": 1e-6, "nj": 1.5e-5 / n + 2e-10 * n}.get(analysis.tree.method, 3e-8)
    per_pair = 5e-11 * len(analysis.distances.items) + building
    if analysis.project.run_by(method) or 1000 * (3e-4 + n * n * per_pair) > 1.5:
        return analysis
    return analysis.with_run(1000, 1)


def restored(analysis: Analysis, method: str) -> Stability | None:
    """The work's run by this method. Where its trees must be built again, that can be stopped."""
    run, stopped, place = analysis.project.run_by(method), state.work().view.stopped, st.empty()
    if not run or (run in stopped and not analysis.has_trees_of(run)):
        return None
    if not analysis.has_trees_of(run) and run in state.work().project.runs:
        place.button("Stop", f"stop-restoring-{method}", icon=":material/stop:", on_click=stopped.add, args=(run,))
    try:
        stability = analysis.stability_by(method)
    except InputError as error:
        with place:
            text.note(str(error), "error")
        return None
    place.empty()
    return stability


def run_controls(analysis: Analysis, method: str, label: str) -> None:
    work = state.work()
    last = next((run for run in reversed(work.project.runs) if run.method == method), None)
    most = min(limits.DRAWS_ON_SCREEN, limits.DRAWN_LEAVES // 4 // len(analysis.tree.labels))
    draws, seed = (min(max(last.draws, 100), most), min(last.seed, 10**9)) if last else (1000, 1)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        start = partial(setattr, work.view, "starting", method)
        st.button(label, f"run-{work.key}-{method}", on_click=start, type="primary", icon=":material/play_arrow:")
        draws = st.number_input("Draws", 100, most, draws, 100, key=f"draws-{work.key}-{method}", width=140)
        seed = st.number_input("Seed", 0, 10**9, seed, key=f"seed-{work.key}-{method}", width=130)
        if work.view.starting != method:
            return
        work.view.starting = ""
        # Any click starts the script anew, which ends the run.
        st.button("Stop", f"stop-{method}", icon=":material/stop:")
    try:
        runs = analysis.with_run(draws, seed, method).project.runs
        analysis.resampling(runs[-1])
        work.adjust(runs=runs)
    except InputError as error:
        work.say(str(error))
    st.rerun()


def needed(analysis: Analysis, why: str) -> tuple[Analysis, bool]:
    """With its run, and whether it has one. Where it has none, a button offers it."""
    method, resampled = analysis.methods[0], with_quick_run(analysis)
    if restored(resampled, method):
        return resampled, True
    st.caption(why)
    run_controls(analysis, method, f"Run the {METHODS[method]}")
    # A run that was stopped must not start again for a figure.
    runs = tuple(run for run in analysis.project.runs if analysis.has_trees_of(run))
    return replace(analysis, project=replace(analysis.project, runs=runs)), False
