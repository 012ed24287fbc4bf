"""From each earlier version of the project file to the present one."""

import hashlib
import json
from collections import namedtuple
from dataclasses import replace
from typing import Any

from dendrolect.distance import measures_for
from dendrolect.grid import Grid, Rule
from dendrolect.grid.comparison import SET_MEASURES
from dendrolect.messages import in_letters
from dendrolect.project.model import Project
from dendrolect.project.result import NOT_RECORDED
from dendrolect.transcription.judged import with_judgements_in_order
from dendrolect.transcription.rules import letter_by_letter


def filled_in(document: dict[str, Any]) -> dict[str, Any]:
    """With all that later versions have added, as empty."""
    if document.get("version") == 1:
        document = {**document, "version": 2, "runs": [], "saved_cuts": [], "groups_column": None}
    if document.get("version") == 2:
        grid = {**document["grid"], "holes": [], "judgements": {}}
        document = {**document, "version": 3, "outgroup": [], "grid": grid}
    if document.get("version") == 3:
        cuts = [{"letter": in_letters(at).upper(), **saved} for at, saved in enumerate(document["saved_cuts"])]
        document = {**document, "version": 4, "saved_cuts": cuts, "subset_cuts": [], "result": vars(NOT_RECORDED)}
    return document


def brought_up_to_date(project: Project, version: int) -> Project:
    """What has changed its meaning since that version, put in today's terms."""
    if version >= 4:
        return project
    old = project.grid
    grid = _with_rules_in_segments(old) if version < 3 else old
    # A judgement did not name its form.
    grid = with_judgements_in_order(grid, grid.judgements)
    # A run under another measure counts again once that measure is chosen.
    measures = {old.comparison.measure, *measures_for(old)} if project.runs else ()
    digests = {_old_digest(_under(old, measure)): _under(grid, measure) for measure in measures}
    runs = (
        replace(run, grid_digest=now.digest) if (now := digests.get(run.grid_digest)) else run for run in project.runs
    )
    return replace(project, grid=grid, runs=tuple(runs))


def _under(grid: Grid, measure: str) -> Grid:
    return replace(grid, comparison=replace(grid.comparison, measure=measure))


def _with_rules_in_segments(grid: Grid) -> Grid:
    """Before version 3 a rule wrote plain text; and where case was lowered, the first of N and n served for both."""
    old, first = grid.comparison, dict[tuple, Rule]()
    rules = []
    for rule in old.rules:
        serving = first.setdefault((rule.old.lower(), rule.varieties, rule.where), rule)
        new = serving.new if old.reading.lowered else rule.new
        rules.append(replace(rule, new=new if old.reading.segments == "spaced" else letter_by_letter(new)))
    return replace(grid, comparison=replace(old, rules=tuple(rules)))


def _old_digest(grid: Grid) -> str:
    """By this a run named its data before version 4. It took the settings as Python then printed them."""

    def as_printed(value: Any, names: str, **inner: Any) -> tuple:
        own = {name: inner.get(name, getattr(value, name)) for name in names.split()}
        return namedtuple(type(value).__name__, names)(**own)

    how, left_out = grid.comparison, (sorted(grid.left_out_varieties), sorted(grid.left_out_items))
    reading = as_printed(how.reading, "nfc lowered segments dropped brackets alternatives marked_gaps xx")
    rules = tuple(as_printed(rule, "old new varieties where") for rule in how.rules)
    settings = as_printed(
        how, "preset reading rules rules_on measure standardise provisional", reading=reading, rules=rules
    )
    text = repr((grid.kind, settings, grid.varieties, grid.items, left_out))
    text += "".join("\0".join(column) + "\1" for column in grid.columns)
    if how.reading.morphemes != "all" or how.without_loans:
        text += repr((how.reading.morphemes, how.without_loans))
    if how.without_loans or how.measure in SET_MEASURES:
        judged = (grid.judgements.get(item, {}) for item in grid.items)
        text += json.dumps([{name: [one[:3] for one in cell] for name, cell in cells.items()} for cells in judged])
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
