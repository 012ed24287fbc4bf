"""The linkages, and what each one's heights mean."""

from dataclasses import dataclass

SINGLE, COMPLETE, AVERAGE, WEIGHTED, WARD, CENTROID, DIVISIVE, JOINING = range(8)


@dataclass(frozen=True)
class Linkage:
    title: str
    r_name: str
    formula: int
    # Completes "A height is ...".
    height: str
    squared: bool = False

    @property
    def method(self) -> str:
        """As a sentence names it."""
        return "neighbour joining" if self.formula == JOINING else f"{self.title} linkage"

    @property
    def heading(self) -> str:
        return self.method[0].upper() + self.method[1:]

    @property
    def assumes_euclidean(self) -> bool:
        return self.formula in (WARD, CENTROID)


LINKAGES = {
    "single": Linkage("Single", "single", SINGLE, "the distance between the nearest members of the two clusters"),
    "complete": Linkage(
        "Complete", "complete", COMPLETE, "the distance between the farthest members of the two clusters"
    ),
    "average": Linkage("Average", "average", AVERAGE, "the mean distance between the members of the two clusters"),
    "ward": Linkage(
        "Ward", "ward.D2", WARD, "the root of twice the growth in the sum of squares within clusters", squared=True
    ),
    "weighted": Linkage(
        "Weighted", "mcquitty", WEIGHTED, "a mean distance in which both halves of a cluster weigh the same"
    ),
    "ward_d": Linkage("Ward.D", "ward.D", WARD, "Ward's criterion on distances that are not squared, as in Gabmap"),
    "centroid": Linkage(
        "Centroid",
        "centroid",
        CENTROID,
        "the distance between the two clusters' centres, so a later merge can lie lower",
        squared=True,
    ),
    "divisive": Linkage("Divisive", "diana", DIVISIVE, "the largest distance within the cluster that is split"),
    "nj": Linkage(
        "Neighbour joining",
        "ape's nj",
        JOINING,
        "the mean distance between the two sides of a fork, raised where need be to that of a fork below it",
    ),
}
FOUR = ("single", "complete", "average", "ward")
