"""The browser's side of the screens: the modules in web/, and the way to put one on the page."""

import hashlib
import time
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

WEB = Path(__file__).parent / "web"
# A module is kept, since even a second import of it would wait behind all else that the page has to do.
_LOADER = """const modules = {};
export default async (component) => {
    const name = component.data.module;
    component.parentElement.ariaBusy = "true";
    modules[name] ??= await import(new URL(`%s/${name}.js`, location.href));
    await modules[name].default(component);
    component.parentElement.ariaBusy = null;
}"""


@cache
def _edition() -> str:
    """Part of the modules' address, so that no browser holds on to old ones."""
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(WEB.glob("*.*")))).hexdigest()[:12]


@cache
def style() -> str:
    return "".join(
        (WEB / name).read_text(encoding="utf-8")
        for name in ("page.css", "fields.css", "figures.css", "heatmap.css", "preview.css", "judging.css")
    )


def serve() -> None:
    """Begins each run. A component of the first kind is the one way to have Streamlit serve a folder of modules."""
    last = st.session_state.get("run", 0)
    st.session_state["run"] = last + 1
    st.session_state["sent"] = {key: sent for key, sent in st.session_state.get("sent", {}).items() if sent[0] >= last}
    folder = declare_component(f"web-{_edition()}", WEB)
    st.session_state["module"] = st.components.v2.component(
        "module", js=_LOADER % f"component/{folder.name}", isolate_styles=False
    )


def mount(module: str, data: dict[str, Any], key: str, **options: Any) -> None:
    """The module's default export is called with `data` now, and again whenever that changes."""
    # Streamlit sends a large element as a reference if the browser has had it lately. The browser may drop it while
    # that is on its way, and then cuts the connection. With `since`, only what the very last run sent is ever the same.
    run, sent = st.session_state["run"], st.session_state["sent"]
    last_run, last_data, since = sent.get(key, (None, None, run))
    since = since if last_run == run - 1 and last_data == data else run
    sent[key] = run, data, since
    st.session_state["module"](data={**data, "module": module, "since": since}, key=key, **options)


def last_sent(key: str) -> dict[str, Any] | None:
    """The data of a module that was on the page in the run before."""
    data: dict[str, Any] | None = st.session_state["sent"].get(key, (None, None))[1]
    return data


def mount_picture(module: str, data: dict[str, Any], key: str, is_large: bool = False) -> None:
    """The script rests after a run's first new picture, or the browser would lay out all that follows before it."""
    mount(module, data, key)
    run = st.session_state["run"]
    if st.session_state["sent"][key][2] == run and st.session_state.get("waited_in") != run:
        st.session_state["waited_in"] = run
        # About as long as the drawing takes.
        time.sleep(0.06 if is_large else 0.04)
