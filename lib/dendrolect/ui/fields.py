"""Controls that change the work. Each shows the work's value, and sends an act only for a click or a key.

Streamlit's own widgets also report when they are mounted or reset, and their reports can be dropped. web/field.js
draws these, and session/acts.py says what each act does.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from dendrolect.ui import components
from dendrolect.ui.session import state
from dendrolect.ui.session.acts import Act


def _mount(type: str, label: str, act: Act, width: int | str = "content", **rest: Any) -> None:
    session = state.session()
    data = {"type": type, "label": label, "act": {**act, "work": state.work().key}, "done": session.done, **rest}
    components.mount("field", data, key=f"field-{hash((label, act.get('name')))}", width=width)


def choice(
    label: str, act: Act, options: Mapping[Any, str], value: Any, width: int, advice: Mapping[Any, str] | None = None
) -> None:
    """`options` are the values with their labels."""
    listed = [[option, shown, (advice or {}).get(option, "")] for option, shown in options.items()]
    _mount("choice", label, act, width, options=listed, value=value)


def number(label: str, act: Act, limits: tuple[float, float], step: float, width: int) -> None:
    """The cut's count or height. `limits` and `step` are for its buttons; what is typed goes to Python as it is."""
    _mount("number", label, act, width, limits=limits, step=step)


def text(label: str, act: Act, value: str, width: int | str, style: str = "") -> None:
    _mount("text", label, act, width, value=value, style=style)


def switch(label: str, act: Act, value: bool, advice: str = "") -> None:
    _mount("switch", label, act, value=value, advice=advice)


def button(label: str, act: Act, icon: str = "", style: str = "") -> None:
    _mount("button", label, act, icon=icon, style=style)


def menu(label: str, entries: Sequence[tuple[str, str, Act]], icon: str) -> None:
    """Each entry is a label, an icon and an act."""
    _mount("menu", label, {}, entries=entries, icon=icon)
