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
from dendrolect.ui.progress import progress_bar
from dendrolect.ui.session.work import CACHE, Work

DEFAULT = "kichwa"


def _measured(project: Project, measure: str) -> Project:
    return replace(project, grid=with_settings(project.grid, None, measure))


def _counted(project: Project, count: str) -> Project:
    if int(count) > len(project.grid.varieties):
        raise InputError
    return replace(project, cut=Cut(count=int(count)))


_SETTINGS: dict[str, Callable[[Project, str], Project]] = {
    "measure": _measured,
    "linkage": lambda project, linkage: replace(project, linkage=linkage),
    "count": _counted,
    "height": lambda project, height: replace(project, cut=Cut(height=float(height))),
}


def asked() -> dict[str, str]:
    return {key: value for key, value in st.query_params.to_dict().items() if key == "data" or key in _SETTINGS}


def _load(name: str) -> Project:
    if name in EXAMPLES:
        return example(name)
    with progress_bar("Fetching the data set"):
        return Project(CACHE.remember(name, "grid", lambda: catalogue.fetch(catalogue.CATALOGUE[name])))


def open_link(key: str, link: dict[str, str]) -> Work:
    name, wrong = link.get("data", DEFAULT), []
    if name not in (*EXAMPLES, *catalogue.CATALOGUE):
        name, wrong = DEFAULT, ["data set"]
    project = _load(name)
    work = Work(key, project, (name, project.grid), kept=False)
    for setting, apply in _SETTINGS.items():
        try:
            if setting in link:
                work.project = apply(work.project, link[setting])
        except ValueError:
            wrong.append(setting)
    if wrong:
        work.say(f"The address has a wrong {' and '.join(wrong)}, so the default is shown.", "warning")
    return work


def of(work: Work) -> dict[str, str]:
    if not (name := work.shared_name):
        return {}
    project = work.project
    view = {"data": name, "measure": project.grid.comparison.measure, "linkage": project.linkage, **vars(project.cut)}
    return {key: str(value) for key, value in view.items() if value is not None}


def write(work: Work) -> None:
    if (view := of(work)) != st.query_params.to_dict():
        st.query_params.from_dict(view)
