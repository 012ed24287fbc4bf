"""The panels under the grid: checks, how words are read, and rules."""

from dataclasses import replace

import pandas as pd
import streamlit as st
from pandas.api.types import is_list_like

from dendrolect.distance.words import WordDistances
from dendrolect.export.profile import write_profile
from dendrolect.grid import PRESETS, Rule
from dendrolect.grid.comparison import PARTS, WHERE
from dendrolect.messages import InputError, counted, listing
from dendrolect.transcription.cells import cell_readers, spelt
from dendrolect.ui import controls, fields, results, subject, text
from dendrolect.ui.session import state
from dendrolect.ui.session.acts import perform

_PRESETS = {
    "phonetic": "IPA or another transcription: a letter with its marks is one segment, and K is not k.",
    "spelling": "Ordinary writing: case and punctuation do not count.",
    "exact": "Every code point counts as typed, as in R's stringdist.",
    "gabmap": "As Gabmap reads and compares words.",
    "segmented": "Segments are already parted by spaces, as in CLDF and LingPy.",
    "asjp": "ASJP's code: ~ joins the two symbols before it and $ the three; * and \" are marks.",
}
_PER_PAGE = 8


def panels() -> None:
    comparison = state.grid().comparison
    changed = comparison.is_preset_changed
    rules = counted(len(comparison.rules), "rule") + (", switched off" if not comparison.rules_on else "")
    for part, label, draw in (
        ("checks", "Checks: likely slips, and habits of sources", _checks),
        ("reading", f"How words are read: preset {comparison.preset}{', changed' if changed else ''}", _reading),
        ("rules", f"Rewriting rules: {rules if comparison.rules else 'none'}", _rules),
    ):
        if panel := controls.panel(label, part):
            with panel:
                draw()


def signs(words: WordDistances) -> None:
    """Buttons for each sign that counts as a sound. They add a rule that rewrites it as nothing, or as a slash."""
    if words.signs:
        with st.container(horizontal=True, gap="xsmall"):
            for sign in words.signs[:10]:
                fields.button(f"Drop {sign}", {"kind": "add rule", "rule": {"old": sign, "new": ""}})
                if words.comparison.reading.alternatives == "punctuation":
                    fields.button(f"{sign} parts alternatives", {"kind": "add rule", "rule": {"old": sign, "new": "/"}})


def _checks() -> None:
    work = state.work()
    try:
        found = results.analysis().findings
    except InputError as error:
        text.small(str(error))
        return
    st.caption(f"{counted(len(found), 'finding')}, the likeliest slips first." if found else "Nothing looks amiss.")
    listed = st.container(gap="xsmall")
    for number, finding in enumerate(controls.page_of(found, _PER_PAGE, "checks_page")):
        with listed, st.container(horizontal=True, vertical_alignment="center", wrap=False):
            text.plain(finding.text)
            # The key names the finding, so that a second click cannot land on the next.
            key = f"{number}-{hash(finding.text)}"
            if finding.swap:
                old, new = finding.swap
                act = {"kind": "swap letters", "cells": finding.cells, "old": old, "new": new}
                fields.button(f"Change {old} to {new}", act, key=key)
            elif finding.rule:
                label = f"Read {finding.rule.old} as {finding.rule.new}" if finding.rule.new else "Strip it"
                fields.button(label, {"kind": "add rule", "rule": vars(finding.rule)}, key=key)
            elif finding.leave_out:
                fields.button("Leave out", {"kind": "only these", "names": [finding.leave_out], "keep": False}, key=key)
            if finding.sounds and len(results.analysis().places.rows):
                subject.map_button(finding.sounds, key)
            st.button("Show", f"show-{work.key}-{key}", on_click=work.view.show_cells, args=(finding.cells[:2_000],))


