"""All that marks one group of varieties against the others: sounds, words and cognate sets."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from dendrolect.cognates.sets import CognateSets
from dendrolect.evaluation.profiles import Marker
from dendrolect.evaluation.sounds import Group, Sound
from dendrolect.transcription.cells import spelt

_LEAST_HOLDING = 2 / 3


class OwnSet(NamedTuple):
    """A cognate set that only this group has, with its commonest form."""

    item: str
    form: str
    holders: int
    members: int
    is_judged: bool


@dataclass(frozen=True)
class Evidence:
    typical: str
    sounds: list[Sound] = field(default_factory=list)
    words: list[Marker] = field(default_factory=list)
    sets: list[OwnSet] = field(default_factory=list)

    def lines(self, most: int = 3) -> list[str]:
        """The strongest few: sounds first."""
        sounds = [sound.with_remark() for sound in self.sounds[:most]]
        return sounds + [marker.in_words() for marker in self.words[: max(1, most - len(sounds))]]


def own_sets(sets: CognateSets, inside: Group, outside: Group) -> list[OwnSet]:
    """Those that two thirds of the members with the item hold, and none of the others, half of whom have the item."""
    found = []
    for name, item in zip(sets.words.items, sets.items, strict=True):
        members, others = (int(item.words.recorded[group].sum()) for group in (inside, outside))
        if 2 * members < inside.sum() or 2 * others < max(outside.sum(), 1):
            continue
        for number, entries in enumerate(item.members):
            rows = np.unique([item.entries[at].row for at in entries])
            if not outside[rows].any() and (holders := int(inside[rows].sum())) >= _LEAST_HOLDING * members:
                forms = Counter(item.entries[at].form for at in entries if inside[item.entries[at].row])
                found.append(
                    OwnSet(name, spelt((forms.most_common(1)[0][0],)), holders, members, item.judged_sets[number])
                )
    return sorted(found, key=lambda one: (-one.holders, not one.is_judged))
