"""The one error that users are shown, and the wording that messages share."""

from collections.abc import Iterable


class InputError(ValueError):
    """Something the user can mend. The message names the place and the remedy, and is shown as it is."""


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


def format_number(value: float, digits: int = 4) -> str:
    """A number as people write it: no exponent, no trailing zeros, and `digits` that matter even when small."""
    if 0 < abs(value) < 0.1:
        digits += -int(f"{value:e}".split("e")[1]) - 1
    text = f"{value:.{digits}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def check_choice(value: str, choices: Iterable[str], what: str) -> None:
    if value not in (known := list(choices)):
        raise InputError(f"There is no {what} “{value}”. Choose from {', '.join(known)}.")
