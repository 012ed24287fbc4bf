"""The link with the browser: it brings the user's acts, and takes a snapshot of the work to be kept there.

The browser numbers its acts and repeats them until a snapshot confirms them, so that each is carried out once and in
order, though Streamlit merges reruns, the screen changes or the server restarts. web/sync.js is the other end.
"""

import logging
from secrets import token_hex
from typing import Any

import streamlit as st

from dendrolect.messages import InputError
from dendrolect.project.examples import empty
from dendrolect.ui import components
from dendrolect.ui.session import address, draft, snapshot
from dendrolect.ui.session.acts import ACTS, Act
from dendrolect.ui.session.packing import pack
from dendrolect.ui.session.state import Session
from dendrolect.ui.session.work import Work

KEY = "sync"


def _version(work: Work) -> str:
    return f"{work.key} {work.changes}"


def _opened(act: Act) -> Work:
    if act.get("link") is not None:
        return address.open_link(act["work"], act["link"])
    if act.get("new"):
        return Work(act["work"], draft.take() if act["new"] == "import" else empty())
    return snapshot.restore(act["work"], act["snapshot"])


def _carry_out(session: Session, act: Act) -> None:
    try:
        if act["kind"] == "open":
            session.work = _opened(act)
            if not act.get("byUser") and act.get("link") is None:
                address.apply_view(session.work.view, session.link)
        elif act["kind"] == "preview":
            draft.carry_out(act)
        elif session.work and session.work.key == act["work"]:
            ACTS[act["kind"]](session.work, act)
        elif session.work and (not session.work.message or session.work.message.drawn_at):
            # Where an opening has just failed, its message says more.
            raise InputError("A change came for work that is no longer open, and was not made.")
    except Exception as error:
        # Left unconfirmed, the act would come again and fail for ever.
        if not isinstance(error, InputError):
            logging.getLogger(__name__).exception("An act failed: %s", act["kind"])
        session.work = session.work or address.open_link(token_hex(), {})
        session.work.say(str(error) if isinstance(error, InputError) else "That failed, and nothing was changed.")


def _inbox(session: Session) -> dict[str, Any]:
    inbox = (st.session_state.get(KEY) or {}).get("inbox")
    return inbox if inbox and inbox["token"] == session.token else {}


def receive(session: Session) -> list[Act]:
    """Gives the acts that it has carried out."""
    inbox, done = _inbox(session), []
    with session.lock:
        for act in inbox.get("acts", ()):
            if act["number"] <= session.done:
                continue
            # Work is not closed before the browser has its last change.
            if act["kind"] == "open" and session.work and inbox["saved"] != _version(session.work):
                break
            _carry_out(session, act)
            session.done = act["number"]
            done.append(act)
    return done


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
                    "canUndo": bool(work.past),
                    "canRedo": bool(work.future),
                    "gridDigest": packed.digest,
                    "edits": edits,
                    "snapshot": snapshot.without_grid(work, packed, session.screen),
                }
    st.session_state["packed"] = base, packed
    # The grid goes on its own, since Streamlit does not send an unchanged element again. It does encode it again, so
    # the grid is left out once the browser has said that it holds it.
    sent = st.session_state.get("packed_when")
    is_held = not base or _inbox(session).get("holds") == sent
    components.mount("sync", {"grid": None if is_held else {**base.whole(), "sent": sent}}, key="packed-grid")
    components.mount("sync", {"news": news}, key=KEY, on_inbox_change=lambda: None)


def drawn(session: Session) -> None:
    """The last element of every run, by which the browser knows that the page is whole."""
    with st.container(key="hidden-end"):
        components.mount("sync", {"drawn": [session.token, session.runs]}, key="drawn")
