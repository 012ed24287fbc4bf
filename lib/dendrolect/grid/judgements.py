"""Cognate judgements, which the grid keeps beside its forms."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple


class Judgement(NamedTuple):
    """What is known of one form. With no `sets` it is not judged. A set's code counts within its item only."""

    sets: tuple[str, ...] = ()
    source: Literal["file", "user"] = "file"
    is_loan: bool = False


UNJUDGED = Judgement()
# By item and then by variety: a judgement for each of the cell's forms.
Judgements = Mapping[str, Mapping[str, tuple[Judgement, ...]]]


def is_set_of_its_own(code: str) -> bool:
    """A negative code marks a loan, which is cognate with nothing."""
    return bool(re.match(r"-\d", code))


def judgement_of(codes: Sequence[str], is_loan: bool = False) -> Judgement:
    """From a file's codes for one form. The code 0 is no judgement, nor is one with a question mark."""
    sets = tuple(dict.fromkeys(code for code in codes if code and code != "0" and not code.endswith("?")))
    return Judgement(sets, "file", is_loan or any(map(is_set_of_its_own, sets)))


def paired(judgements: Sequence[Judgement], forms: int) -> tuple[Judgement, ...]:
    """One for each form: in order where there are as many, and else each form has all the cell's sets."""
    if len(judgements) == forms:
        return tuple(judgements)
    if not judgements:
        return (UNJUDGED,) * forms
    sets = tuple(dict.fromkeys(code for one in judgements for code in one.sets))
    return (Judgement(sets, judgements[0].source, all(one.is_loan for one in judgements)),) * forms
