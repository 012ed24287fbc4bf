"""From each earlier version of the project file to the present one."""

from dataclasses import replace
from typing import Any

from dendrolect.grid import Rule
from dendrolect.project.model import Project
from dendrolect.transcription.rules import letter_by_letter


def filled_in(document: dict[str, Any]) -> dict[str, Any]:
    """With all that later versions have added, as empty."""
    if document.get("version") == 1:
        document = {**document, "version": 2, "runs": [], "saved_cuts": [], "groups_column": None}
    if document.get("version") == 2:
        document = {
            **document,
            "version": 3,
            "outgroup": [],
            "grid": {**document["grid"], "holes": [], "judgements": {}},
        }
    return document


def with_rules_in_segments(project: Project) -> Project:
    """Before version 3 a rule wrote plain text; and where case was lowered, the first of N and n served for both."""
    old, first = project.grid.comparison, dict[tuple, Rule]()
    rules = []
    for rule in old.rules:
        new = (
            first.setdefault((rule.old.lower(), rule.varieties, rule.where), rule).new
            if old.reading.lowered
            else rule.new
        )
        rules.append(replace(rule, new=new if old.reading.segments == "spaced" else letter_by_letter(new)))
    if tuple(rules) == old.rules:
        return project
    grid = replace(project.grid, comparison=replace(old, rules=tuple(rules)))
    runs = (
        replace(run, grid_digest=grid.digest) if run.grid_digest == project.grid.digest else run for run in project.runs
    )
    return replace(project, grid=grid, runs=tuple(runs))
