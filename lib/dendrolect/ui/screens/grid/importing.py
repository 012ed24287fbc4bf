"""Import: take a file or pasted text, show how it was read, and let the user correct that before it counts."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from dendrolect.grid import Grid
from dendrolect.messages import InputError, counted, without
from dendrolect.project import Project
from dendrolect.project.opening import open_source
from dendrolect.read.orientation import OrientationError
from dendrolect.read.source import NONE, Source, column_letter
from dendrolect.ui import controls, results, text
from dendrolect.ui.screens.grid import lining_up
from dendrolect.ui.session import browser_sync, state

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
# A correction voids those that were made on top of the old reading.
_VOIDS = {
    "sheet": ("header_row", "name_column", "rows_aside", "columns_aside", "about", "holds", "long_columns"),
    "header_row": ("rows_aside", "columns_aside", "about", "long_columns"),
    "name_column": ("rows_aside", "columns_aside", "about"),
    "varieties_in": ("about",),
}


@dataclass
class _Draft:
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
        self.source = Source(self.source.name, self.source.data, **self.corrections)
        self.project = self.error = None
        try:
            with results.progress_area(), st.spinner("Reading…"):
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

    def control(
        self, choice: str, shown: Any = None, stored: Callable[[Any], Any] = lambda value: value
    ) -> dict[str, Any]:
        value = getattr(self.source, choice) if shown is None else shown
        return controls.bound(f"import-{self.edition}-{choice}", value, lambda new: self.correct(choice, stored(new)))


def _close() -> None:
    st.session_state.pop("draft", None)
    st.session_state["imports"] = st.session_state.get("imports", 0) + 1


def _accept(project: Project) -> None:
    state.open_project(project)
    _close()


def _open_earlier(key: str) -> None:
    browser_sync.ask_for(st.session_state[key])
    _close()


def panel() -> None:
    round_ = st.session_state.get("imports", 0)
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
            st.session_state.pop("draft", None)
            if earlier := browser_sync.earlier_work():
                key = f"earlier-{round_}"
                label = "Or open earlier work that this browser has kept"
                st.selectbox(label, earlier, None, earlier.__getitem__, key, on_change=_open_earlier, args=(key,))


def _preview(identity: object, name: str, data: Callable[[], bytes]) -> None:
    draft: _Draft | None = st.session_state.get("draft")
    if draft is None or draft.identity != identity:
        draft = st.session_state["draft"] = _Draft(identity, Source(name, data()))
    if not (draft.project or draft.error):
        draft.read()
    source, grid = draft.source, draft.project and draft.project.grid

    if isinstance(draft.error, OrientationError):
        text.note("The words do not show whether the varieties are in rows or in columns. Please choose.", "warning")
    elif draft.error:
        text.note(str(draft.error), "error")
    elif grid:
        shape = counted(len(grid.varieties), "variety") + (
            f" × {counted(len(grid.items), 'item')}" if grid.kind != "distances" else ""
        )
        text.note(f"Read as {shape}. Nothing is replaced until you say so.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if draft.project:
            st.button("Use this", type="primary", on_click=_accept, args=(draft.project,))
        st.button("Cancel", on_click=_close)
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


def _main_choices(draft: _Draft) -> None:
    source = draft.source
    if source.varieties_in or isinstance(draft.error, OrientationError):
        st.segmented_control(
            "The varieties are in", ["rows", "columns"], required=True, **draft.control("varieties_in")
        )
    if source.has_codes and source.holds in ("words", "codes"):
        control = controls.bound("import-compare", source.holds, lambda holds: draft.correct("holds", holds))
        st.segmented_control("Compare", ["words", "codes"], format_func=_HOLDS.__getitem__, required=True, **control)
    if len(source.sheets) > 1:
        st.selectbox("Sheet", source.sheets, width=200, **draft.control("sheet"))


def _further_choices(draft: _Draft) -> None:
    source = draft.source
    rows, header = source.rows, source.header_row
    width = min(max(map(len, rows[:200]), default=0), 10_000)

    def column(at: int) -> str:
        heading = rows[header][at] if header is not None and 0 <= header < len(rows) and at < len(rows[header]) else ""
        return "none" if at == NONE else f"{column_letter(at)}  {heading[:24]}"

    def row(at: int) -> str:
        return "none" if at == NONE else f"{at + 1}  {next(filter(None, rows[at]), '')[:24]}"

    with st.container(horizontal=True):
        if not source.sheets:
            st.selectbox("Encoding", _ENCODINGS, format_func=_ENCODINGS.__getitem__, **draft.control("encoding"))
        if rows:
            st.selectbox("The cells hold", _HOLDS, format_func=_HOLDS.__getitem__, **draft.control("holds"))
        if header is not None:
            tops = [NONE, *range(min(len(rows), max(50, header + 1)))]
            st.selectbox("Header row", tops, format_func=row, **draft.control("header_row"))
        if source.name_column is not None:
            st.selectbox("Column of names", [NONE, *range(width)], format_func=column, **draft.control("name_column"))
        for place, label in enumerate(("Variety", "Meaning", "Form") if source.long_columns else ()):
            _long_column(draft, place, label, width, column)
    if header is not None and not source.long_columns:
        with st.container(horizontal=True):
            aside = draft.control("rows_aside", source.rows_aside or [])
            st.multiselect("Rows set aside", range(header + 1, min(len(rows), 10_000)), format_func=row, **aside)
            aside = draft.control("columns_aside", source.columns_aside or [])
            st.multiselect("Columns set aside", range(width), format_func=column, **aside)
            about = draft.control("about", [heading for heading in source.about or () if heading in source.headings])
            st.multiselect("About the variety, not compared", source.headings, **about)
    if rows:
        _file_as_read(source, min(width, 14))


def _long_column(draft: _Draft, place: int, label: str, width: int, shown: Callable[[int], str]) -> None:
    columns = draft.source.long_columns or ()

    def changed(column: int) -> None:
        draft.correct("long_columns", (*columns[:place], column, *columns[place + 1 :]))

    st.selectbox(
        label,
        range(width),
        format_func=shown,
        **controls.bound(f"import-{draft.edition}-{label}", columns[place], changed),
    )


def _file_as_read(source: Source, width: int) -> None:
    header = NONE if source.header_row is None else source.header_row

    def style(row: int, column: int) -> str:
        if row < header or row in (source.rows_aside or ()) or column in (source.columns_aside or ()):
            return "aside"
        return "name" if row == header or column == source.name_column else ""

    shown = [at for at in range(len(source.rows)) if at < max(header, 0) + 7 or at >= len(source.rows) - 2][-40:]
    rows = [(at + 1, [(cell[:60], style(at, c)) for c, cell in enumerate(source.rows[at][:width])]) for at in shown]
    text.template("preview", letters=map(column_letter, range(width)), rows=rows)
