"""The address holds the view of an example or a catalogue data set, and never a visitor's own data."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from dendrolect import limits
from dendrolect.clustering import ByHand, Cut
from dendrolect.distance import with_settings
from dendrolect.evaluation.resampling import METHODS
from dendrolect.grid import Grid
from dendrolect.messages import InputError, check_choice, listing
from dendrolect.project import Project
from dendrolect.project.examples import EXAMPLES, example
from dendrolect.read import catalogue
from dendrolect.ui.progress import progress_bar
from dendrolect.ui.session.view import VIEW_PARTS, View
from dendrolect.ui.session.work import CACHE, Work

DEFAULT = "kichwa"
_NO_GROUPS = "none"
# What a user can add to an example, and an address has no room for.
_LACKED = {"names": ("cluster_names", "cluster names"), "cuts": ("saved_cuts", "saved cuts")}


def _measured(project: Project, measure: str) -> Project:
    return replace(project, grid=with_settings(project.grid, None, measure))


def _counted(project: Project, count: str) -> Project:
    if int(count) > len(project.grid.varieties):
        raise InputError
    return replace(project, cut=Cut(count=int(count)))


def _changed_by_hand(project: Project, text: str) -> Project:
    """Each change as kind-row-row-size-size-linkage."""
    names, changes = dict(enumerate(project.grid.varieties)), []
    for kind, first, second, m, n, linkage in (change.split("-") for change in text.split(".")):
        if kind not in ("split", "join", "cluster") or not {int(first), int(second)} <= names.keys():
            raise InputError
        pair = names[int(first)], names[int(second)]
        changes.append(ByHand(kind, *pair, (int(m), int(n)), linkage))  # type: ignore[arg-type]
    return replace(project, cut=replace(project.cut, by_hand=tuple(changes)))


def _by_hand(project: Project) -> str:
    rows = {name: row for row, name in enumerate(project.grid.varieties)}
    present = (change for change in project.cut.by_hand if change.first in rows and change.second in rows)
    return ".".join(f"{kind}-{rows[a]}-{rows[b]}-{m}-{n}-{linkage}" for kind, a, b, (m, n), linkage in present)


def _rooted(project: Project, names: str) -> Project:
    if not (outgroup := frozenset(names.split("|"))) < set(project.grid.varieties):
        raise InputError
    return replace(project, outgroup=outgroup)


def _grouped(project: Project, column: str) -> Project:
    check_choice(column, (*project.grid.about, _NO_GROUPS), "column")
    return replace(project, groups_column="" if column == _NO_GROUPS else column)


def _resampled(project: Project, runs: str) -> Project:
    """Each run as method-draws-seed."""
    for method, draws, seed in (run.split("-") for run in runs.split("_")):
        if method not in METHODS or not 1 <= int(draws) <= limits.DRAWS_ON_SCREEN:
            raise InputError
        project = project.with_run(method, int(draws), int(seed))
    return project


def _runs(project: Project) -> str:
    return "_".join(f"{run.method}-{run.draws}-{run.seed}" for run in map(project.run_by, METHODS) if run)


class _Setting(NamedTuple):
    written: Callable[[Project], object]
    applied: Callable[[Project, str], Project]


_SETTINGS = {
    "measure": _Setting(lambda project: project.grid.comparison.measure, _measured),
    "linkage": _Setting(lambda project: project.linkage, lambda project, linkage: replace(project, linkage=linkage)),
    "outgroup": _Setting(lambda project: "|".join(sorted(project.outgroup)), _rooted),
    "count": _Setting(lambda project: project.cut.count, _counted),
    "height": _Setting(lambda project: project.cut.height, lambda project, h: replace(project, cut=Cut(float(h)))),
    "by-hand": _Setting(_by_hand, _changed_by_hand),
    "groups": _Setting(lambda project: _NO_GROUPS if project.groups_column == "" else project.groups_column, _grouped),
    "run": _Setting(_runs, _resampled),
}
_VIEW_KEYS = {part.key for part in VIEW_PARTS.values() if part.key}


def asked() -> dict[str, str]:
    known = {"data", "lacks", *_SETTINGS, *_VIEW_KEYS}
    return {key: value for key, value in st.query_params.to_dict().items() if key in known}


def names_data(link: Mapping[str, str]) -> bool:
    return not link.keys() <= {*_VIEW_KEYS, "lacks"}


def apply_view(view: View, link: Mapping[str, str], grid: Grid) -> list[str]:
    """Gives the keys whose values were wrong."""
    taken = set()
    for name, part in VIEW_PARTS.items():
        with suppress(ValueError):
            if part.key in link:
                view.take_text(name, link[part.key], grid)
                taken.add(part.key)
    return [key for key in link if key in _VIEW_KEYS - taken]


def _load(name: str) -> Project:
    if name in EXAMPLES:
        return example(name)
    with progress_bar("Fetching the data set"):
        return Project(CACHE.remember(name, "grid", lambda: catalogue.fetch(catalogue.CATALOGUE[name])))


def open_link(key: str, link: Mapping[str, str]) -> Work:
    name, wrong = link.get("data", DEFAULT), []
    if name not in (*EXAMPLES, *catalogue.CATALOGUE):
        name, wrong = DEFAULT, ["data set"]
    project = _load(name)
    work = Work(key, project, (name, project.grid), kept=False)
    for setting in (setting for setting in _SETTINGS if setting in link):
        try:
            work.project = _SETTINGS[setting].applied(work.project, link[setting])
        except ValueError:
            wrong.append(setting)
    wrong += apply_view(work.view, link, work.grid)
    lacked = listing(words for part, (_, words) in _LACKED.items() if part in link.get("lacks", "").split("-"))
    notes = [f"The address has a wrong {' and '.join(wrong)}, so the default is shown."] if wrong else []
    notes += [f"An address cannot carry its sender's {lacked}. Ask for the project file."] if lacked else []
    if notes:
        work.say(" ".join(notes), "warning")
    return work


def _lacked(project: Project) -> dict[str, str]:
    return {part: words for part, (name, words) in _LACKED.items() if getattr(project, name)}


def what_it_lacks(work: Work) -> str:
    """A few words for the screen, or none where the address holds the whole view."""
    lacked = listing(_lacked(work.project).values()) if work.shared_name else "data"
    return lacked and f"the address does not carry your {lacked}"


def of(work: Work, screen: str) -> dict[str, str]:
    name, parts = work.shared_name, ((VIEW_PARTS[part], text) for part, text in work.view.texts().items())
    view = {part.key: text for part, text in parts if screen in part.screens and (name or part.holds == "choice")}
    if not name:
        return view | {"lacks": "data"}
    settings = {key: setting.written(work.project) for key, setting in _SETTINGS.items()}
    address = {"data": name, **settings, **view, "lacks": "-".join(_lacked(work.project))}
    return {key: str(value) for key, value in address.items() if value not in (None, "")}


def write(work: Work, screen: str) -> None:
    address = of(work, screen)
    # The browser may have asked for this run before the last address reached it.
    if not address == st.query_params.to_dict() == st.session_state.get("address", address):
        st.query_params.from_dict(address)
    st.session_state["address"] = address
