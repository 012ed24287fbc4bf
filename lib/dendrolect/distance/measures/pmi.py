"""An edit distance whose costs are learnt by pointwise mutual information (Wieling, Prokić and Nerbonne 2009)."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from dendrolect.distance.measure import Measure
from dendrolect.distance.measures import vowel_consonant
from dendrolect.distance.ticks import in_ticks
from dendrolect.distance.weighted import Aligner
from dendrolect.jobs.progress import Progress
from dendrolect.messages import listing
from dendrolect.transcription.segmentation import Segmentation
from dendrolect.transcription.sounds import sound_class

MOST_ROUNDS = 50


def costs_from(counts: NDArray[np.int64]) -> NDArray[np.float64]:
    """0 for the pair with the most mutual information, 1 for that with the least and for pairs never aligned."""
    costs, seen = 1 - np.eye(len(counts)), counts > 0
    if seen.any():
        totals = counts.sum(axis=1).astype(float)
        information = np.log2(counts[seen] * totals.sum() / np.outer(totals, totals)[seen])
        if (spread := np.ptp(information)) > 1e-9:
            costs[seen] = (information.max() - information) / spread
    return costs


@dataclass(frozen=True, eq=False)
class Pmi(Measure):
    name = "pmi"
    advice = "Learns which sounds correspond, and makes those cheap: for an atlas with many sites and words."
    definition = (
        "an edit distance whose costs were learnt from the data, as the pointwise mutual information of aligned "
        "segments scaled from 0 to 1"
    )
    unit = "cost per word"
    rank = 50
    learns = True
    most_steps = 10**10

    numbers: dict[str, int] = field(default_factory=dict)
    costs: NDArray[np.float64] = field(default_factory=lambda: np.zeros((0, 0)))
    counts: NDArray[np.int64] = field(default_factory=lambda: np.zeros((0, 0), np.int64))
    rounds: int = 0
    settled: bool = False

    def cost(self, a: str, b: str) -> float:
        if a in self.numbers and b in self.numbers:
            return float(self.costs[self.numbers[a], self.numbers[b]])
        return float(a != b)

    def learnt(self, words: Segmentation, progress: Progress) -> "Pmi":
        """Align, count and cost, until the alignments come out as they did in an earlier round.

        Mostly that is the round before. Sometimes a few rare pairs go to and fro for ever.
        """
        aligner = Aligner(words.words)
        counts = aligner.aligned_pairs(aligner.costs(vowel_consonant.MEASURE.cost))
        rounds, settled, seen = 1, False, set()
        while not settled and rounds < MOST_ROUNDS:
            progress(1 - 0.8**rounds)
            seen.add(hash(counts.tobytes()))
            counts = aligner.aligned_pairs(in_ticks(costs_from(counts)))
            rounds, settled = rounds + 1, hash(counts.tobytes()) in seen
        numbers = {segment: number for number, segment in enumerate(aligner.segments)}
        return Pmi(numbers, costs_from(counts), counts, rounds, settled)

    def learnt_costs(self) -> list[tuple[str, str, float, int]]:
        segments = list(self.numbers)
        pairs = np.argwhere(np.triu(self.counts) > 0).tolist()
        rows = [(segments[b], segments[a], float(self.costs[a, b]), int(self.counts[a, b])) for a, b in pairs]
        return sorted(rows, key=lambda row: -row[3])

    def notices(self, words: Segmentation) -> list[str]:
        state = "settled after" if self.settled else "were still changing slightly after"
        notices = [f"The costs of pmi {state} {self.rounds} rounds of alignment."]
        if len(words.varieties) * len(words.items) < 2_000:
            notices.append("With under 2,000 words, the costs that pmi learns are mostly chance.")
        if unknown := sorted(segment for segment in words.segments if not sound_class(segment)):
            notices.append(f"Neither vowel nor consonant, so at first a plain substitution: {listing(unknown, 100)}.")
        return notices


MEASURE = Pmi()
