"""The browser's side of the screens: the modules in web/, and the way to put one on the page."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

WEB = Path(__file__).parent / "web"
_LOADER = """export default async (component) =>
    (await import(new URL(`%s/${component.data.module}.js`, location.href))).default(component);"""


@cache
def _edition() -> str:
    """Part of the modules' address, so that no browser holds on to old ones."""
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(WEB.glob("*.*")))).hexdigest()[:12]


@cache
def style() -> str:
    return "".join(
        (WEB / name).read_text(encoding="utf-8") for name in ("page.css", "fields.css", "figures.css", "heatmap.css")
    )


def serve() -> None:
    """A component of the first kind is the one way to have Streamlit serve a folder of modules."""
    folder = declare_component(f"web-{_edition()}", WEB)
    st.session_state["module"] = st.components.v2.component(
        "module", js=_LOADER % f"component/{folder.name}", isolate_styles=False
    )


def mount(module: str, data: dict[str, Any], **options: Any) -> None:
    """The module's default export is called with `data` now, and again whenever that changes."""
    st.session_state["module"](data={**data, "module": module}, **options)
