"""Each variety's words joined by spaces and compared as one string, as R's stringdistmatrix does."""

from dendrolect.distance.measures.levenshtein import Levenshtein
from dendrolect.transcription.cells import Cell
from dendrolect.transcription.segmentation import Segmentation, item_words


def sentence_of(slots: Segmentation, row: int) -> Cell:
    """The recorded cells, and of alternatives the first."""
    words = [cell[0] for item in slots.words if (cell := item.cell(row)) and cell[0]]
    return (tuple(segment for word in words for segment in (" ", *word))[1:],)


class Sentence(Levenshtein):
    name = "sentence"
    advice = "Compares each row as one string: for sentences whose words are not in matching slots."
    definition = "the Levenshtein distance between whole rows, their words joined by spaces"
    rank = 10
    has_items = False

    def compared(self, slots: Segmentation) -> Segmentation:
        rows = range(len(slots.varieties))
        typed = tuple(" ".join(filter(None, (item.typed[row] for item in slots.words))) for row in rows)
        sentences = item_words(typed, [sentence_of(slots, row) for row in rows])
        return Segmentation(slots.varieties, ("whole sentence",), (sentences,))


MEASURE = Sentence()
