"""Import: take a file or pasted text, show how it was read, and let the user correct that before it counts."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from dendrolect.messages import without
from dendrolect.read.orientation import OrientationError
from dendrolect.read.source import NONE, Source, column_letter
from dendrolect.ui import controls, fields, text
from dendrolect.ui.screens.grid import lining_up
from dendrolect.ui.session import draft as drafts
from dendrolect.ui.session import snapshot, state
from dendrolect.ui.session.draft import Draft

_ENCODINGS = {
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
    "words": "Forms",
    "codes": "Cognate codes",
    "numbers": "Numbers",
    "distances": "Distances",
    "sentences": "Sentences",
    "long": "One word a row (a long list)",
}


def _correction(draft: Draft, choice: str) -> dict[str, Any]:
    """Arguments for a control that corrects this choice."""
    return {"name": f"import-{draft.edition}-{choice}", "changed": lambda new: draft.correct(choice, new)}


def _cancel() -> None:
    st.session_state["imports"] = st.session_state.get("imports", 0) + 1


def panel() -> None:
    # Under new keys the panel is empty and folded.
    round_ = f"{state.work().key}-{st.session_state.get('imports', 0)}"
    with st.expander("Import a file or pasted text", icon=":material/upload:", key=f"import-{round_}"):
        left, right = st.columns(2)
        upload = left.file_uploader(
            "CSV, TSV, text, xlsx, xls, ods, a CLDF zip, a distance matrix or a project", key=f"upload-{round_}"
        )
        pasted = right.text_area(
            "Or paste a table, sentences or R code",
            key=f"pasted-{round_}",
            height=100,
            placeholder="Latin: ea semper claudit XX fenestram\nFrench: elle toujours ferme la fenêtre",
        )
        if upload:
            _preview(upload.file_id, upload.name, upload.getvalue)
        elif pasted.strip():
            _preview(pasted, "Pasted text", lambda: pasted.encode(errors="replace"))
        else:
            drafts.hold(None)


def _preview(identity: object, name: str, data: Callable[[], bytes]) -> None:
    draft = drafts.current()
    if draft is None or draft.identity != identity:
        drafts.hold(draft := Draft(identity, Source(name, data())))
    draft.read()
    source, grid = draft.source, draft.project and draft.project.grid

    if isinstance(draft.error, OrientationError):
        text.note("The words do not show whether the varieties are in rows or in columns. Please choose.", "warning")
    elif draft.error:
        text.note(str(draft.error), "error")
    elif grid:
        text.note(f"Read as {snapshot.size(grid)}. It opens as new work when you say so.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if draft.project:
            fields.button("Use this", {"kind": "open", "new": "import"}, style="primary")
        st.button("Cancel", on_click=_cancel)
        _main_choices(draft)
    if grid:
        text.notices(without(grid.notices, "warning"))
        for notice in grid.notices:
            if notice.kind == "warning":
                text.note(notice, "warning")
        if source.holds == "sentences":
            lining_up.show(grid, draft.replace_grid)
        else:
            rows = [(name, *row[:12]) for name, row in zip(grid.varieties[:5], grid.rows(), strict=False)]
            text.template(
                "table", headings=["Variety", *grid.headings[:12]], rows=[[c[:30] for c in row] for row in rows]
            )
    if source.rows or source.encoding or (draft.error and not source.data.startswith(b"PK")):
        with st.expander("Correct how it was read", expanded=bool(draft.error and source.rows), type="compact"):
            _further_choices(draft)


def _main_choices(draft: Draft) -> None:
    source = draft.source
    if source.varieties_in or isinstance(draft.error, OrientationError):
        control = _correction(draft, "varieties_in")
        controls.segmented("The varieties are in", ["rows", "columns"], source.varieties_in, **control)
    if source.has_codes and source.holds in ("words", "codes"):
        control = _correction(draft, "holds") | {"name": "import-compare"}
        controls.segmented("Compare", ["words", "codes"], source.holds, format_func=_HOLDS.get, **control)
    if len(source.sheets) > 1:
        controls.select("Sheet", source.sheets, source.sheet, width=200, **_correction(draft, "sheet"))


def _further_choices(draft: Draft) -> None:
    source = draft.source
    rows, header = source.rows, source.header_row
    width = min(max(map(len, rows[:200]), default=0), 10_000)

    def column(at: int) -> str:
        heading = rows[header][at] if header is not None and 0 <= header < len(rows) and at < len(rows[header]) else ""
        return "none" if at == NONE else f"{column_letter(at)}  {heading[:24]}"

    def row(at: int) -> str:
        return "none" if at == NONE else f"{at + 1}  {next(filter(None, rows[at]), '')[:24]}"

    def select(label: str, choice: str, options: Iterable[Any], shown: Callable[[Any], str]) -> None:
        controls.select(label, options, getattr(source, choice), format_func=shown, **_correction(draft, choice))

    def several(label: str, choice: str, options: Iterable[Any], shown: Callable[[Any], str]) -> None:
        controls.several(label, options, getattr(source, choice) or (), format_func=shown, **_correction(draft, choice))

    with st.container(horizontal=True):
        if not source.sheets:
            select("Encoding", "encoding", _ENCODINGS, _ENCODINGS.__getitem__)
        if rows:
            select("The cells hold", "holds", _HOLDS, _HOLDS.__getitem__)
        if header is not None:
            select("Header row", "header_row", [NONE, *range(min(len(rows), max(50, header + 1)))], row)
        if source.name_column is not None:
            select("Column of names", "name_column", [NONE, *range(width)], column)
        for place, label in enumerate(("Variety", "Meaning", "Form") if source.long_columns else ()):
            _long_column(draft, place, label, width, column)
    if header is not None and not source.long_columns:
        with st.container(horizontal=True):
            several("Rows set aside", "rows_aside", range(header + 1, min(len(rows), 10_000)), row)
            several("Columns set aside", "columns_aside", range(width), column)
            several("About the variety, not compared", "about", source.headings, str)
    if rows:
        _file_as_read(source, min(width, 14))


def _long_column(draft: Draft, place: int, label: str, width: int, shown: Callable[[int], str]) -> None:
    columns = draft.source.long_columns or ()

    def changed(column: int) -> None:
        draft.correct("long_columns", (*columns[:place], column, *columns[place + 1 :]))

    controls.select(label, range(width), columns[place], changed, f"import-{draft.edition}-{label}", format_func=shown)


def _file_as_read(source: Source, width: int) -> None:
    header = NONE if source.header_row is None else source.header_row

    def style(row: int, column: int) -> str:
        if row < header or row in (source.rows_aside or ()) or column in (source.columns_aside or ()):
            return "aside"
        return "name" if row == header or column == source.name_column else ""

    shown = [at for at in range(len(source.rows)) if at < max(header, 0) + 7 or at >= len(source.rows) - 2][-40:]
    rows = [(at + 1, [(cell[:60], style(at, c)) for c, cell in enumerate(source.rows[at][:width])]) for at in shown]
    text.template("preview", letters=map(column_letter, range(width)), rows=rows)
