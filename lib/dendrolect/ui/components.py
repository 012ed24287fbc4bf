"""The browser's side of the screens: the modules in web/, and the way to put one on the page."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

WEB = Path(__file__).parent / "web"
_LOADER = """export default async (component) => {
    component.parentElement.ariaBusy = "true";
    await (await import(new URL(`%s/${component.data.module}.js`, location.href))).default(component);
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
