"""The height that a user means by the number that they type."""

import re
from decimal import Decimal, InvalidOperation

from dendrolect.clustering.tree import Tree
from dendrolect.messages import InputError, percent

# With so many digits, a number was copied from a merge's height and not chosen for being round.
_DIGITS_OF_A_MERGE = 5


def typed_number(text: str) -> Decimal:
    """With a decimal point or comma. It keeps the digits as they were typed."""
    text = text.strip().removesuffix("%")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise InputError(f"“{text}” may hold a decimal mark or a thousands mark. Type it with a point, or with none.")
    try:
        number = Decimal(text.replace(",", "" if "." in text else "."))
    except InvalidOperation:
        number = Decimal("NaN")
    if not number.is_finite() or number < 0:
        raise InputError(f"“{text}” is no height. Give a number of 0 or more.")
    return number


def meant_height(tree: Tree, typed: Decimal) -> float:
    """As it is typed, unless it has five or more digits and is a merge's height rounded to them.

    2.8284 so stands for the merge at √8, which lies just above it. The 0 of 0.3333 counts as a digit.
    """
    _, digits, exponent = typed.as_tuple()
    heights, height = tree.heights.tolist(), float(typed)
    if len(digits) + (typed < 1) < _DIGITS_OF_A_MERGE or height in heights:
        return height
    # Of several merges that are printed alike, the highest makes them all.
    return max((own for own in heights if round(own, -int(exponent)) == height), default=height)


def height_at_percent(tree: Tree, typed: Decimal) -> float:
    """The height for a percentage of similarity. It makes every merge that is printed as that percentage."""
    if not (typed <= 100 and tree.scale):
        raise InputError(f"“{typed}” is no percentage of similarity. Give a number from 0 to 100.")
    printed = (height for height in tree.heights.tolist() if percent(height, tree.scale) == typed)
    return max((round(tree.scale * (100 - float(typed)) / 100, 12), *printed))
