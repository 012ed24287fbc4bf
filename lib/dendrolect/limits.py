"""How much the product takes on. Past a limit it refuses at once."""

from dendrolect.messages import InputError

VARIETIES = 3_000
# Words in a sentence that is to be lined up.
SLOTS = 100
ITEMS = 5_000
CELLS = 3_000_000
CELL_LENGTH = 2_000
FILE_BYTES = 50 * 2**20
UNPACKED_BYTES = 200 * 2**20
TABLE_ENTRIES = 100_000_000
# In a file, before titles, codes and empty rows are set aside.
FIELDS = 10_000_000
LINES = 1_000_000
EDIT_TABLE = 25_000_000
WEIGHTED_SEGMENTS = 3_000
COGNATE_PAIRS = 32_000_000
COGNATE_STEPS = 3_000_000_000
DRAWS = 100_000
DRAWS_ON_SCREEN = 10_000
DRAWN_LEAVES = 30_000_000


def check(amount: int, limit: int, what: str, remedy: str) -> None:
    if amount > limit:
        raise InputError(f"There are {amount:,} {what}; the limit is {limit:,}. {remedy}")


def check_shape(varieties: int, items: int) -> None:
    check(varieties, VARIETIES, "varieties", "Split the list, or check whether the varieties are in rows or columns.")
    check(items, ITEMS, "items", "Keep fewer items.")
    check(varieties * items, CELLS, "cells", "Keep fewer varieties or items.")
