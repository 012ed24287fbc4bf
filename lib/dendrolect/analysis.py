"""All that follows from a project, each result computed once. Screens, exports and the command line all ask here."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from dendrolect import durations, limits
from dendrolect.cache import Cache
from dendrolect.clustering import FOUR, Partition, Tree, cluster
from dendrolect.clustering.ties import tied_merges
from dendrolect.cognates.advice import are_far_apart
from dendrolect.cognates.forms import check_size_for_sets
from dendrolect.cognates.sets import CognateSets, cognate_sets
from dendrolect.distance import DistanceMatrix, compare_grid, with_settings
from dendrolect.evaluation import profiles
from dendrolect.evaluation.agreement import cophenetic_correlation
from dendrolect.evaluation.alpha import cronbach_alpha
from dendrolect.evaluation.delta import Delta, delta_score
from dendrolect.evaluation.dividing import symbol_findings
from dendrolect.evaluation.evidence import Evidence, own_sets
from dendrolect.evaluation.linkage_table import LinkageTable, linkage_table
from dendrolect.evaluation.resampling import Resampling, bootstrap, methods_for
from dendrolect.evaluation.scaling import Scaling, mds
from dendrolect.evaluation.sounds import AlignedList, Group
from dendrolect.evaluation.stability import Stability
from dendrolect.jobs import memory
from dendrolect.jobs.progress import Progress, Watch, silent, unwatched
from dendrolect.messages import InputError
from dendrolect.project import Project, Run, SavedCut
from dendrolect.project.result import Result
from dendrolect.transcription import checks, symbols
from dendrolect.transcription.segmentation import Segmentation, segment

if TYPE_CHECKING:
    from dendrolect.geography.decay import Decay
    from dendrolect.geography.map_geometry import MapGeometry
    from dendrolect.geography.places import Places

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Analysis:
    project: Project
    cache: Cache = field(default_factory=Cache)
    watch: Watch = unwatched
    # The digest of the grid before the last edit, whose distances are mostly still right.
    earlier: str = ""

    def once(
        self, key: Hashable, label: str, compute: Callable[[Progress], T], expected: Callable[[], float] = float
    ) -> T:
        """A result for this grid. `key` names all else that it depends on, and `expected` gives its seconds."""

        def watched() -> T:
            began = time.monotonic()
            with self.watch(label, expected()) as progress:
                result = compute(progress)
            if time.monotonic() - began > 0.3:
                memory.give_back()
            return result

        return self.cache.remember(self.project.grid.digest, key, watched)

    def known(self, key: Hashable) -> bool:
        return self.cache.find(self.project.grid.digest, key) is not None

    def with_measure(self, measure: str) -> "Analysis":
        return replace(self, project=replace(self.project, grid=with_settings(self.project.grid, None, measure)))

    def at(self, saved: SavedCut) -> "Analysis":
        return replace(self, project=self.project.at(saved))

    def with_run(self, draws: int, seed: int, method: str | None = None) -> "Analysis":
        """With no method named, the one that suits the data."""
        return replace(self, project=self.project.with_run(method or self.methods[0], draws, seed))

    @property
    def follows_an_edit(self) -> bool:
        """Whether most of the distances can be taken from those of the grid before."""
        grid, earlier = self.project.grid, self.cache.find(self.earlier, "distances")
        if self.earlier == grid.digest or not (words := earlier and earlier.words):
            return False
        return bool(words.comparison == grid.comparison and words.measure.has_items and not words.measure.learns)

    @cached_property
    def distances(self) -> DistanceMatrix:
        grid = self.project.grid

        def compare(progress: Progress) -> DistanceMatrix:
            earlier = self.cache.find(self.earlier, "distances")
            lacking = set(grid.varieties).difference(grid.left_out_varieties, earlier.labels if earlier else ())
            if grid.left_out_varieties and lacking:
                # Other varieties are left out than before, so the distances of all are the better start.
                earlier = self.cache.find(replace(grid, left_out_varieties=frozenset()).digest, "distances") or earlier
            return compare_grid(grid, earlier, progress)

        def expected() -> float:
            return 0 if self.follows_an_edit else durations.of_distances(grid)

        return self.once("distances", "Comparing the words", compare, expected)

    @cached_property
    def _segmented(self) -> Segmentation:
        """Checks must not wait for the distances, which may be slow, or refused."""
        words = self.distances.words if self.known("distances") else None
        return words.slots if words else segment(self.project.grid)

    @property
    def findings(self) -> list[checks.Finding]:
        def check(_: Progress) -> list[checks.Finding]:
            found = checks.findings(self.project.grid, self._segmented)
            if (dividers := symbols.dividers(self._segmented)) and (aligned := self.aligned):
                found += symbol_findings(dividers, aligned)
            return sorted(found, key=lambda finding: -finding.weight)

        return self.once("checks", "Checking", check)

    def _tree_key(self, linkage: str) -> tuple[str, str, frozenset[str]]:
        labels = self.distances.labels
        outgroup = self.project.outgroup.intersection(labels if linkage == "nj" else ())
        return "tree", linkage, outgroup if len(outgroup) < len(labels) else frozenset()

    def tree_by(self, linkage: str) -> Tree:
        distances, key = self.distances, self._tree_key(linkage)
        return self.once(key, "Building the tree", lambda _: cluster(distances, linkage, key[2]))

    @cached_property
    def cognates(self) -> CognateSets:
        """Under any measure. Where that is not over sets, judgements are no part of the grid's digest."""
        grid = self.project.grid
        if not self.distances.words:
            raise InputError("Cognate sets need words, and these data have none.")
        if self.distances.words.sets:
            return self.distances.words.sets
        check_size_for_sets(grid)
        words = self.distances.words.slots
        first = self.once(
            "cognates", "Proposing cognate sets", lambda progress: cognate_sets(grid, words, None, progress)
        )
        return cognate_sets(grid, first.words, first)

    @property
    def suits_cognates(self) -> bool:
        words = self.distances.words
        return words is not None and self.once("suits", "Measuring", lambda _: are_far_apart(words.slots))

    @property
    def delta(self) -> Delta | None:
        distances = self.distances
        return self.once("delta", "Measuring", lambda _: delta_score(distances))

    @property
    def tree(self) -> Tree:
        return self.partition.tree

    def ties(self, tree: Tree) -> frozenset[int]:
        return self.once(("ties", tree.method, tree.outgroup), "Looking for ties", partial(tied_merges, tree))

    @cached_property
    def partition(self) -> Partition:
        return self.project.partition(self.tree_by(self.project.linkage))

    @property
    def has_tree(self) -> bool:
        """Whether the chosen tree is there without any computing."""
        return self.known("distances") and self.known(self._tree_key(self.project.linkage))

    @property
    def result(self) -> Result:
        return Result.of(self.partition, self.project.grid.digest)

    @property
    def recorded(self) -> Project:
        """The project with this result noted in it, as it goes into a file."""
        return replace(self.project, result=self.result)

    @cached_property
    def names(self) -> list[str]:
        return self.project.names_in(self.partition)

    @cached_property
    def four_cuts(self) -> dict[str, Partition]:
        return {name: self.tree_by(name).cut(count=self.partition.line.count) for name in FOUR}

    @property
    def linkage_table(self) -> LinkageTable:
        def fit(tree: Tree) -> float:
            return self.once(
                ("fit", tree.method, tree.outgroup), "Comparing the trees", lambda _: cophenetic_correlation(tree)
            )

        return linkage_table(self.four_cuts, self.partition.line, fit)

    @property
    def aligned(self) -> AlignedList | None:
        """None where the cells are no words, or have too many different segments to be sounds."""
        grid = self.project.grid
        if grid.kind != "words" or grid.comparison.measure == "categorical":
            return None
        if len((words := self._segmented).segments) > limits.WEIGHTED_SEGMENTS:
            return None
        is_asjp = grid.comparison.reading.segments == "asjp"
        return self.once("aligned", "Aligning the words", partial(AlignedList.of, words, is_asjp))

    def evidence(self, inside: Group, outside: Group | None = None) -> Evidence:
        """What marks these varieties against those, or against all the rest."""
        distances, aligned, others = self.distances, self.aligned, ~inside if outside is None else outside

        def gathered(_: Progress) -> Evidence:
            typical = profiles.typical_member(distances, np.flatnonzero(inside))
            sounds = aligned.sounds(inside, others) if aligned else []
            return Evidence(typical, sounds, profiles.markers(distances, inside, others))

        found = self.once(("evidence", inside.tobytes(), others.tobytes()), "Gathering the evidence", gathered)
        # Judgements are no part of the digest under an edit distance, so the sets are not kept with the rest.
        has_sets = distances.words and (distances.words.sets or self.project.grid.judgements) and self.can_have_sets
        return replace(found, sets=own_sets(self.cognates, inside, others)) if has_sets else found

    @cached_property
    def can_have_sets(self) -> bool:
        try:
            return bool(self.cognates)
        except InputError:
            return False

    def evidence_by_cluster(self, progress: Progress = silent) -> list[Evidence]:
        found = []
        for at in range(self.partition.count):
            found.append(self.evidence(self.partition.membership == at))
            progress(at / self.partition.count)
        return found

    @property
    def scaling(self) -> Scaling:
        distances = self.distances
        return self.once("scaling", "Scaling", lambda _: mds(distances, 3))

    @property
    def alpha(self) -> float:
        distances = self.distances
        return self.once("alpha", "Computing Cronbach's α", partial(cronbach_alpha, distances))

    @property
    def methods(self) -> list[str]:
        """The ways of resampling that these data allow, the most fitting first."""
        return methods_for(self.distances)

    def resampling(self, run: Run) -> Resampling:
        tree, label = self.tree, f"Building {run.draws:,} trees"
        return self.once(
            (run, tree.outgroup),
            label,
            partial(bootstrap, tree, run.draws, run.seed, run.method),
            partial(durations.of_run, tree.distances, tree.method, run.method, run.draws),
        )

    def has_trees_of(self, run: Run) -> bool:
        return self.known((run, self.tree.outgroup))

    def stability_by(self, method: str) -> Stability | None:
        run = self.project.run_by(method)
        if not run:
            return None
        return Stability(self.resampling(run), self.partition, self.alpha if method == "items" else None)

    @cached_property
    def stability(self) -> Stability | None:
        """By the most fitting method, if the project has such a run."""
        return self.stability_by(self.methods[0])

    @property
    def tests(self) -> list[Stability]:
        """Every run that the project has, the most fitting first."""
        return list(filter(None, map(self.stability_by, self.methods)))

    @property
    def resampled(self) -> Resampling | None:
        return self.stability.run if self.stability else None

    # Geography is imported where it is used, since pandas and Shapely would double the command line's start.

    @cached_property
    def places(self) -> "Places":
        from dendrolect.geography.places import places_of

        return places_of(self.project.grid, self.distances.labels)

    @property
    def places_key(self) -> Hashable:
        """Places are no part of the grid's digest, since the distances do not depend on them."""
        grid, places = self.project.grid, self.places
        points = (array.tobytes() for array in (places.rows, places.points, places.others))
        return *points, grid.outline, grid.holes, grid.borders

    def map_geometry(self, size: tuple[int, int], as_areas: bool = False) -> "MapGeometry":
        from dendrolect.geography.map_geometry import map_geometry

        grid, places, key = self.project.grid, self.places, ("map", self.places_key, size, as_areas)

        def drawn(_: Progress) -> "MapGeometry":
            # An edit of the words moves no place.
            return self.cache.find_for_any_grid(key) or map_geometry(grid, places, *size, as_areas)

        return self.once(key, "Drawing the map", drawn)

    @property
    def decay(self) -> "Decay":
        from dendrolect.geography.decay import decay

        return self.once(("decay", self.places_key), "Measuring", lambda _: decay(self.distances, self.places))
