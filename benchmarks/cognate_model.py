"""Fits the model that proposes cognate sets, to families whose experts have judged them.

DENDROLECT_CORPUS=path/to/corpus python -m benchmarks.cognate_model
"""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import dendrolect as dl
from dendrolect.cognates import likelihood
from dendrolect.cognates.classes import CLASSES, FIRST_VOWEL
from dendrolect.cognates.forms import Forms
from dendrolect.cognates.model import BRIDGE_SIGNS, FILE, SIGNS, Model
from dendrolect.grid import Grid
from dendrolect.transcription.cells import CellReader
from dendrolect.transcription.judged import of_forms
from dendrolect.transcription.segmentation import Segmentation, segment

CREDIT = (
    "Fitted to the cognate judgements in Lexibank's editions (CC BY 4.0) of Auderset et al. 2023; Blum et al. 2023; "
    "Constenla Umaña 2005; Feleke 2021; Ferraz Gerardi and Reichert 2021; Galucio et al. 2015; Kolipakam et al. 2018; "
    "Líu, Wáng and Bǎi 2007; McElhanon 1967; Oskolskaya, Koile and Robbeets 2021; Saenko 2015; Sagart et al. 2019; "
    "and Walworth 2018."
)
# Each family counts alike, with so many of its pairs.
_PAIRS = 8_000


@dataclass(frozen=True, eq=False)
class Family:
    file: Path

    @cached_property
    def grid(self) -> Grid:
        return dl.read(self.file)

    @cached_property
    def words(self) -> Segmentation:
        return segment(self.grid)

    @cached_property
    def forms(self) -> Forms:
        return Forms.of(self.words, is_asjp=False)

    @cached_property
    def codes(self) -> NDArray[np.str_]:
        """The experts' set for each form, or nothing."""
        read = CellReader(self.grid.comparison)
        cells = (
            of_forms(self.grid.judgements.get(name, {}).get(variety, ()), item.typed[row], read, len(item.cell(row)))
            for name, item in zip(self.words.items, self.words.words, strict=True)
            for row, variety in enumerate(self.words.varieties)
        )
        return np.array(["".join(one.sets) for cell in cells for one in cell])

    @cached_property
    def pairs(self) -> tuple[NDArray, NDArray]:
        starts = self.forms.item_starts
        a, b = np.hstack([np.array(np.triu_indices(end - at, 1)) + at for at, end in pairwise(starts)])
        return a, b

    @cached_property
    def sample(self) -> tuple[NDArray, NDArray]:
        """The places of some judged pairs, and whether each is cognate."""
        a, b = (self.codes[side] for side in self.pairs)
        places = np.random.default_rng(0).choice(np.flatnonzero((a != "") & (b != "")), _PAIRS)
        return places, (a == b)[places]

    def class_shares(self, model: Model) -> tuple[NDArray, NDArray]:
        """How often two classes are aligned in cognates that differ, and how often they would be by chance."""
        coded, size = self.forms.coded, len(CLASSES)
        number = np.array([list(CLASSES).index(name) if name in CLASSES else size for name in coded.classes])
        spelt = np.array(
            ["".join(map(chr, number[own])) for own in np.split(coded.letters, coded.starts[1:-1])], object
        )
        a, b = self.pairs
        wanted = (self.codes[a] == self.codes[b]) & (self.codes[a] != "") & (spelt[a] != spelt[b])
        columns = number[coded.aligned(a[wanted], b[wanted], model.scores(coded.classes), self.forms.steps)[1]]
        counts = np.bincount(columns @ (size + 1, 1), minlength=(size + 1) ** 2).reshape(size + 1, -1)[:size, :size]
        shares = np.bincount(number[coded.letters], minlength=size + 1)[:size] / len(coded.letters)
        return (counts + counts.T) / (2 * counts.sum()), np.outer(shares, shares)

    def signs(self, model: Model) -> NDArray:
        table, edges = np.zeros((len(self.pairs[0]), len(SIGNS))), self.forms.pair_starts
        for places, found, weights in likelihood.signs(self.forms, model):
            table[places] = np.column_stack([found, weights])
        for own in np.split(table, edges[1:-1]):
            own[:, -1] = own[:, -1].mean() if len(own) else 0
        return table

    def bridge_signs(self, estimates: NDArray) -> NDArray:
        by_item = np.split(estimates, self.forms.pair_starts[1:-1])
        return np.concatenate([likelihood.bridge_signs(own, np.inf) for own in by_item if len(own)])


def families(corpus: Path) -> list[Family]:
    return list(map(Family, sorted((corpus / "families").glob("*.tsv"))))


def _regression(training: Sequence[Family], tables: Sequence[NDArray]) -> NDArray:
    """Logistic, by Newton's method."""
    signs = np.concatenate([table[family.sample[0]] for family, table in zip(training, tables, strict=True)])
    cognate, weights = np.concatenate([family.sample[1] for family in training]), np.zeros(signs.shape[1])
    for _ in range(10):
        p = likelihood.logistic(signs @ weights)
        weights += np.linalg.solve(
            signs.T * (p * (1 - p)) @ signs + np.eye(len(weights)), signs.T @ (cognate - p) - weights
        )
    return weights.round(4)


def fitted(training: Sequence[Family]) -> Model:
    is_vowel = np.arange(len(CLASSES)) >= FIRST_VOWEL
    start = np.where(np.outer(is_vowel, is_vowel), 0.2, np.where(is_vowel[:, None] == is_vowel, -1, -3))
    np.fill_diagonal(start, np.where(is_vowel, 1, 2))
    model = Model(start, np.zeros(len(SIGNS)), np.zeros(len(BRIDGE_SIGNS)))
    for _ in range(2):
        seen, chance = np.mean([family.class_shares(model) for family in training], axis=0)
        model = replace(model, class_scores=np.log((seen + 2e-4) / (chance + 2e-4)).round(2))
    tables = [family.signs(model) for family in training]
    weights = _regression(training, tables)
    bridges = [family.bridge_signs(table @ weights) for family, table in zip(training, tables, strict=True)]
    return replace(model, weights=weights, bridge_weights=_regression(training, bridges))


if __name__ == "__main__":
    found = fitted(families(Path(os.environ["DENDROLECT_CORPUS"])))
    parts = {
        "weights": zip(SIGNS, found.weights.tolist(), strict=True),
        "bridge weights": zip(BRIDGE_SIGNS, found.bridge_weights.tolist(), strict=True),
        "class scores": zip(CLASSES, found.class_scores.tolist(), strict=True),
    }
    blocks = (
        f' "{name}": {{\n' + ",\n".join(f'  "{key}": {value}' for key, value in rows) + "\n }"
        for name, rows in parts.items()
    )
    credit = f' "credit": {json.dumps(CREDIT, ensure_ascii=False)}'
    FILE.write_text("{\n" + ",\n".join([credit, *blocks]) + "\n}\n", encoding="utf-8")
