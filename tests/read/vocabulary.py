"""The words that the reader knows as headings, spelt out from its patterns."""

from itertools import product
from re import _parser

from dendrolect.grid.vocabulary import HEADINGS


def _spelt(pattern):
    """Every text that the pattern matches, with anything open, such as \\w+, left as one letter."""
    choices = []
    for operator, value in pattern:
        if operator is _parser.LITERAL:
            choices.append([chr(value)])
        elif operator is _parser.IN:
            choices.append([chr(code) for kind, code in value if kind is _parser.LITERAL] or ["a"])
        elif operator is _parser.BRANCH:
            choices.append([text for branch in value[1] for text in _spelt(branch)])
        elif operator is _parser.SUBPATTERN:
            choices.append(_spelt(value[-1]))
        elif operator is _parser.MAX_REPEAT:
            choices.append([""] * (value[0] == 0) + _spelt(value[2]))
        else:
            choices.append(["a"])
    return ["".join(pieces) for pieces in product(*choices)]


WORDS = sorted({word.strip() for pattern in HEADINGS.values() for word in _spelt(_parser.parse(pattern))})
