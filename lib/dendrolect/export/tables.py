"""The results as tables, for CSV files, workbooks and screens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dendrolect.analysis import Analysis
from dendrolect.clustering import Partition, Tree
from dendrolect.clustering.support import support_percent
from dendrolect.distance import DistanceMatrix
from dendrolect.evaluation.stability import Stability, cluster_titles, recovery_in_words
from dendrolect.figures.colours import colour_code, colour_name, colours

Table = list[Sequence[str | float]]


@dataclass(frozen=True)
class ClusterEntry:
    number: int
    name: str
    members: list[str]
    colour: str
    code: str
    remark: str


def cluster_entries(partition: Partition, names: Sequence[str], remarks: Sequence[str] = ()) -> list[ClusterEntry]:
    return [
        ClusterEntry(
            at + 1, names[at], members, colour_name(colour), colour_code(colour), remarks[at] if remarks else ""
        )
        for at, (members, colour) in enumerate(zip(partition.clusters, colours(partition), strict=True))
    ]


def with_basis(table: Table, tree: Tree) -> Table:
    """In a last column, so that the table stays one for other programs."""
    notes = ["note", tree.distances.basis, *[""] * len(table)]
    return [(*row, note) for row, note in zip(table, notes, strict=False)] if tree.distances.basis else table


def distance_table(distances: DistanceMatrix) -> Iterator[Sequence[str | float]]:
    yield [distances.basis, *distances.labels]
    yield from ([label, *row.tolist()] for label, row in zip(distances.labels, distances.values, strict=True))


def cluster_table(partition: Partition, names: Sequence[str]) -> Table:
    entries = cluster_entries(partition, names)
    rows = [(variety, e.number, e.name, len(e.members), e.colour) for e in entries for variety in e.members]
    return with_basis([("variety", "cluster", "name", "size", "colour"), *rows], partition.tree)


def merge_table(tree: Tree, support: Sequence[float] | None = None) -> Table:
    """A cluster goes by its one variety, or by the merge that made it."""
    called: list[str] = list(tree.labels)
    rows: Table = [("merge", "first", "second", "height", "size")]
    for step, (i, j, height) in enumerate(tree.merges.tolist()):
        rows.append((step + 1, called[int(i)], called[int(j)], height, int(tree.linkage[step, 3])))
        called[int(i)] = f"merge {step + 1}"
    added: list[str | float] = ["support", *(support or ())]
    return with_basis([(*row, share) for row, share in zip(rows, added, strict=True)] if support else rows, tree)


def join_table(tree: Tree) -> Table:
    """The joins of neighbour joining, in the order in which they were made. The last is a single branch."""
    assert tree.joined
    called = [*tree.labels, *(f"join {step}" for step in range(1, len(tree.labels)))]
    joins = enumerate(tree.joined.joins.tolist(), 1)
    rows = ((step, called[int(a)], called[int(b)], first, second) for step, (a, b, first, second) in joins)
    return [("join", "first", "second", "first branch", "second branch"), *rows]


def stability_table(stability: Stability, names: Sequence[str], as_numbers: bool = False) -> Table:
    partition = stability.partition
    columns = (
        cluster_titles(partition, names),
        partition.clusters,
        stability.recovery,
        stability.support,
        stability.verdicts,
    )
    rows = [
        (
            title.removeprefix("cluster "),
            len(members),
            recovery if as_numbers else recovery_in_words(recovery),
            "–" if support is None else support if as_numbers else f"{support_percent(support)}%",
            verdict or "–",
        )
        for title, members, recovery, support, verdict in zip(*columns, strict=True)
    ]
    table: Table = [("Cluster", "Size", "Recovery", "Support", "Verdict"), *rows]
    return [row[:-1] for row in table] if stability.no_verdict else table


def site_table(analysis: Analysis) -> Table:
    """What a map of many places cannot name."""
    places, partition, stability = analysis.places, analysis.partition, analysis.stability
    rows: Table = [("variety", "latitude", "longitude", "cluster", "name", *(["certainty"] if stability else []))]
    for row, (longitude, latitude) in zip(places.rows.tolist(), places.points.tolist(), strict=True):
        own, certainty = int(partition.membership[row]), [round(stability.certainty[row], 3)] if stability else []
        rows.append((partition.tree.labels[row], latitude, longitude, own + 1, analysis.names[own], *certainty))
    return with_basis(rows, partition.tree)
