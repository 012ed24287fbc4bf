"""The link with the browser: it brings the grid's edits, and takes the work to be kept there.

It is on every screen and repeats each edit until it is confirmed, so that none is lost when Streamlit merges
reruns, the screen changes or the server restarts. web/courier.js is the other end.
"""

import base64
import json
import zlib
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from dendrolect import limits
from dendrolect.grid import Grid
from dendrolect.messages import InputError, counted
from dendrolect.project import Project
from dendrolect.project import file as project_file
from dendrolect.ui import text
from dendrolect.ui.screens.grid import editor
from dendrolect.ui.session import address, state

_KEY = "courier"


@dataclass
class _Post:
    answered: bool = False
    # The number of the last letter that was acted on.
    done: int = 0
    cannot_keep: bool = False
    earlier: list[dict[str, Any]] = field(default_factory=list)
    wanted: str | None = None
    # The work as it was opened, which there is no need to keep until it changes.
    untouched: Project | None = None
    packed: tuple[Grid, int, str] | None = None


def _post() -> _Post:
    post: _Post = st.session_state.setdefault("post", _Post())
    return post


def answered() -> bool:
    return _post().answered


def cannot_keep() -> bool:
    return _post().cannot_keep


def earlier_work() -> dict[str, str]:
    return {entry["id"]: entry["label"] for entry in _post().earlier}


def ask_for(work: str | None) -> None:
    _post().wanted = work


def _unpacked(work: dict[str, Any]) -> Project:
    try:
        grid = zlib.decompressobj().decompress(base64.b64decode(work["grid"]), limits.UNPACKED_BYTES)
        project = project_file.from_document({**json.loads(work["view"]), "grid": json.loads(grid)})
    except (ValueError, zlib.error) as error:
        raise InputError(f"The work kept in this browser could not be opened. {error}") from error
    if name := work["address"].get("data"):
        state.session().shared.setdefault(name, project.grid)
    return project


def _greet(post: _Post, letter: dict[str, Any], link: dict[str, str]) -> None:
    post.earlier, post.untouched = letter["earlier"], state.project()
    work = letter["own"] if link else letter["latest"]
    if work and (letter["resumed"] or not link or work["address"] == link):
        # Whatever was done before the browser answered is kept as a step to undo.
        busy = bool(state.session().past)
        state.open_project(_unpacked(work))
        post.untouched = state.project()
        if not busy:
            state.session().past.clear()
    elif link and letter["latest"] and not letter["latest"]["address"] and not state.session().message:
        state.say("This is a shared view. Your own work is kept: find it on Grid, under Import.", "info")


def receive() -> None:
    inbox = (st.session_state.get(_KEY) or {}).get("inbox")
    if inbox and inbox["token"] == state.session().token:
        _act_on(_post(), inbox, address.link())


@state.held()
def _act_on(post: _Post, inbox: dict[str, Any], link: dict[str, str]) -> None:
    post.cannot_keep = inbox["cannotKeep"]
    if not post.answered and (greeting := inbox.get("greeting")):
        post.answered = True
        try:
            _greet(post, greeting, link)
        except InputError as error:
            state.say(str(error))
    for letter in inbox["letters"]:
        if letter["number"] <= post.done:
            continue
        post.done = letter["number"]
        if letter["kind"] != "open":
            editor.apply(letter, resumed=letter["token"] != state.session().token)
            continue
        post.wanted = None
        try:
            if not letter["work"]:
                raise InputError("That work is no longer kept in this browser.")
            state.open_project(_unpacked(letter["work"]))
        except InputError as error:
            state.say(str(error))


def send() -> None:
    post, project = _post(), state.project()
    grid = project.grid
    if post.answered and (not post.packed or post.packed[0] is not grid):
        packed = zlib.compress(project_file.as_json(project_file.grid_document(grid)).encode(), 1)
        post.packed = grid, post.packed[1] + 1 if post.packed else 0, base64.b64encode(packed).decode()
    _, edition, packed_grid = post.packed or (grid, None, None)
    component = st.components.v2.component("courier", js=text.web_file("courier.js"))
    # The grid goes on its own, since Streamlit does not send an unchanged element again.
    component(key="parcel", data={"token": state.session().token, "edition": edition, "grid": packed_grid})
    news = {
        "token": state.session().token,
        "answered": post.answered,
        "done": post.done,
        "wanted": post.wanted,
        "edition": edition,
        "changed": project is not post.untouched,
        "view": project_file.as_json(project_file.view_document(project)),
        "title": grid.title,
        "size": counted(len(grid.varieties), "variety"),
        "address": address.current(),
    }
    component(key=_KEY, data=news, on_inbox_change=receive)
