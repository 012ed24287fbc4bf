"""The kinds of map, for the screen and for paper."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from dendrolect.analysis import Analysis
from dendrolect.figures import colourings
from dendrolect.figures.figure import Figure
from dendrolect.figures.plane import Colouring, coloured, place_map
from dendrolect.geography.map_geometry import MOST_POINTS, MapGeometry
from dendrolect.transcription.cells import CellReader

_MOST_CLUSTERS, _MOST_SOUNDS = 12, 4


@dataclass(frozen=True)
class Subject:
    """What a figure is of, where it needs more than the cut. What is not there gives way to the first that is."""

    reference: str = ""
    item: str = ""
    sounds: str = ""
    # The linkage and the measure of the tree that a tanglegram sets against the chosen one.
    linkage: str = ""
    measure: str = ""
    # Two sounds, as in "ʔ for k".
    difference: str = ""

    def difference_in(self, analysis: Analysis) -> tuple[str, str] | None:
        first, _, second = self.difference.partition(" for ")
        is_known = analysis.aligned and {first, second} <= set(analysis.aligned.segments)
        return (first, second) if is_known else next(iter(differences(analysis)), None)

    def reference_in(self, analysis: Analysis) -> str:
        return self.reference if self.reference in analysis.distances.labels else analysis.distances.labels[0]

    def item_in(self, analysis: Analysis) -> str:
        return self.item if self.item in analysis.distances.items else analysis.distances.items[0]


def differences(analysis: Analysis) -> list[tuple[str, str]]:
    """The strongest few that mark each of the largest clusters."""
    membership = analysis.partition.membership
    largest = sorted(np.argsort(-np.bincount(membership), kind="stable")[:_MOST_CLUSTERS].tolist())
    sounds = (sound for at in largest for sound in analysis.evidence(membership == at).sounds[:_MOST_SOUNDS])
    return list(dict.fromkeys((sound.inside, sound.outside) for sound in sounds))


class MapKind(NamedTuple):
    title: str
    colouring: Callable[[Analysis, Subject], Colouring]
    caption: str
    # The parts of the subject that it takes.
    asks: Sequence[str] = ()
    is_of_cut: bool = False
    needs_run: bool = False
    needs_colour: bool = False
    least_places: int = 1


def _clusters(analysis: Analysis, _: Subject) -> Colouring:
    verdicts = analysis.stability.verdicts if analysis.stability else ()
    return colourings.by_cluster(analysis.partition, analysis.names, verdicts)


def _certainty(analysis: Analysis, _: Subject) -> Colouring:
    return colourings.by_certainty(analysis.partition, analysis.names, analysis.tests[0].certainty)


def _item(analysis: Analysis, subject: Subject) -> Colouring:
    sounds = CellReader(analysis.project.grid.comparison)(subject.sounds)
    return colourings.by_item(analysis.distances, subject.item_in(analysis), [own for own in sounds if own])


def _sound(analysis: Analysis, subject: Subject) -> Colouring:
    clusters = colourings.by_cluster(analysis.partition, analysis.names)
    if not (analysis.aligned and (pair := subject.difference_in(analysis))):
        return replace(clusters, title="No sound marks any of these clusters")
    return colourings.by_sound(clusters, pair, *analysis.aligned.shares(*pair))


MAPS = {
    "clusters": MapKind("Clusters", _clusters, "The clusters of the varieties, by place.", is_of_cut=True),
    "certainty": MapKind(
        "Certainty",
        _certainty,
        "The clusters and their certainty. A place is pale if resampling often parts it from its cluster.",
        is_of_cut=True,
        needs_run=True,
    ),
    "differences": MapKind(
        "Differences",
        lambda analysis, _: colourings.by_differences(analysis.distances),
        "The borders between neighbours, darker where they are further apart.",
        least_places=3,
    ),
    "continuum": MapKind(
        "Continuum",
        lambda analysis, _: colourings.by_continuum(analysis.scaling),
        "The first three axes of classical multidimensional scaling, as red, green and blue.",
        needs_colour=True,
    ),
    "distance": MapKind(
        "Distance from one variety",
        lambda analysis, subject: colourings.by_distance(analysis.distances, subject.reference_in(analysis)),
        "The distance of each variety from {reference}, which is ringed.",
        ("reference",),
    ),
    "item": MapKind("One item", _item, "What the varieties have for “{item}”.", ("item", "sounds")),
    "sound": MapKind("One sound", _sound, "The isogloss of one sound, over the clusters.", ("difference",)),
}


def maps_for(analysis: Analysis) -> list[str]:
    words = analysis.distances.words
    has = {"item": analysis.distances.items, "difference": words and words.measure.name != "categorical"}
    fitting = (name for name, kind in MAPS.items() if len(analysis.places.rows) >= kind.least_places)
    return [name for name in fitting if all(has.get(part, True) for part in MAPS[name].asks)]


def on_screen(analysis: Analysis, size: tuple[int, int], as_areas: bool = False) -> MapGeometry:
    """Names are placed for a size, but a map of many areas has none, and one serves for all sizes."""
    places = len(analysis.places.rows)
    if places > MOST_POINTS:
        return analysis.map_geometry((760, 640))
    is_tall = places > 25 and size[0] > 600 and not analysis.project.grid.outline
    return analysis.map_geometry((size[0], 2 * size[1]) if is_tall else size, as_areas)


def coloured_map(analysis: Analysis, colouring: Colouring, size: tuple[int, int] = (760, 640)) -> Figure:
    geometry = on_screen(analysis, size, colouring.between is not None)
    return coloured(place_map(geometry, analysis.tree.labels, colouring.memberships), colouring)
