"""Controls that change the work. Each shows the work's value, and sends an act only for a click or a key.

Streamlit's own widgets also report when they are mounted or reset, and their reports can be dropped. web/field.js
draws these, and session/acts/ says what each act does.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from dendrolect.grid.comparison import SWITCHES
from dendrolect.ui import components
from dendrolect.ui.session import state
from dendrolect.ui.session.acts import Act


def _mount(type: str, label: str, act: Act, width: int | str = "content", key: str = "", **rest: Any) -> None:
    """A control whose label can change needs a `key`, or it would be replaced in the middle of a click."""
    session = state.session()
    data = {"type": type, "label": label, "act": {**act, "work": state.work().key}, "done": session.done, **rest}
    components.mount("field", data, key=f"field-{key or hash((label, act.get('name')))}", width=width)


def choice(
    label: str,
    act: Act,
    options: Mapping[Any, str],
    value: Any,
    width: int | str,
    advice: Mapping[Any, str] | None = None,
) -> None:
    """`options` are the values with their labels."""
    listed = [[option, shown, (advice or {}).get(option, "")] for option, shown in options.items()]
    _mount("choice", label, act, width, options=listed, value=value)


def number(label: str, act: Act, limits: tuple[float, float], step: float, width: int) -> None:
    """The cut's count or height. `limits` and `step` are for its buttons; what is typed goes to Python as it is."""
    _mount("number", label, act, width, limits=limits, step=step)


def text(label: str, act: Act, value: str, width: int | str, style: str = "") -> None:
    _mount("text", label, act, width, value=value, style=style)


def switch(name: str) -> None:
    """One of the grid's SWITCHES."""
    (label, advice), value = SWITCHES[name], getattr(state.grid().comparison, name)
    _mount("switch", label, {"kind": "setting", "name": name}, value=value, advice=advice)


def several(
    label: str, act: Act, names: Sequence[str], chosen: Collection[str], width: int, none: str = "None"
) -> None:
    """Each choice is an act of its own, with the `name`, and as its `value` whether that is now chosen."""
    _mount("several", label, act, width, names=names, value=[name for name in names if name in chosen], none=none)


def button(label: str, act: Act, icon: str = "", style: str = "", key: str = "") -> None:
    _mount("button", label, act, key=key, icon=icon, style=style)


def menu(label: str, entries: Sequence[tuple[str, str, Act]], icon: str) -> None:
    """Each entry is a label, an icon and an act."""
    _mount("menu", label, {}, entries=entries, icon=icon)
