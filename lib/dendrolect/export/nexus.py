"""Distances as NEXUS, for SplitsTree."""

from dendrolect.distance import DistanceMatrix
from dendrolect.export.taxa import taxon_names


def write_nexus(distances: DistanceMatrix) -> str:
    names = taxon_names(distances.labels)
    numbers = " %.15g" * len(names)
    rows = (name + numbers % tuple(row.tolist()) for name, row in zip(names, distances.values, strict=True))
    dimensions = f"DIMENSIONS NTAX={len(names)};"
    taxa = ["BEGIN TAXA;", dimensions, "TAXLABELS", *names, ";", "END;"]
    matrix = ["BEGIN DISTANCES;", dimensions, "FORMAT LABELS DIAGONAL TRIANGLE=BOTH;", "MATRIX", *rows, ";", "END;"]
    return "\n".join(["#NEXUS", distances.basis and f"[{distances.basis}]", *taxa, "", *matrix, ""])
