"""What every screen starts with."""

from urllib.parse import urlsplit

import streamlit as st

from dendrolect.analysis import Analysis
from dendrolect.markup import STYLE
from dendrolect.resources import HOME, STATIC
from dendrolect.ui import controls, results, text
from dendrolect.ui.session import address, browser_sync, state

SCREENS = ("Grid", "Distances", "Trees", "Clusters", "Stability", "Map", "Steps", "Export", "Guide")
_THROUGH_APP = "through_app"


def _navigation() -> "st.Page":
    pages = [st.Page(HOME / "pages" / f"{title.lower()}.py", title=title, default=title == "Grid") for title in SCREENS]
    return st.navigation(pages, position="top")


def run_app() -> None:
    st.set_page_config(page_title="Dendrolect", page_icon=STATIC / "icon.svg", layout="wide")
    page = _navigation()
    st.html(f"<style>{STYLE}{text.web_file('page.css')}</style>")
    st.session_state["progress_area"] = st.container(key="progress_area")
    address.open_link()
    browser_sync.receive()
    if state.session().screen != page.title:
        if state.session().screen:
            state.session().message = None
        state.session().screen = page.title
        state.session().revision += 1
    with st.container(key="hidden"):
        browser_sync.send()
    address.write(browser_sync.answered())
    st.session_state[_THROUGH_APP] = True
    page.run()


def begin() -> None:
    """On a cold link Streamlit runs a file in pages/ without app.py. Declaring the navigation cures that."""
    if not st.session_state.pop(_THROUGH_APP, False):
        _navigation()
        st.rerun()


def messages() -> None:
    with st.container():
        if message := state.session().message:
            text.note(message[1], message[0])
        if browser_sync.cannot_keep():
            text.note("This browser cannot keep your work, so a reload would lose it. Download the project.", "warning")


def begin_with_clusters(count: bool = True, height: bool = False) -> Analysis:
    """Draw the settings that all screens share, and give the analysis. Stops if there can be none."""
    begin()
    bar = st.container(horizontal=True, vertical_alignment="bottom")
    messages()
    with st.container():
        analysis = results.clustered()
    with bar:
        controls.title()
        controls.measure()
        controls.linkage()
        if analysis and count:
            controls.count(analysis.partition)
            if height:
                controls.height(analysis.partition)
    if analysis is None:
        st.page_link(HOME / "pages" / "grid.py", label="Go to the grid", icon=":material/table:")
        st.stop()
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
    return f"{where}; this browser keeps a copy; {statistics}."
