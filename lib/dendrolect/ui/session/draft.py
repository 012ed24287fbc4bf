"""An import under way: the file, what the user has said of it, and how it reads with that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from dendrolect.grid.slots import for_the_screen
from dendrolect.messages import InputError
from dendrolect.project import Project
from dendrolect.project.opening import Attempt, attempt
from dendrolect.read.choices import Choices, Role
from dendrolect.read.layout import giving_role
from dendrolect.read.sheet import Axis, Place, Sheet
from dendrolect.read.source import Source
from dendrolect.ui.progress import progress_bar


@dataclass
class Draft:
    # The key of the panel that it was begun in.
    panel: str
    source: Source
    choices: Choices = field(default_factory=Choices)
    earlier: list[Choices] = field(default_factory=list)
    _outcome: Attempt | None = None
    _sheet: Sheet | None = None

    @property
    def key(self) -> str:
        """By this an act names the file and the sheet that it is meant for."""
        return str(hash((self.panel, self.source, self.choices.sheet, self.choices.encoding)))

    @property
    def outcome(self) -> Attempt:
        if not self._outcome:
            with progress_bar("Reading"):
                self._outcome = found = attempt(self.source, self.choices, self._sheet)
                # A saved project is left as it is.
                if found.project and found.sheet:
                    self._outcome = replace(found, project=Project(for_the_screen(found.project.grid)))
            self._sheet = self._outcome.sheet or self._sheet
        return self._outcome

    def correct(self, changes: Mapping[str, Any]) -> None:
        """What was said of one sheet's rows and columns does not hold for another's."""
        choices = (Choices() if "sheet" in changes else self.choices).changed(changes)
        if choices != self.choices:
            self.earlier.append(self.choices)
            self._take(choices)

    def take_back(self) -> None:
        if self.earlier:
            self._take(self.earlier.pop())

    def _take(self, choices: Choices) -> None:
        if (choices.sheet, choices.encoding) != (self.choices.sheet, self.choices.encoding):
            self._sheet = None
        self.choices, self._outcome = choices, None


def current() -> Draft | None:
    draft: Draft | None = st.session_state.get("draft")
    return draft


def hold(draft: Draft | None) -> None:
    st.session_state["draft"] = draft


def correct(
    current: Draft | None,
    draft: str,
    back: bool = False,
    role: Role | None = None,
    axis: Axis = "row",
    at: int = 0,
    changes: dict[str, Any] | None = None,
    name: str = "",
    value: str | None = None,
) -> None:
    """The act "preview": a click that gives a line a `role`, answers with `changes`, or chooses one `value`.

    One for an import that has since been closed is dropped.
    """
    if not current or current.key != draft:
        return
    if back:
        current.take_back()
    elif role:
        current.correct(giving_role(current.outcome.layout, current.choices, Place(axis, at), role))
    else:
        current.correct(changes or {name: value})


def take() -> Project:
    if not (draft := current()):
        raise InputError("The import was cut short. Import the file again.")
    if not draft.outcome.project:
        raise InputError(str(draft.outcome.error))
    return draft.outcome.project