def _reading() -> None:
    grid = state.grid()
    comparison = grid.comparison
    fields.choice("Preset", {"kind": "preset"}, {name: name for name in PRESETS}, comparison.preset, 255, _PRESETS)
    st.caption(
        _PRESETS[comparison.preset]
        + (" It is chosen anew after each edit until you pick one." if comparison.provisional else "")
    )
    with st.container(horizontal=True):
        fields.switch("first_morpheme")
        if grid.has_loans or comparison.without_loans:
            fields.switch("without_loans")
    if panel := controls.panel("Change its parts", "reading_parts", type="compact"):
        with panel.container(horizontal=True):
            for part, (label, options) in PARTS.items():
                fields.choice(label, {"kind": "setting", "name": part}, options, getattr(comparison.reading, part), 255)
    if grid.items:
        view = state.work().view
        item = view.item if view.item in grid.items else grid.items[0]
        controls.select("See an item's cells split into segments", grid.items, item, view.setter("item"), width=300)
        column, readers = grid.columns[grid.items.index(item)], cell_readers(comparison, grid.varieties)
        cells = zip(
            grid.varieties, column, (read(typed) for read, typed in zip(readers, column, strict=True)), strict=True
        )
        rows = [
            (v, typed, spelt(cell, " · ") or "not recorded", " / ".join(str(len(f)) for f in cell))
            for v, typed, cell in cells
        ]
        text.template("table", headings=["Variety", "As typed", "Segments", "Count"], rows=rows)


def _rule_table(rules: tuple[Rule, ...]) -> None:
    """In a form, so that a rule is not applied half typed."""
    varieties = list(dict.fromkeys([*state.grid().varieties, *(name for rule in rules for name in rule.varieties)]))
    rows = pd.DataFrame(
        [(r.old, r.new, list(r.varieties), r.where) for r in rules], columns=["old", "new", "in", "where"]
    )
    with st.form(f"rules-{state.work().key}-{hash(rules)}", border=False):
        table = st.data_editor(
            rows.astype({"old": str, "new": str, "where": str}),
            column_config={
                "old": st.column_config.TextColumn("Rewrite"),
                "new": st.column_config.TextColumn("As"),
                "in": st.column_config.MultiselectColumn("Only in", options=varieties, width="medium"),
                "where": st.column_config.SelectboxColumn(
                    "Where in a word", options=WHERE, default="anywhere", required=True
                ),
            },
            num_rows="dynamic",
            hide_index=True,
            placeholder="",
        )
        if st.form_submit_button("Apply the changes"):
            typed = [
                Rule(old, new if isinstance(new, str) else "", tuple(only) if is_list_like(only) else (), where)
                for old, new, only, where in table.itertuples(index=False)
                if isinstance(old, str) and old
            ]
            perform(state.work(), {"kind": "rules", "rules": typed})
            st.rerun()


def _rewritten(most: int) -> tuple[list[tuple[str, str, str, str]], int]:
    grid = state.grid()
    before = cell_readers(replace(grid.comparison, rules=()), grid.varieties)[0]
    readers = cell_readers(replace(grid.comparison, rules_on=True), grid.varieties)
    rows = []
    for item, column in zip(grid.items, grid.columns, strict=True):
        keys = list(zip(readers, column, strict=True))
        after = {key: spelt(new, " · ") for key in set(keys) if (new := key[0](key[1])) != before(key[1])}
        rows += [(v, item, key[1], after[key]) for v, key in zip(grid.varieties, keys, strict=True) if key in after]
    return rows[:most], len(rows)


def _rules() -> None:
    grid = state.grid()
    comparison = grid.comparison
    st.caption(
        "Rules rewrite letters before words are compared; the grid keeps them as typed. They apply in one pass, "
        "the longest match first, and a variety's own rule before the general one. Spaces part the new "
        "segments: tʃ is one, and a i two."
    )
    left, right = st.columns(2, gap="medium")
    with left:
        fields.switch("rules_on")
        _rule_table(comparison.rules)
        if absent := sorted({name for rule in comparison.rules for name in rule.varieties} - set(grid.varieties)):
            text.note(f"Some rules name varieties that are not in the grid: {listing(absent)}.", "warning")
    with right:
        if comparison.rules and grid.varieties:
            rows, changed = results.analysis().once("rewritten", "Rewriting", lambda _: _rewritten(200))
            verb = "change" if comparison.rules_on else "would change"
            st.caption(
                f"They {verb} {counted(changed, 'cell')}." + (" Here are the first 200." if changed > 200 else "")
            )
            text.template("table", headings=["Variety", "Item", "Before", "After"], rows=rows)
            controls.download("Save as an orthography profile", lambda: write_profile(comparison.rules), "profile.tsv")
        controls.upload("Load an orthography profile", "load profile")
