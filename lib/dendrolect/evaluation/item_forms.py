"""One item's forms in groups of like ones, so that their map has a pattern."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from dendrolect.cognates.classes import class_of
from dendrolect.transcription.segmentation import ItemWords
from dendrolect.transcription.segments import Form
from dendrolect.transcription.sounds import base

MOST_GROUPS = 8
# A form farther than this from every model is in no group.
_FARTHEST = 0.5


class FormGroup(NamedTuple):
    model: Form
    forms: list[Form]


def form_groups(item: ItemWords) -> list[FormGroup]:
    """Models are chosen one by one, each bringing the most sites nearer to a model. Each form joins its nearest."""
    times = Counter(form for row in range(len(item.index)) for form in dict.fromkeys(item.cell(row))).most_common()
    forms, weights = [form for form, _ in times], np.array([count for _, count in times])
    if len(forms) <= MOST_GROUPS:
        return [FormGroup(form, [form]) for form in forms]
    # Half of a difference is in the sound classes, so that a mark counts for less than another sound.
    ways = (list(map(list, forms)), [[class_of(segment) or segment for segment in form] for form in forms])
    apart = np.mean([process.cdist(way, way, scorer=Levenshtein.normalized_distance) for way in ways], axis=0)
    nearest, models = np.full(len(forms), _FARTHEST + 0.01), list[int]()
    for _ in range(MOST_GROUPS):
        models.append(int((np.maximum(nearest - apart, 0) @ weights).argmax()))
        nearest = np.minimum(nearest, apart[models[-1]])
    own = np.where(nearest <= _FARTHEST, apart[models].argmin(axis=0), -1)
    order = sorted(range(len(models)), key=lambda at: -weights[own == at].sum())
    return [FormGroup(forms[models[at]], [forms[one] for one in np.flatnonzero(own == at)]) for at in order]


def holds(form: Form, sounds: Form) -> bool:
    """A letter with no marks also finds that letter with marks."""
    return any(
        all(sound in (own, base(own)) for sound, own in zip(sounds, form[at:], strict=False))
        for at in range(len(form) - len(sounds) + 1)
    )
