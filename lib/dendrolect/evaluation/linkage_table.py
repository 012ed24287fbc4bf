"""The four linkages at one count, set against each other."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from dendrolect.clustering import LINKAGES, Partition, Tree
from dendrolect.evaluation import agreement
from dendrolect.messages import listing


@dataclass(frozen=True)
class LinkageTable:
    headings: list[str]
    rows: list[list[str]]
    sentences: list[str]
    # For each sentence that names only some of the varieties that move, all of them.
    in_full: dict[str, list[str]]


def _rounded(value: float) -> str:
    return "–" if np.isnan(value) else f"{value:.3f}"


def linkage_table(
    four: Mapping[str, Partition], own: Partition, fit: Callable[[Tree], float] = agreement.cophenetic_correlation
) -> LinkageTable:
    """`own` is the current cut. It gets a row if it is of none of the four, and moves are counted from it."""
    model, cuts = own.tree.method, {**four, own.tree.method: own}
    titles = {name: LINKAGES[name].title for name in cuts}
    rand = {
        (a, b): agreement.adjusted_rand(cuts[a].membership.tolist(), cuts[b].membership.tolist())
        for a in cuts
        for b in cuts
    }
    rows = []
    for name, cut in cuts.items():
        sizes = sorted(map(len, cut.clusters), reverse=True)
        scores = (
            cut.silhouettes.mean(),
            fit(cut.tree),
            *(np.nan if other == name else rand[name, other] for other in cuts),
        )
        rows.append(
            [titles[name], ", ".join(map(str, sizes[:12])) + ("…" if len(sizes) > 12 else ""), *map(_rounded, scores)]
        )
    headings = [
        "Linkage",
        "Cluster sizes",
        "Mean silhouette",
        "Cophenetic correlation",
        *(f"With {t}" for t in titles.values()),
    ]

    common = agreement.common_clusters(list(four.values()))
    named = "; ".join(listing(members, 6) for members in common[:10]) + ("; and more" if len(common) > 10 else "")
    sentences = [
        f"All four find: {named}." if common else "No cluster is found by all four with exactly the same members."
    ]
    if len(common) == own.count:
        sentences = ["All four linkages find the same clusters."]
    in_full = {}
    for name, cut in cuts.items():
        if moved := [variety for names in agreement.moves(cut, cuts[model]).values() for variety in names]:
            verb = "moves" if len(moved) == 1 else "move"
            sentences.append(f"From {titles[model]} to {titles[name]}, {listing(moved, 6)} {verb} to another cluster.")
            if len(moved) > 6:
                in_full[sentences[-1]] = moved
    return LinkageTable(headings, rows, sentences, in_full)
