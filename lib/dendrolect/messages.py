"""The one error that users are shown, notices, and the wording that messages share. ui/web/words.js has its like."""

from collections.abc import Iterable
from typing import Literal

NoticeKind = Literal["plain", "warning", "preset", "sentences"]


class InputError(ValueError):
    """Something the user can mend. The message names the place and the remedy, and is shown as it is."""


class Notice(str):
    """A sentence on how the data were read. Code goes by its `kind`, never by its wording.

    A `warning` tells of something that may well be wrong. The other kinds name a guess that a later step may take
    back: the `preset`, and how `sentences` were put into cells.
    """

    kind: NoticeKind

    def __new__(cls, text: str, kind: NoticeKind = "plain") -> "Notice":
        notice = super().__new__(cls, text)
        notice.kind = kind
        return notice


def without(notices: Iterable[Notice], kind: NoticeKind) -> tuple[Notice, ...]:
    return tuple(notice for notice in notices if notice.kind != kind)


def listing(names: Iterable[str], most: int = 8) -> str:
    """'a, b and c', cut short after `most` names."""
    shown = list(names)
    if len(shown) > most:
        shown = [*shown[:most], f"{len(shown) - most:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def shortened(name: str, most: int) -> str:
    """Without its middle, since long names often differ only at the end."""
    return name if len(name) <= most else f"{name[: (most - 1) // 2]}…{name[-(most // 2) :]}"


def counted(count: int, noun: str) -> str:
    """'1 variety', '2 varieties'."""
    plural = noun[:-1] + "ies" if noun.endswith("ty") else noun + "s"
    return f"{count:,} {noun if count == 1 else plural}"


def in_letters(number: int) -> str:
    """From 0: a, b, ... z, aa, ab."""
    return (in_letters(number // 26 - 1) if number >= 26 else "") + chr(ord("a") + number % 26)


def format_number(value: float, digits: int = 4) -> str:
    """A number as people write it: no exponent, no trailing zeros, and `digits` that matter even when small."""
    if 0 < abs(value) < 0.1:
        digits += -int(f"{value:e}".split("e")[1]) - 1
    text = f"{value:.{digits}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def check_choice(value: str, choices: Iterable[str], what: str) -> None:
    if value not in (known := list(choices)):
        raise InputError(f"There is no {what} “{value}”. Choose from {', '.join(known)}.")


def whole_percent(share: float, thresholds: Iterable[float] = ()) -> int:
    """Rounded, but never up to 100, or to another threshold that the share has missed."""
    rounded = round(100 * share)
    return rounded - (share < rounded / 100 - 1e-9 and rounded / 100 in (1, *thresholds))


def percent(distance: float, scale: float) -> int:
    """The similarity as a whole percentage, with a half rounded up. From the distance `scale` on it is 0."""
    return max(0, int((100 - 100 * distance / scale + 0.5 + 1e-9) // 1))
