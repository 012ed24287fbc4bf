"""What every screen starts with."""

from contextlib import suppress
from urllib.parse import urlsplit

import streamlit as st

from dendrolect.analysis import Analysis
from dendrolect.markup import STYLE
from dendrolect.messages import counted, listing
from dendrolect.resources import HOME, STATIC
from dendrolect.ui import charts, components, progress, results, settings, text, vega
from dendrolect.ui.session import address, browser_sync, snapshot, state
from dendrolect.ui.upgrade import restart_if_upgraded

SCREENS = ("Grid", "Items", "Distances", "Trees", "Clusters", "Stability", "Map", "Steps", "Export")
_THROUGH_APP = "through_app"


class _NoClustersError(Exception):
    """Ends a screen early. After st.stop, the page could not be marked as drawn."""


def _navigation() -> "st.Page":
    pages = [st.Page(HOME / "pages" / f"{title.lower()}.py", title=title, default=title == "Grid") for title in SCREENS]
    return st.navigation(
        [*pages, st.Page(HOME / "pages" / "guide.py", title="Guide", icon=":material/help:")], position="top"
    )


def run_app() -> None:
    restart_if_upgraded()
    st.set_page_config(page_title="Dendrolect", page_icon=STATIC / "icon.svg", layout="wide")
    page = _navigation()
    st.html(f"<style>{STYLE}{components.style()}</style>")
    progress.make_room()
    session = st.session_state.setdefault("session", state.Session(address.asked()))
    components.serve()
    vega.prepare()
    if session.screen != page.title:
        session.screen = page.title
        if session.work:
            session.work.drop_messages()
    browser_sync.receive(session)
    with st.container(key="hidden"):
        browser_sync.send(session)
    if not session.work:
        # Nothing is drawn before the browser has said which work is open, so nothing can be done to the wrong one.
        text.plain("Opening your work…", "waiting")
        components.mount("ahead", {"vega": vega.address() if vega.is_ready() else None}, key="ahead")
        return
    address.write(session.work, session.screen)
    st.session_state[_THROUGH_APP] = True
    try:
        with suppress(_NoClustersError, progress.StoppedError):
            page.run()
    except Exception:
        browser_sync.drawn(session, session.work)
        raise
    # The screen may have chosen what the view had left open.
    address.write(session.work, session.screen)
    browser_sync.drawn(session, session.work)


def begin() -> None:
    """On a cold link Streamlit runs a file in pages/ without app.py. Declaring the navigation cures that."""
    if not st.session_state.pop(_THROUGH_APP, False):
        _navigation()
        st.rerun()


def messages() -> None:
    """The browser's notes on keeping the work, and the last refusal."""
    with st.container(key="messages"):
        components.mount("notes", {}, key="notes")
        if message := state.work().message:
            text.note(message.text, message.tone)
            message.note_drawn()


def begin_with_clusters(count: bool = True, height: bool = False) -> Analysis:
    """Draw the settings that all screens share, and give the analysis. Ends the screen if it has no clusters."""
    begin()
    bar = st.container(horizontal=True, vertical_alignment="bottom", key="settings")
    with bar:
        with st.container(width="stretch", gap=None, key="title"):
            text.plain(state.grid().title, "title")
            with (under_title := st.container(horizontal=True, vertical_alignment="center", gap="xsmall")):
                facts = snapshot.size(state.grid()), address.what_it_lacks(state.work())
                text.small(" · ".join(filter(None, facts)), "content")
                settings.way_back()
        settings.measure()
        settings.linkage()
    messages()
    with (reason := st.container()):
        analysis = results.clustered()
    if analysis is None:
        st.page_link(HOME / "pages" / "grid.py", label="Go to the grid", icon=":material/table:")
        raise _NoClustersError
    if analysis.tree.joined and (absent := sorted(analysis.project.outgroup.difference(analysis.tree.labels))):
        take = "takes" if len(absent) == 1 else "take"
        with reason:
            text.note(f"Of the outgroup, {listing(absent)} {take} no part, and so cannot root the tree.", "warning")
    charts.share(analysis)
    if analysis.partition.changes and not height:
        with under_title:
            text.small(f"· {counted(analysis.partition.count, 'cluster')} after changes by hand", "content")
    with bar:
        if analysis.tree.joined:
            settings.outgroup()
        if count:
            settings.count(analysis.partition)
        if height:
            settings.height(analysis.partition)
    return analysis


def where_data_go() -> str:
    host = urlsplit(st.context.url or "").hostname or "localhost"
    if host in ("localhost", "127.0.0.1", "::1"):
        where = "Your data stay on this computer"
    elif host.endswith(".streamlit.app"):
        where = "Your data go to Streamlit Community Cloud, in the US, and are held there in memory"
    else:
        where = "Your data go to the server that hosts this page, and are held there in memory"
    gathers = st.get_option("browser.gatherUsageStats")
    statistics = "Streamlit gathers usage statistics" if gathers else "no usage statistics are sent"
    lacks = address.what_it_lacks(state.work())
    sharing = f" To share this work, download the project: {lacks}." if lacks else ""
    return f"{where}; this browser keeps a copy; {statistics}.{sharing}"
