"""Atlases of any size, with about 30 forms for each item and a few gaps."""

import numpy as np

from dendrolect.grid import Grid


def atlas(sites: int, items: int) -> Grid:
    """Each of a word's five letters changes along a line across the land."""
    random = np.random.default_rng(2)
    places, columns = random.normal(size=(sites, 2)), []
    for _ in range(items):
        letters = random.choice(list("ptkbdgmnslraeiou"), (2, 5))
        forms = np.array(["".join(letters[list(sides), range(5)]) for sides in np.ndindex((2,) * 5)] + [""], object)
        sides = places @ random.normal(size=(2, 5)) + random.normal(size=(sites, 5)) > 0
        columns.append(tuple(forms[np.where(random.random(sites) < 0.03, 32, sides @ 2 ** np.arange(5))]))
    return Grid(tuple(f"Site {n}" for n in range(sites)), tuple(f"item {n}" for n in range(items)), tuple(columns))
