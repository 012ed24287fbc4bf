"""Starting a resampling run, on Stability and Export."""

import streamlit as st

from dendrolect import limits
from dendrolect.analysis import Analysis
from dendrolect.messages import InputError
from dendrolect.ui.session import state


def run_controls(analysis: Analysis, method: str, label: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        start = st.button(label, f"run-{method}", type="primary", icon=":material/play_arrow:")
        most = min(10_000, limits.DRAWN_LEAVES // 4 // len(analysis.tree.labels))
        draws = st.number_input(
            "Draws", 100, most, 1000, 100, key=f"draws-{method}", width=140, persist_state="session"
        )
        seed = st.number_input("Seed", 0, 10**9, 1, key=f"seed-{method}", width=130, persist_state="session")
        if not start:
            return
        # Any click starts the script anew, which ends the run.
        st.button("Stop", f"stop-{method}", icon=":material/stop:")
    try:
        runs = analysis.with_run(draws, seed, method).project.runs
        analysis.resampling(runs[-1])
        state.adjust(runs=runs)
    except InputError as error:
        state.say(str(error))
    st.rerun()
