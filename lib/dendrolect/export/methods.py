"""Every setting behind a result, in sentences for a methods section."""

import platform
from collections.abc import Iterable, Iterator
from importlib.metadata import version

from dendrolect.clustering import LINKAGES, Partition
from dendrolect.distance.words import WordDistances
from dendrolect.evaluation.resampling import METHODS, Resampling
from dendrolect.grid.comparison import PARTS, SWITCHES
from dendrolect.messages import counted, listing
from dendrolect.project import Project


def _of_words(words: WordDistances) -> Iterator[str]:
    how = words.comparison
    parts = "; ".join(
        f"{label if label.startswith(('XX', 'Uni')) else label.lower()} {options[getattr(how.reading, part)]}"
        for part, (label, options) in PARTS.items()
    )
    yield f"Words were read with the preset {how.preset}{', changed' if how.is_preset_changed else ''} ({parts})."
    # The rules and the standardising have sentences of their own.
    for name, (label, meaning) in SWITCHES.items():
        if name not in ("rules_on", "standardise") and getattr(how, name):
            yield f"The setting “{label}” was on. {meaning}"
    if rules := how.active_rules:
        edges = {
            "anywhere": "",
            "start": " at the start of a word",
            "end": " at the end of a word",
            "whole": " as a whole word",
        }
        listed = (
            f"{r.old} → {r.new or '∅'}{edges[r.where]}" + (f" in {listing(r.varieties, 3000)}" if r.varieties else "")
            for r in rules
        )
        yield f"These rules were applied first, in one pass: {'; '.join(listed)}."
    yield f"The distance ({words.measure.name}) is {words.measure.definition}."
    if words.measure.has_items:
        if any(item.has_alternatives for item in words.slots.words):
            yield words.measure.on_alternatives
        over = (
            "the mean over the items that both have"
            if words.measure.averaged
            else "the sum over the items that both have, times all items ÷ shared items"
        )
        yield f"The distance between two varieties is {over}."


def methods_paragraph(project: Project, partition: Partition, runs: Iterable[Resampling] = ()) -> list[str]:
    grid, distances, linkage = project.grid, partition.tree.distances, LINKAGES[partition.tree.method]
    over = f"over {counted(len(distances.items), 'item')}" if distances.items else "from a ready distance matrix"
    sentences = [f"{counted(len(distances.labels), 'variety')} were compared {over}."]
    for noun, names in (("Varieties", grid.left_out_varieties), ("Items", grid.left_out_items)):
        if names:
            sentences.append(f"{noun} left out by choice: {listing(sorted(names), 5000)}.")
    if distances.words:
        sentences += _of_words(distances.words)
    elif distances.variables:
        scaled = "standardised by their population standard deviation" if grid.comparison.standardise else "as they are"
        sentences.append(f"The measure is {distances.unit}, on the variables {scaled}.")
    sentences += distances.notices
    sentences.append(
        f"The tree was built by {linkage.method} (R: {linkage.r_name}); ties went to the first in row order."
    )
    sentences += [partition.tree.rooting()] if partition.tree.joined else []
    sentences += [f"A height is {linkage.height}.", partition.describe()]
    for run in runs:
        sentences.append(
            f"Stability was tested by {METHODS[run.method]}: "
            f"{counted(run.draws, 'draw')} with shuffled rows, seed {run.seed}."
        )
    versions = ", ".join(f"{package} {version(package)}" for package in ("NumPy", "SciPy", "RapidFuzz"))
    versions += ", and the feature table of PanPhon 0.22" if grid.comparison.measure == "features" else ""
    return [
        *sentences,
        f"Software: Dendrolect {version('dendrolect')}, with Python {platform.python_version()}, {versions}.",
    ]
