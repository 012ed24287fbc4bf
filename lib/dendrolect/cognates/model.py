"""The numbers behind a proposal. benchmarks/cognate_model.py fits them, and model.json credits the data."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dendrolect.cognates.classes import CLASSES

FILE = Path(__file__).with_name("model.json")
# docs/methods.md says what each is.
SIGNS = ("constant", "score", "regularity", "regularity per sound", "gaps", "varieties", "shorter", "longer", "item")
BRIDGE_SIGNS = ("constant", "first estimate", "bridge")
# What a match and a mismatch score where a letter is of no class, and what two segments gain by being the same.
_OTHER_MATCH, _OTHER_MISMATCH, _IDENTICAL = 2.0, -1.0, 0.3


@dataclass(frozen=True, eq=False)
class Model:
    # How much more often than by chance two classes are aligned in cognates, as a natural logarithm.
    class_scores: NDArray[np.float64]
    # Of two logistic regressions, over SIGNS and then over BRIDGE_SIGNS.
    weights: NDArray[np.float64]
    bridge_weights: NDArray[np.float64]

    def scores(self, classes: Sequence[str]) -> NDArray[np.float64]:
        """For every two segments, given the class of each."""
        numbers = {name: at for at, name in enumerate(CLASSES)}
        known, names = np.array([numbers.get(name, -1) for name in classes]), np.array(classes)
        others = np.where(names[:, None] == names, _OTHER_MATCH, _OTHER_MISMATCH)
        both = np.outer(known >= 0, known >= 0)
        return np.where(both, self.class_scores[np.ix_(known, known)], others) + _IDENTICAL * np.eye(len(names))


@cache
def shipped() -> Model:
    numbers = json.loads(FILE.read_text(encoding="utf-8"))
    return Model(
        np.array([numbers["class scores"][name] for name in CLASSES]),
        np.array([numbers["weights"][sign] for sign in SIGNS]),
        np.array([numbers["bridge weights"][sign] for sign in BRIDGE_SIGNS]),
    )
