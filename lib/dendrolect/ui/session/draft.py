"""An import under way: the file, the user's corrections, and how it reads with them."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from dendrolect.grid import Grid
from dendrolect.messages import InputError
from dendrolect.project import Project
from dendrolect.project.opening import open_source
from dendrolect.read.source import Source
from dendrolect.ui.progress import progress_bar

# A correction voids those that were made on top of the old reading.
_VOIDS = {
    "sheet": ("header_row", "name_column", "rows_aside", "columns_aside", "about", "holds", "long_columns"),
    "header_row": ("rows_aside", "columns_aside", "about", "long_columns"),
    "name_column": ("rows_aside", "columns_aside", "about"),
    "varieties_in": ("about",),
}


@dataclass
class Draft:
    identity: object
    source: Source
    corrections: dict[str, Any] = field(default_factory=dict)
    project: Project | None = None
    error: InputError | None = None

    @property
    def edition(self) -> int:
        """Changes whenever the labels of rows and columns do."""
        source = self.source
        return hash((self.identity, source.sheet, source.encoding, source.header_row, source.varieties_in))

    def read(self) -> None:
        if self.project or self.error:
            return
        self.source = Source(self.source.name, self.source.data, **self.corrections)
        try:
            with progress_bar("Reading"):
                self.project = open_source(self.source)
        except InputError as error:
            self.error = error.with_traceback(None)

    def correct(self, choice: str, value: Any) -> None:
        kept = {name: old for name, old in self.corrections.items() if name not in _VOIDS.get(choice, ())}
        if value == "codes" and self.source.long_columns:
            kept["long_columns"] = self.source.long_columns
        self.corrections = {**kept, choice: value}
        self.project = self.error = None

    def replace_grid(self, grid: Grid) -> None:
        self.project = Project(grid)


def current() -> Draft | None:
    draft: Draft | None = st.session_state.get("draft")
    return draft


def hold(draft: Draft | None) -> None:
    st.session_state["draft"] = draft


def take() -> Project:
    if not (draft := current()):
        raise InputError("The import was cut short. Import the file again.")
    draft.read()
    if not draft.project:
        raise InputError(str(draft.error))
    return draft.project
