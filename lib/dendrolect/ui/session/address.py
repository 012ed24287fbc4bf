"""The address holds the view of an example or a catalogue data set, and never a visitor's own data."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from dendrolect.clustering import Cut
from dendrolect.distance import with_settings
from dendrolect.messages import InputError
from dendrolect.project import Project
from dendrolect.project.examples import EXAMPLES, example
from dendrolect.read import catalogue
from dendrolect.ui import results
from dendrolect.ui.session import state

_LINK = "link"


def _measured(project: Project, measure: str) -> Project:
    return replace(project, grid=with_settings(project.grid, None, measure))


_SETTINGS: dict[str, Callable[[Project, str], Project]] = {
    "measure": _measured,
    "linkage": lambda project, linkage: replace(project, linkage=linkage),
    "count": lambda project, count: replace(project, cut=Cut(count=int(count))),
    "height": lambda project, height: replace(project, cut=Cut(height=float(height))),
}


def load(name: str) -> Project:
    """An example or a catalogue data set, by its name in the address."""
    if name in EXAMPLES:
        project = example(name)
    else:
        with results.progress_area(), st.spinner("Fetching the data set…"):
            project = Project(results.CACHE.remember(name, "grid", lambda: catalogue.fetch(catalogue.CATALOGUE[name])))
    state.session().shared[name] = project.grid
    return project


def link() -> dict[str, str]:
    """The view that this visit was opened with, if any."""
    opened: dict[str, str] = st.session_state[_LINK]
    return opened


def open_link() -> None:
    if _LINK in st.session_state:
        return
    asked = {key: value for key, value in st.query_params.to_dict().items() if key == "data" or key in _SETTINGS}
    project, wrong, failure = state.project(), [], ""
    if (name := asked.get("data", "kichwa")) not in (*EXAMPLES, *catalogue.CATALOGUE):
        wrong.append("data set")
    elif name != "kichwa":
        try:
            project = load(name)
        except InputError as error:
            failure = f"{error} Kichwa is shown in its place."
    for key, apply in _SETTINGS.items():
        try:
            changed = apply(project, asked[key]) if key in asked else project
            if (changed.cut.count or 0) > len(project.grid.varieties):
                raise InputError
            project = changed
        except ValueError:
            wrong.append(key)
    state.session().project = project
    st.session_state[_LINK] = asked
    if wrong or failure:
        state.say(failure or f"The address has a wrong {' and '.join(wrong)}, so the default is shown.", "warning")


def current() -> dict[str, str]:
    """Nothing, once the data differ from what anyone else would get under the same name."""
    project = state.project()
    grid = project.grid
    for name, original in state.session().shared.items():
        if (grid.title, grid.kind) == (original.title, original.kind) and grid == with_settings(
            original, None, _measure(project)
        ):
            view = {"data": name, "measure": _measure(project), "linkage": project.linkage, **vars(project.cut)}
            return {key: str(value) for key, value in view.items() if value is not None}
    return {}


def _measure(project: Project) -> str | None:
    return None if project.grid.kind == "distances" else project.grid.comparison.measure


def write(settled: bool) -> None:
    if settled and (view := current()) != st.query_params.to_dict():
        st.query_params.from_dict(view)
