"""Showing text that may hold the user's words. Streamlit would read it as Markdown, so it goes through here."""

from collections.abc import Iterable
from html import escape
from typing import Any, Literal

import streamlit as st

from dendrolect.markup import render


def plain(text: str, style: str = "plain", width: Literal["stretch", "content"] = "stretch") -> None:
    """A paragraph: plain, small, or a title."""
    st.html(f'<p class="dl-{style}">{escape(text)}</p>', width=width)


def small(text: str, width: Literal["stretch", "content"] = "stretch") -> None:
    plain(text, "small", width)


def note(text: str, tone: str = "info") -> None:
    st.html(f'<div class="dl-note dl-{tone}" role="{"alert" if tone == "error" else "status"}">{escape(text)}</div>')


def notices(texts: Iterable[str]) -> None:
    if items := "".join(f"<li>{escape(text)}</li>" for text in texts):
        st.html(f'<ul class="dl-small dl-notices">{items}</ul>')


def template(name: str, **values: Any) -> None:
    st.html(render(name, **values))
