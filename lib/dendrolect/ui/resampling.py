"""Resampling runs on screen. A run belongs to the work; its trees are in the cache, or are built again."""

from dataclasses import replace

import streamlit as st

from dendrolect import durations, limits
from dendrolect.analysis import Analysis
from dendrolect.evaluation.resampling import METHODS
from dendrolect.evaluation.stability import Stability
from dendrolect.jobs.progress import forecast
from dendrolect.messages import InputError
from dendrolect.ui import text
from dendrolect.ui.progress import StoppedError, allow_all
from dendrolect.ui.session import state
from dendrolect.ui.session.acts import perform

# Seconds, as estimated. A run that is no longer is made without asking.
_QUICK = 1.2


def _seconds(analysis: Analysis, method: str, draws: int) -> float:
    return durations.of_run(analysis.distances, analysis.tree.method, method, draws)


def verdicts(analysis: Analysis) -> list[str]:
    """For a screen that does not wait for a long run."""
    run = analysis.project.run_by(analysis.methods[0])
    ready = run and (analysis.has_trees_of(run) or _seconds(analysis, run.method, run.draws) <= _QUICK)
    return analysis.stability.verdicts if ready and analysis.stability else []


def with_quick_run(analysis: Analysis) -> Analysis:
    """Where the work has no run and one takes under two seconds, it is made unasked. That is no change to the work."""
    method = analysis.methods[0]
    if analysis.project.run_by(method) or _seconds(analysis, method, 1000) > _QUICK:
        return analysis
    return analysis.with_run(1000, 1)


def verdicts_at_hand(analysis: Analysis) -> list[str]:
    """Those that an exported figure would have, as far as they take no waiting. See `finish_verdicts`."""
    tested = with_quick_run(analysis)
    return verdicts(tested if tested is analysis or tested.has_trees_of(tested.project.runs[-1]) else analysis)


def finish_verdicts(analysis: Analysis) -> None:
    """Makes the quick run once a map is drawn, and has the map drawn again if it must mark a cluster as weak."""
    if not verdicts_at_hand(analysis) and "weak" in verdicts(with_quick_run(analysis)):
        st.rerun()


def restored(analysis: Analysis, method: str) -> Stability | None:
    """The work's run by this method, unless the building of its trees fails or is stopped."""
    try:
        return analysis.stability_by(method)
    except InputError as error:
        text.note(str(error), "error")
    except StoppedError:
        pass
    return None


def run_controls(analysis: Analysis, method: str, label: str) -> None:
    work = state.work()
    last = next((run for run in reversed(work.project.runs) if run.method == method), None)
    most = min(limits.DRAWS_ON_SCREEN, limits.DRAWN_LEAVES // 4 // len(analysis.tree.labels))
    draws, seed = (min(max(last.draws, 100), most), min(last.seed, 10**9)) if last else (1000, 1)

    def start() -> None:
        work.view.starting = method
        work.drop_messages()

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.button(label, f"run-{work.key}-{method}", on_click=start, type="primary", icon=":material/play_arrow:")
        draws = st.number_input(
            f"Draws, up to {most:,}", 100, most, draws, 100, key=f"draws-{work.key}-{method}", width=140
        )
        seed = st.number_input("Seed", 0, 10**9, seed, key=f"seed-{work.key}-{method}", width=130)
    if warning := forecast("This", _seconds(analysis, method, draws)):
        st.caption(warning)
    if work.view.starting != method:
        return
    work.view.starting = ""
    allow_all()
    # Any click ends the script, and the next one then shows this.
    work.say("The run was ended before it had finished, by Stop or by another click.", "info")
    try:
        analysis.resampling(analysis.with_run(draws, seed, method).project.runs[-1])
        perform(work, {"kind": "run", "method": method, "draws": draws, "seed": seed})
        work.message = None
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
