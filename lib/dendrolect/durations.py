"""About how many seconds a job will take, from its size. The rates were measured on two cores."""

from dendrolect.distance import DistanceMatrix
from dendrolect.distance.measures import MEASURES
from dendrolect.evaluation.draws import MOST_UNCOMPILED
from dendrolect.grid import Grid


def of_distances(grid: Grid) -> float:
    """A measure's limit is about two minutes' work."""
    if grid.kind != "words":
        return 0
    measure, pairs = MEASURES[grid.comparison.measure], zip(grid.items, grid.columns, strict=True)
    columns = [column for item, column in pairs if item not in grid.left_out_items]
    if measure.has_items:
        steps = sum(len("".join(set(column))) ** 2 for column in columns)
    else:
        steps = sum(len(" ".join(column)) for column in columns) ** 2
    taking_part = 1 - len(grid.left_out_varieties) / max(len(grid.varieties), 1)
    # Past the limit, the job is refused at once.
    return 120 * share if (share := steps * taking_part**2 / measure.most_steps) <= 1 else 0


def of_run(distances: DistanceMatrix, linkage: str, method: str, draws: int) -> float:
    """A draw has a fixed part, its distances, and its tree."""
    n, per_pair = len(distances.labels), 8e-9 if method == "noise" else 0
    if method == "items" and distances.words:
        are_whole = all(item.per_edit == 1 for item in distances.words.tables)
        per_pair = len(distances.items) * (1e-10 if n <= MOST_UNCOMPILED else 8e-12 if are_whole else 5e-11)
    trees = {"divisive": 5e-5 * n + 7e-8 * n**2, "nj": 1.5e-5 * n + 4e-11 * n**3}
    return draws * (2e-4 + per_pair * n**2 + trees.get(linkage, 5e-9 * n**2))


def of_files(distances: DistanceMatrix) -> dict[str, float]:
    """The files that can take long: for their cells, their figures, or Cronbach's α."""
    n, k = len(distances.labels), len(distances.items)
    return {
        "working.xlsx": 4e-6 * n * (n + k),
        "distances.csv": 7e-7 * n**2,
        "distances.nex": 3e-7 * n**2,
        "captions.txt": 1 + 2e-3 * n,
        "report.html": 1 + 2e-3 * n + (3e-12 * (n * k) ** 2 if distances.words else 0),
    }


def of_export(distances: DistanceMatrix) -> float:
    return 3 + 1e-3 * len(distances.labels) + sum(of_files(distances).values())
