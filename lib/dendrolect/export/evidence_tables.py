"""What marks each group, as tables."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from dendrolect.analysis import Analysis
from dendrolect.evaluation.evidence import Evidence
from dendrolect.evaluation.sounds import AlignedList, Group
from dendrolect.export.tables import with_basis
from dendrolect.grid import Grid
from dendrolect.jobs.progress import Progress, silent
from dendrolect.messages import InputError, listing
from dendrolect.transcription.segmentation import segment

Row = Sequence[str | float]
_MOST_EXAMPLES = 3


def sound_table(grid: Grid, varieties: Iterable[str]) -> list[Row]:
    if grid.kind != "words":
        raise InputError(f"Only words have sounds, and this file holds {grid.kind}.")
    words = segment(grid)
    inside = np.isin(words.varieties, grid.only(varieties).varieties)
    if inside.all() or not inside.any():
        raise InputError("A group needs some of the varieties that take part, and others to be set against.")
    found = AlignedList.of(words, grid.comparison.reading.segments == "asjp").sounds(inside, ~inside)
    return [("inside", "outside", "items"), *((sound.inside, sound.outside, len(sound.columns)) for sound in found)]


def _rows(evidence: Evidence, aligned: AlignedList | None, inside: Group) -> Iterator[Row]:
    for sound in evidence.sounds:
        examples = aligned.examples(sound, inside, ~inside, _MOST_EXAMPLES) if aligned else []
        texts = [f"{one.item}: {''.join(one.inside)} against {''.join(one.outside)}" for one in examples]
        yield (
            "sound",
            "",
            sound.inside,
            sound.outside,
            len(sound.columns),
            "; ".join(filter(None, [sound.remark, *texts])),
        )
    for word in evidence.words:
        yield "word", word.item, word.inside[0][0], word.outside[0][0], "", word.in_words()
    for own in evidence.sets:
        remark = f"{own.holders} of {own.members} members; {'judged' if own.is_judged else 'only proposed'}"
        yield "cognate set", own.item, own.form, "", "", remark


def evidence_table(analysis: Analysis, progress: Progress = silent) -> list[Row]:
    table: list[Row] = [("cluster", "name", "kind", "item", "inside", "outside", "items", "remark")]
    for at, evidence in enumerate(analysis.evidence_by_cluster(progress)):
        rows = _rows(evidence, analysis.aligned, analysis.partition.membership == at)
        table += ((at + 1, analysis.names[at], *row) for row in rows)
    return with_basis(table, analysis.tree)


def evidence_in_brief(analysis: Analysis) -> list[Row]:
    """A row for each cluster that has any."""
    rows = (
        (
            f"{at + 1} {analysis.names[at]}",
            "; ".join(sound.with_remark() for sound in evidence.sounds[:5]),
            listing((f"{word.item}: {word.inside[0][0]}" for word in evidence.words), 5),
            listing((f"{own.item}: {own.form}" for own in evidence.sets), 5),
        )
        for at, evidence in enumerate(analysis.evidence_by_cluster())
    )
    return [row for row in rows if any(row[1:])]
