"""Import: take a file or pasted text, show how it was read, and let the user correct that before it counts."""

from typing import Any

import streamlit as st

from dendrolect.grid import Grid
from dendrolect.messages import listing, without
from dendrolect.read.choices import Question
from dendrolect.read.source import Source
from dendrolect.ui import fields, text
from dendrolect.ui.screens.grid import preview
from dendrolect.ui.session import draft as drafts
from dendrolect.ui.session import snapshot, state
from dendrolect.ui.session.draft import Draft

_ENCODINGS = {
    None: "As found",
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Windows, Western",
    "cp1250": "Windows, Central European",
    "cp1251": "Windows, Cyrillic",
    "cp1253": "Windows, Greek",
    "cp1254": "Windows, Turkish",
    "cp1257": "Windows, Baltic",
    "mac_roman": "Mac, Western",
    "utf_16_le": "UTF-16 with no mark",
    "gb18030": "Chinese (GB 18030)",
    "cp932": "Japanese (Shift JIS)",
}
_HOLDS = {
    None: "As found",
    "words": "Forms",
    "codes": "Codes or categories",
    "numbers": "Numbers",
    "distances": "Distances",
    "similarities": "Similarities",
    "sentences": "Sentences",
    "long": "One word a row (a long list)",
}


def _cancel() -> None:
    st.session_state["imports"] = st.session_state.get("imports", 0) + 1


def panel() -> None:
    # Under new keys the panel is empty and folded.
    round_ = f"{state.work().key}-{st.session_state.get('imports', 0)}"
    if (draft := drafts.current()) and draft.panel != round_:
        drafts.hold(draft := None)
    with st.expander("Import a file or pasted text", bool(draft), icon=":material/upload:", key=f"import-{round_}"):
        left, right = st.columns(2)
        # Streamlit empties these when another screen is shown, so only a change by the user ends the import.
        upload = left.file_uploader(
            "CSV, TSV, text, xlsx, xls, ods, a CLDF zip, a distance matrix or a project",
            key=f"upload-{round_}",
            on_change=drafts.hold,
            args=(None,),
        )
        pasted = right.text_area(
            "Or paste a table, sentences or R code",
            key=f"pasted-{round_}",
            height=100,
            placeholder="Latin: ea semper claudit XX fenestram\nFrench: elle toujours ferme la fenêtre",
            on_change=drafts.hold,
            args=(None,),
        )
        if not draft and upload:
            drafts.hold(draft := Draft(round_, Source(upload.name, upload.getvalue())))
        elif not draft and pasted.strip():
            drafts.hold(draft := Draft(round_, Source("Pasted text", pasted.encode(errors="replace"))))
        if draft:
            with st.container(key="import-preview"):
                _preview(draft)


def _preview(draft: Draft) -> None:
    outcome, act = draft.outcome, {"kind": "preview", "draft": draft.key}
    grid = outcome.project and outcome.project.grid

    with st.container(horizontal=True, vertical_alignment="bottom"):
        if grid:
            fields.button("Use this", {"kind": "open", "new": "import"}, style="primary")
        st.button("Cancel", on_click=_cancel)
        if draft.earlier:
            fields.button("Take back", {**act, "back": True}, icon="undo", style="take-back")
        text.small(draft.source.name)
        _file_choices(draft, act)
    left, right = st.columns([2, 1], gap="medium") if outcome.sheet else (None, st.container())
    with right:
        if isinstance(outcome.error, Question):
            text.note(outcome.error.text, "warning")
            for answer, changes in outcome.error.answers.items():
                fields.button(answer, {**act, "changes": changes})
        elif outcome.error:
            text.note(str(outcome.error), "error")
        elif grid:
            _result(grid)
    if left and outcome.sheet:
        with left:
            preview.show(outcome.sheet, outcome.layout, outcome.error, act)


def _result(grid: Grid) -> None:
    text.plain(snapshot.size(grid), "title")
    text.plain(f"{listing(grid.varieties, 6)}.")
    if grid.kind != "distances":
        text.small(f"Compared in: {listing(grid.items, 6)}.")
    for notice in grid.notices:
        if notice.kind == "warning":
            text.note(notice, "warning")
    text.notices(without(grid.notices, "warning"))


def _file_choices(draft: Draft, act: dict[str, Any]) -> None:
    sheet, choices, is_zip = draft.outcome.sheet, draft.choices, draft.source.data.startswith((b"PK", b"\xd0"))
    if sheet and len(sheet.names) > 1:
        names = {None: "As found" if sheet.name else "All"} | {name: name for name in sheet.names}
        fields.choice("Sheet", {**act, "name": "sheet"}, names, sheet.name or None, 180)
    if sheet or is_zip:
        kinds = _HOLDS if sheet else {kind: _HOLDS[kind] for kind in (None, "codes")}
        fields.choice("The cells hold", {**act, "name": "holds"}, kinds, choices.holds, 190)
    if not is_zip:
        fields.choice("Encoding", {**act, "name": "encoding"}, _ENCODINGS, choices.encoding, 150)
