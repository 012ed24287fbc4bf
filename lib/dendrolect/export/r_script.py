"""An R script that rebuilds the tree and prints the clusters."""

import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from dendrolect.clustering import LINKAGES, Partition, cluster
from dendrolect.distance.ticks import TICKS
from dendrolect.distance.words import WordDistances
from dendrolect.markup import render_text
from dendrolect.transcription.cells import Cell

# The measures that stringdist can compute.
_FROM_WORDS = ("levenshtein", "sentence", "ldn", "categorical", "gabmap")
_PLAIN_LINKAGES = ("single", "complete", "average", "ward")
_MOST_PLAIN_ROWS, _MOST_PLAIN_ITEMS = 100, 40

# Rscript reads a long line in pieces, and fails if one ends inside a letter.
_LINE, _LONGEST_STRING = 600, 200


def _wrapped(values: Iterable[object]) -> str:
    lines = [""]
    for value in map(str, values):
        if lines[-1] and len(lines[-1]) + len(value) > _LINE:
            lines.append("")
        lines[-1] += f"{value}, "
    return "\n    ".join(map(str.rstrip, lines)).removesuffix(",")


def r_string(text: str) -> str:
    if len(text) > _LONGEST_STRING:
        pieces = (text[at : at + _LONGEST_STRING] for at in range(0, len(text), _LONGEST_STRING))
        return f"paste0({_wrapped(map(r_string, pieces))})"
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    hidden = ("Cc", "Cf", "Zl", "Zp")
    # R refuses such letters in its source. As bytes they mean the same in every locale.
    return (
        '"'
        + "".join(
            "".join(f"\\x{byte:02x}" for byte in c.encode()) if unicodedata.category(c) in hidden else c
            for c in escaped
        )
        + '"'
    )


def _words(words: WordDistances) -> dict[str, object]:
    used = set("".join(words.compared.segments))
    dot, slash = (
        next(sign for sign in (*signs, *map(chr, range(0x2500, 0x2600))) if sign not in used) for signs in ("·•", "/|")
    )

    def written(cell: Cell) -> str:
        return r_string(slash.join(dot.join(form) or dot for form in cell)) if cell else "NA"

    items = []
    for name, item in zip(words.items, words.compared.words, strict=True):
        cells = [*map(written, item.cells), "NA"]
        items.append((r_string(name), _wrapped(cells[at] for at in item.index.tolist())))
    return {
        "items": items,
        "dot": dot,
        "slash": slash,
        "measure": words.measure.name,
        "averaged": words.measure.averaged,
    }


def _plain_rows(words: WordDistances) -> list[list[str]] | None:
    """Each variety's words, if they are few, all recorded, and have a letter for each segment."""
    items = words.compared.words
    # R cannot plot a tree of two.
    if not 2 < len(words.varieties) <= _MOST_PLAIN_ROWS or len(words.slots.words) > _MOST_PLAIN_ITEMS:
        return None
    is_plain = all(item.recorded.all() and all(item.forms) for item in items)
    if not is_plain or any(len(segment) != 1 or segment == "/" for segment in words.compared.segments):
        return None
    rows = [["/".join(map("".join, item.cell(row))) for item in items] for row in range(len(words.varieties))]
    # R takes the names as those of arguments.
    are_names = all(len(name) <= _LONGEST_STRING and name.isprintable() for name in words.varieties)
    return rows if are_names and not {"deparse.level", "..."} & set(words.varieties) else None


def _outlasts_rounding(partition: Partition) -> bool:
    """Means over alternatives are not whole, so the short script rounds its sums. That could decide a tie."""
    tree = partition.tree
    rounded = replace(tree.distances, values=(tree.distances.values * 1e6).round() / 1e6)
    return bool((cluster(rounded, tree.method).merges[:, :2] == tree.merges[:, :2]).all())


def _plain_script(partition: Partition) -> str | None:
    """As a student would write it, where stringdist and hclust alone give our result."""
    tree, words = partition.tree, partition.tree.distances.words
    if not words or words.measure.name not in ("levenshtein", "sentence") or tree.method not in _PLAIN_LINKAGES:
        return None
    if partition.changes:
        return None
    # R makes equal single-linkage merges in another order.
    if (tree.method == "single" and not partition.has_height) or not (rows := _plain_rows(words)):
        return None
    has_alternatives = any("/" in cell for row in rows for cell in row)
    if has_alternatives and not _outlasts_rounding(partition):
        return None
    return render_text(
        "plain-analysis.R",
        has_alternatives=has_alternatives,
        rows=[(r_string(name), _wrapped(map(r_string, row))) for name, row in zip(tree.labels, rows, strict=True)],
        is_whole=words.measure.name == "sentence",
        linkage=LINKAGES[tree.method],
        count=partition.count,
        expected=_wrapped(partition.membership + 1),
    )


def write_script(partition: Partition) -> str:
    return _plain_script(partition) or _full_script(partition)


def _full_script(partition: Partition) -> str:
    tree, words = partition.tree, partition.tree.distances.words
    if words and words.measure.name not in _FROM_WORDS:
        words = None
    # Gabmap pairs alternatives in a way of its own.
    if words and words.measure.name == "gabmap" and any(item.has_alternatives for item in words.compared.words):
        words = None
    sides = tree.leaf_order[: tree.spans[-1][1]], tree.leaf_order[tree.spans[-1][1] :]
    return render_text(
        "analysis.R",
        varieties=_wrapped(map(r_string, tree.labels)),
        words=words and _words(words),
        ticks=TICKS,
        linkage=tree.method,
        one_side=_wrapped(row + 1 for row in sorted(min(sides, key=len).tolist())),
        rooting="at the outgroup" if tree.outgroup else "at the midpoint of its longest path",
        r_name=LINKAGES[tree.method].r_name,
        rule=partition.line.describe(),
        count=partition.line.count,
        by_hand=[
            (kind, tree.distances.row(a) + 1, tree.distances.row(b) + 1) for (kind, a, b, *_), _ in partition.changes
        ],
        expected=_wrapped(partition.membership + 1),
        height=repr(partition.height),
        has_height=partition.has_height and not partition.changes,
    )
