"""A symbol that divides the varieties, put to the user as a question: a sound, or a transcriber?"""

from itertools import compress

from dendrolect.evaluation.sounds import NOTHING, AlignedList
from dendrolect.grid import Rule
from dendrolect.messages import listing
from dendrolect.transcription.checks import CellName, Finding
from dendrolect.transcription.symbols import Divider


def symbol_findings(dividers: list[Divider], aligned: AlignedList) -> list[Finding]:
    found, varieties = [], aligned.words.varieties
    for rank, (symbol, users) in enumerate(dividers):
        have, lack = list(compress(varieties, users)), list(compress(varieties, ~users))
        other = aligned.counterpart(symbol, users)
        text = (
            f"Is {symbol} a sound, or a transcriber's habit? {len(have):,} varieties write it ({listing(have, 3)}), "
            f"and {len(lack):,} never do ({listing(lack, 3)})."
        )
        cells: list[CellName] = [(name, None) for name in min(have, lack, key=len)]
        if other == NOTHING:
            found.append(Finding(text, cells, 96 - rank))
        else:
            text += f" In its place they most often have {other}."
            found.append(Finding(text, cells, 96 - rank, rule=Rule(symbol, other), sounds=(symbol, other)))
    return found
