"""Which judgement is of which form. A judgement names its form as typed, and the forms depend on preset and rules."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from dendrolect.grid import Comparison, Grid
from dendrolect.grid.judgements import UNJUDGED, Judgement, Judgements, paired, united
from dendrolect.transcription.cells import CellReader, cell_readers

# The ways in which a cell may have been parted when it was judged: at punctuation, at a spaced slash, or not at all.
PLAIN_READERS = [CellReader(Comparison().with_preset(preset)) for preset in ("phonetic", "segmented", "exact")]


def _spans(parts: Iterable[str], text: str) -> list[range]:
    """Where each stands in the text, one after another. One that is not there has an empty span."""
    spans, end = [], 0
    for part in parts:
        start = text.find(part, end)
        end = end if start < 0 else start + len(part)
        spans.append(range(0) if start < 0 else range(start, end))
    return spans


def _by_alternative(judged: Sequence[Judgement], text: str, read: CellReader) -> list[tuple[str, int, list[Judgement]]]:
    """Each alternative of the cell, with its number of forms and the judgements whose text overlaps it."""
    alternatives = read.typed_alternatives(text)
    placed = list(zip(judged, _spans((one.form for one in judged), text), strict=True))
    return [
        (typed, forms, [one for one, own in placed if own.start < span.stop and span.start < own.stop])
        for (typed, forms), span in zip(alternatives, _spans((typed for typed, _ in alternatives), text), strict=True)
    ]


def of_forms(judged: Sequence[Judgement], text: str, read: CellReader, forms: int) -> list[Judgement]:
    """A judgement for each of the cell's `forms`, as it is read now."""
    if not judged or (len(judged) == 1 and judged[0].form == text):
        return [judged[0] if judged else UNJUDGED] * forms
    return [united(own) for _, count, own in _by_alternative(judged, text, read) for _ in range(count)]


def rejudged(
    judged: Sequence[Judgement], text: str, read: CellReader, at: int, new: Judgement
) -> tuple[Judgement, ...]:
    """The cell's judgements, with a new one for its form number `at`."""
    found, first = list[Judgement](), 0
    for typed, forms, own in _by_alternative(judged, text, read):
        if first <= at < first + forms:
            found.append(new._replace(form=typed))
        elif own and all(one.form in typed for one in own):
            found += own
        else:
            found.append(united(own)._replace(form=typed))
        first += forms
    return tuple(found)


def _attached(in_order: Sequence[Judgement], text: str, read: CellReader) -> tuple[Judgement, ...]:
    """By the first way of parting the cell that gives as many forms as there are judgements."""
    ways = (reader.typed_alternatives(text) for reader in (read, *PLAIN_READERS))
    for alternatives in ways:
        if sum(forms for _, forms in alternatives) == len(in_order):
            break
        if len(alternatives) == len(in_order):
            return tuple(one._replace(form=typed) for one, (typed, _) in zip(in_order, alternatives, strict=True))
    else:
        alternatives = read.typed_alternatives(text)
    each = iter(paired(in_order, sum(forms for _, forms in alternatives)))
    return tuple(united([next(each) for _ in range(forms)])._replace(form=typed) for typed, forms in alternatives)


def with_judgements_in_order(grid: Grid, judgements: Judgements) -> Grid:
    """These judgements do not name their forms yet. They come in the order of each cell's forms, as in a file."""
    readers, found = cell_readers(grid.comparison, grid.varieties), {}
    for item, column in (*zip(grid.items, grid.columns, strict=True), *grid.about.items()):
        given = judgements.get(item, {})
        cells = {
            variety: _attached(given[variety], text, read)
            for variety, text, read in zip(grid.varieties, column, readers, strict=True)
            if any(one.sets or one.is_loan for one in given.get(variety, ()))
        }
        if cells and item not in found:
            found[item] = cells
    return replace(grid, judgements=found)
