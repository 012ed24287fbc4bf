"""The address holds the view of an example or a catalogue data set, and never a visitor's own data."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple, replace

import streamlit as st

from dendrolect import limits
from dendrolect.clustering import Cut
from dendrolect.distance import with_settings
from dendrolect.evaluation.resampling import METHODS
from dendrolect.export.page import Page
from dendrolect.figures.maps import MAPS
from dendrolect.messages import InputError, check_choice
from dendrolect.project import Project
from dendrolect.project.examples import EXAMPLES, example
from dendrolect.read import catalogue
from dendrolect.ui.progress import progress_bar
from dendrolect.ui.session.view import TABS, View
from dendrolect.ui.session.work import CACHE, Work

DEFAULT = "kichwa"


def _measured(project: Project, measure: str) -> Project:
    return replace(project, grid=with_settings(project.grid, None, measure))


def _counted(project: Project, count: str) -> Project:
    if int(count) > len(project.grid.varieties):
        raise InputError
    return replace(project, cut=Cut(count=int(count)))


def _resampled(project: Project, runs: str) -> Project:
    """Each run as method-draws-seed."""
    for method, draws, seed in (run.split("-") for run in runs.split("_")):
        if method not in METHODS or not 1 <= int(draws) <= limits.DRAWS_ON_SCREEN:
            raise InputError
        project = project.with_run(method, int(draws), int(seed))
    return project


def _with_tab(view: View, tab: str) -> None:
    (screen,) = (screen for screen, tabs in TABS.items() if tab in tabs)
    view.tabs[screen] = tab


def _with_colour(view: View, colour: str) -> None:
    check_choice(colour, MAPS, "colouring")
    view.colour = colour


def _with_page(view: View, page: str) -> None:
    """As 85-1-0-0: the millimetres, and whether it is grey, has a title and has a caption."""
    millimetres, is_grey, has_title, has_caption = map(int, page.split("-"))
    view.page = Page(millimetres, bool(is_grey), bool(has_title), bool(has_caption))


_VIEW: dict[str, Callable[[View, str], None]] = {
    "tab": _with_tab,
    "colour": _with_colour,
    "figure": lambda view, figure: setattr(view, "figure", figure),
    "page": _with_page,
    "from": lambda view, variety: view.show("reference", variety),
    "item": lambda view, item: view.show("item", item),
}
_SETTINGS: dict[str, Callable[[Project, str], Project]] = {
    "measure": _measured,
    "linkage": lambda project, linkage: replace(project, linkage=linkage),
    "count": _counted,
    "height": lambda project, height: replace(project, cut=Cut(height=float(height))),
    "run": _resampled,
}


def asked() -> dict[str, str]:
    return {key: value for key, value in st.query_params.to_dict().items() if key in ("data", *_SETTINGS, *_VIEW)}


def names_data(link: dict[str, str]) -> bool:
    return not link.keys() <= _VIEW.keys()


def apply_view(view: View, link: dict[str, str]) -> None:
    for name in link.keys() & _VIEW.keys():
        with suppress(ValueError):
            _VIEW[name](view, link[name])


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
    for setting in (setting for setting in (*_SETTINGS, *_VIEW) if setting in link):
        try:
            if setting in _VIEW:
                _VIEW[setting](work.view, link[setting])
            else:
                work.project = _SETTINGS[setting](work.project, link[setting])
        except ValueError:
            wrong.append(setting)
    if wrong:
        work.say(f"The address has a wrong {' and '.join(wrong)}, so the default is shown.", "warning")
    return work


def of(work: Work, screen: str) -> dict[str, str]:
    project, view = work.project, work.view
    page = "-".join(str(int(part)) for part in astuple(view.page)) if view.page != Page() else ""
    printed = {"figure": view.figure, "page": page} if screen == "Export" else {}
    if not (name := work.shared_name):
        # The names of a visitor's own varieties and items stay out of it.
        colour = view.colour if screen == "Map" and view.colour != "clusters" else None
        return {
            key: value for key, value in (("tab", view.tabs.get(screen)), ("colour", colour), *printed.items()) if value
        }
    runs = (f"{run.method}-{run.draws}-{run.seed}" for run in map(project.run_by, METHODS) if run)
    address = {
        "data": name,
        "measure": project.grid.comparison.measure,
        "linkage": project.linkage,
        **vars(project.cut),
    }
    address |= {"run": "_".join(runs), "tab": view.tabs.get(screen), **printed}
    if screen == "Map" and view.colour != "clusters":
        needed = {"distance": {"from": view.subject.reference}, "item": {"item": view.subject.item}}
        address |= {"colour": view.colour, **needed.get(view.colour, {})}
    return {key: str(value) for key, value in address.items() if value not in (None, "")}


def write(work: Work, screen: str) -> None:
    address = of(work, screen)
    # The browser may have asked for this run before the last address reached it.
    if not address == st.query_params.to_dict() == st.session_state.get("address", address):
        st.query_params.from_dict(address)
    st.session_state["address"] = address
