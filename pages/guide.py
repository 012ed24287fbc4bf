"""The guide in docs/, shown in the app so that it needs no network."""

import re

import streamlit as st

from dendrolect.resources import HOME
from dendrolect.ui import screen

screen.begin()

with st.container(width=760):
    for place, part in enumerate(re.split(r"!\[.*\]\((.*)\)", (HOME / "docs/guide.md").read_text(encoding="utf-8"))):
        if place % 2:
            st.image(HOME / "docs" / part)
        else:
            st.markdown(part)
