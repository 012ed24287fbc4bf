"""Resampling runs on screen: starting them, and finding those that belong to the data as they are now."""

import streamlit as st

from dendrolect import limits
from dendrolect.clustering import Partition
from dendrolect.evaluation.alpha import cronbach_alpha
from dendrolect.evaluation.resampling import Resampling, bootstrap
from dendrolect.evaluation.stability import Stability
from dendrolect.messages import InputError
from dendrolect.ui import results
from dendrolect.ui.session import cache, state


def _key(method: str) -> tuple[str, str, str]:
    return state.grid().digest, state.project().linkage, method


def stability(partition: Partition, method: str = "items") -> Stability | None:
    """Runs go by the grid's digest, so one from before an edit is never found."""
    if (asked := state.session().runs.get(_key(method))) is None:
        return None
    key = ("run", partition.tree.method, method, *asked)
    run: Resampling | None = cache.find(state.grid().digest, key)
    return Stability(run, partition) if run else None


def is_outdated(method: str) -> bool:
    return any(key[2] == method and key != _key(method) for key in state.session().runs)


def run_controls(partition: Partition, method: str, label: str) -> None:
    tree = partition.tree
    with st.container(horizontal=True, vertical_alignment="bottom"):
        start = st.button(label, f"run-{method}", type="primary", icon=":material/play_arrow:")
        most = min(10_000, limits.DRAWN_LEAVES // 4 // len(tree.labels))
        draws = st.number_input(
            "Draws", 100, most, 1000, 100, key=f"draws-{method}", width=140, persist_state="session"
        )
        seed = st.number_input("Seed", 0, 10**9, 1, key=f"seed-{method}", width=130, persist_state="session")
        if not start:
            return
        # Any click starts the script anew, which ends the run.
        st.button("Stop", f"stop-{method}", icon=":material/stop:")
    try:
        with results.progress_bar(f"Building {draws:,} trees", at_once=True) as progress:
            key = ("run", tree.method, method, draws, seed)
            cache.remember(state.grid().digest, key, lambda: bootstrap(tree, draws, seed, method, progress))
        state.session().runs[_key(method)] = draws, seed
    except InputError as error:
        state.say(str(error))
    st.rerun()


def alpha() -> float:
    def compute() -> float:
        with results.progress_area(), results.progress_bar("Computing Cronbach's α") as progress:
            return cronbach_alpha(results.distances(), progress)

    return cache.remember(state.grid().digest, "alpha", compute)
