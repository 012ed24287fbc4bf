"""The editable grid. Streamlit only holds its frame: web/grid_editor.js fills it from the browser's snapshot."""

import pandas as pd
from st_aggrid import AgGrid, JsCode

from dendrolect.ui import components
from dendrolect.ui.session import state

_ROW = 32
_OPTIONS = {
    "columnDefs": [],
    "rowHeight": _ROW,
    "headerHeight": 22,
    "tooltipShowMode": "whenTruncated",
    "tooltipShowDelay": 300,
    "animateRows": False,
    "suppressCellFocus": True,
    "suppressHeaderFocus": True,
    "suppressMovableColumns": True,
    "suppressNoRowsOverlay": True,
}
_READY = "function ({ api }) { window.parent.dendrolect.hold({ api, window }); }"
_PALETTE = {
    "Vowels": "ɨ ʉ ɯ ɪ ʏ ʊ ø ɘ ɵ ɤ ə ɛ œ ɜ ɞ ʌ ɔ æ ɐ ɶ ɑ ɒ",
    "Consonants": "ʈ ɖ ɟ ɡ ɢ ʔ ɱ ɳ ɲ ŋ ɴ ʙ ʀ ɾ ɽ ɸ β θ ð ʃ ʒ ʂ ʐ ɕ ʑ ç ʝ ɣ χ ʁ ħ ʕ ɦ ɬ ɮ ʋ ɹ ɻ ɰ ɭ ʎ ʟ ɫ ɥ ʍ ɓ ɗ ʄ ɠ "
    "ʘ ǀ ǃ ǂ ǁ ʦ ʣ ʧ ʤ ʨ ʥ",
    "Marks": "ː ˑ ˈ ˌ ʰ ʷ ʲ ˠ ˤ ʼ ᵐ ⁿ ᵑ \u0303 \u0325 \u0329 \u032a \u032f \u0324 \u0330 \u0361",
    "Tones": "\u0301 \u0300 \u0304 \u030c \u0302 \u030b \u030f ˥ ˦ ˧ ˨ ˩ ¹ ² ³ ⁴ ⁵",
}


def buttons(part: str) -> None:
    """The editor's own controls: `add`, `history`, `search` or `slots`. They act in step with what is typed."""
    view = state.work().view
    data = (
        {"part": part, "sought": view.sought, "timesSought": view.times_sought} if part == "search" else {"part": part}
    )
    components.mount(
        "grid_tools", data, key=f"grid-{part}", width="stretch" if part in ("search", "slots") else "content"
    )


def show() -> None:
    """Its key and rows never change, so the frame outlives every edit, and no key is lost while it loads anew."""
    AgGrid(
        pd.DataFrame(),
        {**_OPTIONS, "onGridReady": JsCode(_READY)},
        height=min(540, _ROW * (len(state.grid().varieties) + 1) + 44),
        key="grid-editor",
        update_on=[],
        allow_unsafe_jscode=True,
        use_json_serialization=True,
    )


def palette() -> None:
    groups = [[group, letters.split(" ")] for group, letters in _PALETTE.items()]
    components.mount("palette", {"groups": groups}, key="palette")
