"""The examples in data/, listed with their sources in examples.toml."""

import tomllib
from dataclasses import replace

from dendrolect.distance import with_settings
from dendrolect.grid import Comparison, Grid, edits
from dendrolect.grid.slots import for_the_screen
from dendrolect.project.model import Project
from dendrolect.project.opening import open_path
from dendrolect.read.choices import Choices
from dendrolect.read.profile import read_profile
from dendrolect.read.source import Source
from dendrolect.resources import DATA

EXAMPLES = tomllib.loads((DATA / "examples.toml").read_text(encoding="utf-8"))


def example(name: str) -> Project:
    entry = EXAMPLES[name]
    grid = for_the_screen(open_path(DATA / entry.get("file", f"{name}.csv"), Choices(varieties_in="rows")).grid)
    grid = with_settings(grid, entry.get("preset"), standardise=entry.get("standardise"))
    if "rules" in entry:
        rules = read_profile(Source(entry["rules"], (DATA / entry["rules"]).read_bytes()))
        grid = replace(grid, comparison=replace(grid.comparison, rules=rules, rules_on=False))
    grid = replace(grid, title=entry["title"], source=entry["source"], notices=())
    return Project(grid, entry.get("linkage", "complete"))


def empty() -> Project:
    grid = Grid((), (), (), comparison=replace(Comparison().with_preset("spelling"), provisional=True))
    return Project(edits.add_items(edits.add_varieties(grid, [""] * 4), [""] * 5))
