"""The browser's side of the screens: the modules in web/, and the way to put one on the page."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from dendrolect.ui import streamlit_insides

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
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(WEB.glob("[a-z]*.*")))).hexdigest()[:12]


@cache
def style() -> str:
    """The grid's frame loads its own."""
    sheets = (file for file in sorted(WEB.glob("[a-z]*.css")) if file.name != "grid_editor.css")
    return "".join(file.read_text(encoding="utf-8") for file in sheets)


def serve() -> None:
    """Begins each run."""
    streamlit_insides.begin_run()
    loader = _LOADER % streamlit_insides.served(f"web-{_edition()}", WEB)
    st.session_state["module"] = st.components.v2.component("module", js=loader, isolate_styles=False)


def mount(module: str, data: dict[str, Any], key: str, **options: Any) -> None:
    """The module's default export is called with `data` now, and again whenever that changes."""
    since = streamlit_insides.unchanged_since(key, data)
    st.session_state["module"](data={**data, "module": module, "since": since}, key=key, **options)
