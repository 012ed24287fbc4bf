"""Distances as NEXUS, for SplitsTree."""

from dendrolect.distance import DistanceMatrix
from dendrolect.export.taxa import taxon_names


def write_nexus(distances: DistanceMatrix) -> str:
    names = taxon_names(distances.labels)
    rows = (
        " ".join([name, *(f"{value:.15g}" for value in row)])
        for name, row in zip(names, distances.values.tolist(), strict=True)
    )
    dimensions = f"DIMENSIONS NTAX={len(names)};"
    taxa = ["BEGIN TAXA;", dimensions, "TAXLABELS", *names, ";", "END;"]
    matrix = ["BEGIN DISTANCES;", dimensions, "FORMAT LABELS DIAGONAL TRIANGLE=BOTH;", "MATRIX", *rows, ";", "END;"]
    return "\n".join(["#NEXUS", distances.basis and f"[{distances.basis}]", *taxa, "", *matrix, ""])
