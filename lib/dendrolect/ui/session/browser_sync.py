"""The link with the browser: it brings the user's acts, and takes a snapshot of the work to be kept there.

The browser numbers its acts and repeats them until a snapshot confirms them, so that each is carried out once and in
order, though Streamlit merges reruns, the screen changes or the server restarts. web/sync.js is the other end.
"""

import logging
from contextlib import suppress
from secrets import token_hex
from typing import Any, Literal

import streamlit as st
from pydantic import BaseModel, ConfigDict, ValidationError

from dendrolect.messages import InputError
from dendrolect.project.examples import empty
from dendrolect.ui import components
from dendrolect.ui.session import address, draft, snapshot
from dendrolect.ui.session.acts import Act, perform
from dendrolect.ui.session.acts.performing import arguments_for
from dendrolect.ui.session.packing import pack
from dendrolect.ui.session.snapshot import Snapshot, restore
from dendrolect.ui.session.state import Session
from dendrolect.ui.session.work import Work

KEY = "sync"


class _Numbered(BaseModel):
    """What every act has. `work` is the key of the opening that it is meant for."""

    model_config = ConfigDict(extra="allow")
    number: int
    kind: str
    work: str | None = None


class _Inbox(BaseModel):
    token: str = ""
    # The version of the work that the browser has stored, and the sending of the grid that it holds.
    saved: str | None = None
    holds: str | None = None
    acts: list[_Numbered] = []


def _version(work: Work) -> str:
    return f"{work.key} {work.changes}"


def _open(
    session: Session,
    work: str,
    link: dict[str, str] | None = None,
    new: Literal["import", "empty"] | None = None,
    snapshot: Snapshot | None = None,
    view: dict[str, str] | None = None,
    byUser: bool = False,
) -> None:
    """`view` is what the tab was looking at before it was reloaded."""
    if link is not None:
        opened = address.open_link(work, link)
    elif new:
        opened = Work(work, draft.take() if new == "import" else empty())
    else:
        opened = restore(work, snapshot)
    for name, text in (view or {}).items():
        with suppress(ValueError):
            opened.view.take_text(name, text, opened.grid)
    if not (link or byUser or session.work):
        address.apply_view(opened.view, session.link, opened.grid)
    if view is None and not session.work and session.link.get("lacks") == "data":
        shown = (
            "an example is shown. Ask its sender for the project file"
            if link is not None
            else "your latest work is shown"
        )
        opened.say(f"This address does not carry the data that it was made for, so {shown}.", "info")
    session.work = opened


def _carry_out(session: Session, act: Act) -> None:
    try:
        if act["kind"] == "open":
            _open(session, **arguments_for(_open, act))
        elif act["kind"] == "preview":
            draft.correct(draft.current(), **arguments_for(draft.correct, act))
        elif session.work and session.work.key == act["work"]:
            perform(session.work, act)
        elif session.work and (not session.work.message or session.work.message.drawn_at):
            # Where an opening has just failed, its message says more.
            raise InputError("A change came for work that is no longer open, and was not made.")
    except Exception as error:
        # Left unconfirmed, the act would come again and fail for ever.
        if not isinstance(error, InputError):
            logging.getLogger(__name__).exception("An act failed: %s", act["kind"])
        session.work = session.work or address.open_link(token_hex(), {})
        session.work.say(str(error) if isinstance(error, InputError) else "That failed, and nothing was changed.")


def _inbox(session: Session) -> _Inbox:
    with suppress(ValidationError):
        inbox = _Inbox.model_validate((st.session_state.get(KEY) or {}).get("inbox"))
        if inbox.token == session.token:
            return inbox
    return _Inbox()


def receive(session: Session) -> None:
    inbox = _inbox(session)
    with session.lock:
        for act in inbox.acts:
            if act.number <= session.done:
                continue
            # Work is not closed before the browser has its last change.
            if act.kind == "open" and session.work and inbox.saved != _version(session.work):
                break
            _carry_out(session, dict(act))
            session.done = act.number


def _remark(work: Work) -> dict[str, Any] | None:
    if not (remark := work.remark):
        return None
    remark.note_drawn()
    undos = work.history.edits_since(remark.edit) if remark.edit else 0
    return {"text": remark.text, "edit": remark.edit, "undos": undos, "since": remark.drawn_at}


def send(session: Session) -> None:
    # The grid that was last sent whole, and the present one.
    base, packed = st.session_state.get("packed", (None, None))
    with session.lock:
        session.runs += 1
        # An address that names only a tab or a colouring asks for no other work than the visitor's own.
        link = session.link if address.names_data(session.link) else {}
        news: dict[str, Any] = {"token": session.token, "run": session.runs, "done": session.done, "link": link}
        if work := session.work:
            with work.lock:
                if not packed or packed.grid is not work.grid:
                    packed = pack(work.grid, packed)
                if not (edits := base and packed.edits_since(base)):
                    base, edits = packed, packed.edits_since(packed)
                    st.session_state["packed_when"] = f"{session.token} {session.runs}"
                news["work"] = {
                    "key": work.key,
                    "version": _version(work),
                    "kept": work.kept,
                    "canUndo": bool(work.history.past),
                    "canRedo": bool(work.history.future),
                    "remark": _remark(work),
                    "view": work.view.texts(),
                    "gridDigest": packed.digest,
                    "edits": edits,
                    "snapshot": snapshot.without_grid(work, packed, session.screen),
                }
    st.session_state["packed"] = base, packed
    # The grid goes on its own, since Streamlit does not send an unchanged element again. It does encode it again, so
    # the grid is left out once the browser has said that it holds it.
    sent = st.session_state.get("packed_when")
    is_held = not base or _inbox(session).holds == sent
    components.mount("sync", {"grid": None if is_held else {**base.whole(), "sent": sent}}, key="packed-grid")
    components.mount("sync", {"news": news}, key=KEY, on_inbox_change=lambda: None)


def drawn(session: Session, work: Work) -> None:
    """The last element of every run, by which the browser knows that the page is whole. It brings the result."""
    outcome = {"work": work.key, "result": snapshot.result(work), "change": work.result_change}
    with st.container(key="hidden-end"):
        components.mount("sync", {"drawn": [session.token, session.runs], "outcome": outcome}, key="drawn")
