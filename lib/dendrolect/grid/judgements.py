"""Cognate judgements, which the grid keeps beside its cells. transcription/judged.py finds the form of each."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple


class Judgement(NamedTuple):
    """What is known of one form. A set's code counts within its item only.

    With no `sets` it is not judged. Nor is it if the source is "proposed": that code only holds a proposal in place.
    """

    sets: tuple[str, ...] = ()
    source: Literal["file", "user", "proposed"] = "file"
    is_loan: bool = False
    # The form as it is typed in its cell, so that no preset, rule or edit can hand the judgement to another.
    form: str = ""

    @property
    def is_judged(self) -> bool:
        return bool(self.sets) and self.source != "proposed"


UNJUDGED = Judgement()
# By item and then by variety: a judgement for each of the cell's alternatives, in their order.
Judgements = Mapping[str, Mapping[str, tuple[Judgement, ...]]]


def is_set_of_its_own(code: str) -> bool:
    """A negative code marks a loan, which is cognate with nothing."""
    return bool(re.match(r"-\d", code))


def judgement_of(codes: Sequence[str], is_loan: bool = False) -> Judgement:
    """From a file's codes for one form. The code 0 is no judgement, nor is one with a question mark."""
    sets = tuple(dict.fromkeys(code for code in codes if code and code != "0" and not code.endswith("?")))
    return Judgement(sets, "file", is_loan or any(map(is_set_of_its_own, sets)))


def united(judgements: Sequence[Judgement]) -> Judgement:
    """For several forms that count as one: it has all their sets."""
    if len(judgements) < 2:
        return judgements[0] if judgements else UNJUDGED
    counting = [one for one in judgements if one.is_judged] or [max(judgements, key=lambda one: len(one.sets))]
    sets = tuple(dict.fromkeys(code for one in counting for code in one.sets))
    return Judgement(sets, counting[0].source, all(one.is_loan for one in judgements))


def paired(judgements: Sequence[Judgement], forms: int) -> tuple[Judgement, ...]:
    """One for each form: in order where there are as many, and else each form has all the sets."""
    return tuple(judgements) if len(judgements) == forms else (united(judgements),) * forms
