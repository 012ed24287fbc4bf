"""The grid: a row per variety, a column per item, every cell as it was typed."""

import hashlib
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from dendrolect import limits
from dendrolect.grid.comparison import XX, Comparison
from dendrolect.grid.judgements import Judgements
from dendrolect.grid.lining_up import line_up, slot_names, words_in
from dendrolect.messages import InputError, Notice, listing, without

Kind = Literal["words", "numbers", "distances"]
Column = tuple[str, ...]
Polyline = tuple[tuple[float, float], ...]


def tidy_name(name: str) -> str:
    """A name on one line, so that two names that look the same are the same."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def loose_name(name: str) -> str:
    """What is left of a name without the slips of typing it again: case, width and a full stop."""
    return unicodedata.normalize("NFKC", tidy_name(name)).casefold().removesuffix(".")


def kept_apart(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Number the repeats: dei, dei (2)."""
    names, used, result = list(names), set(taken), []
    reserved, copies = set(names), Counter[str]()
    for name in names:
        fresh = name
        while fresh in used or (fresh != name and fresh in reserved):
            copies[name] += 1
            fresh = f"{name} ({copies[name] + 1})"
        used.add(fresh)
        result.append(fresh)
    return result


@dataclass(frozen=True)
class Grid:
    """Words, numbers or a ready distance matrix, whose items are its varieties.

    Cells are held by column, so an edit shares all but one column with the grid before it.
    """

    varieties: tuple[str, ...]
    items: tuple[str, ...]
    columns: tuple[Column, ...] = field(repr=False)
    kind: Kind = "words"
    comparison: Comparison = field(default_factory=Comparison)
    # Columns about the variety (group, latitude...). They are never compared.
    about: Mapping[str, Column] = field(default_factory=dict, repr=False)
    left_out_varieties: frozenset[str] = frozenset()
    left_out_items: frozenset[str] = frozenset()
    # For the map, in (longitude, latitude): closed rings round the area and round its lakes, and lines to draw over it.
    outline: tuple[Polyline, ...] = field(default=(), repr=False)
    holes: tuple[Polyline, ...] = field(default=(), repr=False)
    borders: tuple[Polyline, ...] = field(default=(), repr=False)
    title: str = "Untitled"
    source: str = ""
    judgements: Judgements = field(default_factory=dict, repr=False)
    # In work on sentences, whose items are slots: each variety's sentence as it was given, and as (variety, item, word)
    # the placings that are in doubt. One counts for as long as that word is in that cell.
    sentences: Mapping[str, str] = field(default_factory=dict, repr=False)
    doubtful: frozenset[tuple[str, str, str]] = field(default=frozenset(), repr=False)
    # A row of glosses that came with the sentences, until they are lined up.
    glosses: tuple[str, ...] = field(default=(), compare=False, repr=False)
    # What the reader guessed or set aside.
    notices: tuple[Notice, ...] = field(default=(), compare=False)
    # Each column with its bytes for the digest. An edited grid inherits them, and checks and encodes only its new ones.
    _taken: tuple[tuple[Column, bytes], ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        limits.check_shape(len(self.varieties), len(self.items))
        _check_names(self.varieties, "variety")
        _check_names(self.items, "item")
        _check_names(self.headings, "column")
        if self.kind == "distances" and self.items != self.varieties:
            raise InputError("A distance matrix needs the same varieties down the side and across the top.")
        if len(self.columns) != len(self.items):
            raise InputError(f"There are {len(self.items)} items but {len(self.columns)} columns. Give each a column.")
        known = {id(pair[0]): pair for pair in self._taken}
        columns = zip(self.items, self.columns, strict=True)
        taken = tuple(known.get(id(column)) or self._taken_in(item, column) for item, column in columns)
        object.__setattr__(self, "columns", tuple(column for column, _ in taken))
        object.__setattr__(self, "_taken", taken)
        for heading, column in self.about.items():
            self._taken_in(heading, column)

    def _taken_in(self, heading: str, column: Column) -> tuple[Column, bytes]:
        """Checked, and with equal cells as one object: an atlas then takes a fifth of the room, and reads faster."""
        if len(column) != len(self.varieties):
            raise InputError(f"“{heading}” has {len(column)} cells. Give it one for each variety.")
        distinct: dict[str, str] = {}
        column = tuple(map(distinct.setdefault, column, column))
        if len(longest := max(distinct, key=len, default="")) > limits.CELL_LENGTH:
            place = f"characters in the cell of “{self.varieties[column.index(longest)]}” under “{heading}”"
            limits.check(len(longest), limits.CELL_LENGTH, place, "Shorten it, or split it over several items.")
        return column, ("\0".join(column) + "\1").encode(errors="surrogatepass")

    @classmethod
    def from_rows(
        cls, varieties: Iterable[str], items: Iterable[str], rows: Sequence[Sequence[str]], **rest: Any
    ) -> "Grid":
        items = tuple(items)
        columns = tuple(zip(*rows, strict=True)) if rows else ((),) * len(items)
        return cls(tuple(varieties), items, columns, **rest)

    @property
    def headings(self) -> tuple[str, ...]:
        """The items, then the columns about the variety."""
        return (*self.items, *(name if name not in self.items else f"{name} (about)" for name in self.about))

    def rows(self) -> list[tuple[str, ...]]:
        """Each variety's cells under `headings`."""
        return list(zip(*self.columns, *self.about.values(), strict=True)) or [()] * len(self.varieties)

    def only(self, varieties: Iterable[str] | None = None, items: Iterable[str] | None = None) -> "Grid":
        """The grid with just these varieties, these items, or both, in their order here.

        >>> grid.only(varieties=["Tena", "Napo", "Cuzco"], items=["two"]).columns
        (('iʃki', 'iʃkai', 'iskai'),)
        """
        if items is not None and self.kind == "distances":
            raise InputError("A ready distance matrix has no items. Name only varieties.")
        rows = _places(varieties, self.varieties, "variety")
        columns = rows if self.kind == "distances" else _places(items, self.items, "item")

        def kept(line: Column, places: list[int] = rows) -> Column:
            return line if len(places) == len(line) else tuple(map(line.__getitem__, places))

        names, glosses = set(kept(self.varieties)), set(kept(self.items, columns))
        judged = ((item, cells) for item, cells in self.judgements.items() if item in glosses)
        return replace(
            self,
            judgements={item: {v: cell for v, cell in cells.items() if v in names} for item, cells in judged},
            sentences={variety: text for variety, text in self.sentences.items() if variety in names},
            varieties=kept(self.varieties),
            items=kept(self.items, columns),
            columns=tuple(kept(self.columns[at]) for at in columns),
            about={heading: kept(column) for heading, column in self.about.items()},
            left_out_varieties=self.left_out_varieties.intersection(kept(self.varieties)),
            left_out_items=self.left_out_items.intersection(kept(self.items, columns)),
        )

    def lined_up(self) -> "Grid":
        """Each row taken as a sentence, with its words put into matching slots and XX where it has none.

        Rows that are equally long and have XX are lined up already, and stay as they are.
        """
        if self.kind != "words" or self.judgements:
            raise InputError("Only sentences can be lined up, and this is a table of another kind. Leave it as it is.")
        limits.check(len(self.items), limits.SLOTS, "words in a row to line up", "Take one sentence at a time.")
        rows = {name: row[: len(self.items)] for name, row in zip(self.varieties, self.rows(), strict=True)}
        if any(XX in row for row in rows.values()) and all(all(row) or not any(row) for row in rows.values()):
            return self
        words = {name: own for name, row in rows.items() if (own := _words(row, self.sentences.get(name, "")))}
        if not words:
            raise InputError("There are no words to line up. Give each variety a sentence.")
        placed, typical = line_up(list(words.values()))
        own_names = () if all(re.fullmatch(r"(word|item) \d+", item) for item in self.items) else self.items
        items = kept_apart(map(tidy_name, slot_names(placed, typical, self.glosses or own_names)))
        found = dict(zip(words, placed, strict=True))
        lines = (found[name].row(len(items)) if name in found else [""] * len(items) for name in self.varieties)
        notices = [Notice("The words were put into slots by their likeness and their order.")]
        if self.glosses and all(len(own) != len(self.glosses) for own in words.values()):
            notices.append(Notice("No sentence has as many words as the row of glosses, so that names no slot."))
        elif self.glosses:
            notices.append(Notice("The glosses are taken to be in the usual order of the words. Drag any that is not."))
        return replace(
            self,
            items=tuple(items),
            columns=tuple(zip(*lines, strict=True)),
            left_out_items=frozenset(),
            sentences={name: self.sentences.get(name) or " ".join(own) for name, own in words.items()},
            doubtful=frozenset(
                (name, items[slot], word) for name, one in found.items() for slot, word in one.in_doubt()
            ),
            glosses=(),
            comparison=replace(self.comparison, measure="levenshtein")
            if self.comparison.measure == "sentence"
            else self.comparison,
            notices=(*without(self.notices, "sentences"), *notices),
        )

    @cached_property
    def digest(self) -> str:
        """Identifies all that the distances depend on. Projects store it, so the way it is made must not change."""
        how, left_out = self.comparison, (sorted(self.left_out_varieties), sorted(self.left_out_items))
        judged = [self.judgements.get(item) for item in self.items] if how.uses_judgements else None
        described = self.kind, how.changed_settings(), self.varieties, self.items, left_out, judged
        digest = hashlib.sha256(json.dumps(described, sort_keys=True).encode())
        for _, encoded in self._taken:
            digest.update(encoded)
        return digest.hexdigest()

    @property
    def has_loans(self) -> bool:
        return any(one.is_loan for cells in self.judgements.values() for cell in cells.values() for one in cell)


def _words(cells: Sequence[str], given: str) -> list[str]:
    """Those of the sentence as it was given, unless the cells have been changed since."""
    is_as_given = given.split() == [cell for cell in cells if cell]
    return words_in(given) if is_as_given else [cell for cell in map(str.strip, cells) if cell not in ("", XX)]


def _places(wanted: Iterable[str] | None, names: tuple[str, ...], noun: str) -> list[int]:
    if wanted is None:
        return list(range(len(names)))
    known = set(names)
    chosen = {name if name in known else tidy_name(name) for name in ([wanted] if isinstance(wanted, str) else wanted)}
    if unknown := sorted(chosen - known):
        raise InputError(f"There is no {noun} {listing(f'“{name}”' for name in unknown)}. Give the names in the grid.")
    return [at for at, name in enumerate(names) if name in chosen]


def _check_names(names: Sequence[str], noun: str) -> None:
    for name, times in Counter(names).items():
        if not name:
            raise InputError(f"Every {noun} needs a name, and number {names.index(name) + 1} has none. Give it one.")
        if times > 1:
            raise InputError(f"The {noun} name “{name}” is used {times} times. Give each {noun} its own name.")
        limits.check(len(name), limits.CELL_LENGTH, f"characters in the name “{name[:30]}…”", "Shorten it.")
