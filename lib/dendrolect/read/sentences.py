"""A name and a sentence per line, or R's c(Name = "...", ...), which is read as text and never run."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import takewhile
from statistics import median, median_low

from dendrolect import limits
from dendrolect.grid import Grid
from dendrolect.grid.comparison import XX
from dendrolect.grid.vocabulary import says
from dendrolect.messages import InputError, Notice, listing, without
from dendrolect.read.sheet import Rows, extent
from dendrolect.read.wide import variety_names
from dendrolect.transcription.preset import with_chosen_preset

# Each is (place in the file, name, sentence).
Sentences = list[tuple[str, str, str]]

_STRING = r'"(?:[^"\\]|\\.)*+"|' r"'(?:[^'\\]|\\.)*+'|“[^”]*+”"
_R_START = re.compile(r"^[ \t]*(?:[\w.]+\s*(?:<-|=)\s*)?c\s*\(", re.MULTILINE)
_R_SKIP = r"(?:\s|#.*)*+"
_R_ENTRY = re.compile(rf"{_R_SKIP}([\w.\u0300-\u036f]+|`[^`]+`|{_STRING})\s*=\s*({_STRING}){_R_SKIP},?")
_NAMED = re.compile(r"([^:=\t;,]{1,60}?)\s*(?::|\s[-–—=])\s+(\S.*)")


def _unquoted(text: str) -> str:
    def letter(escape: re.Match[str]) -> str:
        code = escape[1].strip("uU{}")
        return (
            chr(min(int(code, 16), 0x10FFFF)) if len(escape[1]) > 1 else {"n": " ", "t": " "}.get(escape[1], escape[1])
        )

    if text[0] not in "\"'`“":
        return text
    return re.sub(r"\\(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[uU]\{[0-9a-fA-F]+\}|.)", letter, text[1:-1])


def r_vector(text: str) -> Sentences | None:
    start = _R_START.search(text[:10_000])
    if not start or not _R_ENTRY.match(text, start.end()):
        return None
    found, at, line = [], start.end(), text.count("\n", 0, start.end()) + 1
    while entry := _R_ENTRY.match(text, at):
        line += text.count("\n", at, entry.end(2))
        found.append((f"line {line}", _unquoted(entry[1]), _unquoted(entry[2])))
        line += text.count("\n", entry.end(2), entry.end())
        at = entry.end()
        limits.check_shape(len(found), 1)
    if not re.compile(rf"{_R_SKIP}\)").match(text, at):
        raise InputError(f'After “{found[-1][1]}” in {found[-1][0]} there should be Name = "words" or ). Mend it.')
    return found


def _lines(text: str) -> list[tuple[str, str]]:
    limits.check(text.count("\n"), 3 * limits.VARIETIES, "lines, and no separator between cells", "Keep fewer.")
    lines = enumerate(map(str.strip, text.splitlines()), 1)
    return [(f"line {number}", line) for number, line in lines if line and not line.startswith(("#", "```"))]


def named_lines(text: str) -> Sentences | None:
    """Lines such as 'Old French: ...', perhaps under a title."""
    if text.count("\n") > 3 * limits.VARIETIES or len(text) > limits.FIELDS:
        return None
    lines = _lines(text)
    matches = [(place, _NAMED.fullmatch(line)) for place, line in lines]
    named = [(place, match[1], match[2].strip('"“”')) for place, match in matches if match and "\t" not in match[2]]
    if len(named) < max(2, 0.6 * len(lines)):
        return None
    while not matches[0][1]:
        matches.pop(0)
    if odd := [place for place, match in matches if not match]:
        raise InputError(f"There is no name and colon in {odd[0]}. Write it as “Name: sentence”.")
    varieties = [line for line in named if not says(line[1], "footer")]
    if _has_a_title_with_a_colon(varieties, _empty(text)):
        place, name, _ = varieties[0]
        raise InputError(
            f"In {place}, “{name}” may be a title or a variety. If it is a title, put # before it; else move it below "
            "another variety."
        )
    return named


def _has_a_title_with_a_colon(lines: Sentences, empty: Container[int]) -> bool:
    """Whether the first is far the longest, or is odd and alone has a name like “Coastal survey”."""
    if len(lines) < 3 or says(lines[0][1], "variety", "place"):
        return False
    first, *others = (len(text.split()) for *_, text in lines)
    is_phrase, *are_phrases = (" " in name and name.split()[-1].islower() for _, name, _ in lines)
    is_odd = not min(others) <= first <= max(others) or may_begin_with_a_title(lines, empty)
    return (len(others) > 2 and first > max(1.5 * max(others), max(others) + 3)) or (
        is_phrase and not any(are_phrases) and is_odd
    )


def _empty(text: str) -> set[int]:
    return {number for number, line in enumerate(text.splitlines(), 1) if not line.strip()}


def _lined_up(text: str) -> int | None:
    """Where all sentences start, if a gap runs down the page between them and their names."""
    lines = _lines(text)
    gaps = [gap.end() if (gap := re.search(r"\s{2,}", line[:100])) else 0 for _, line in lines]
    starts = Counter(filter(None, gaps))
    start = max(starts, key=starts.__getitem__, default=0)
    if not start or 2 * starts[start] < len(lines):
        return None
    fits = [len(line) > start and re.fullmatch(r'[^\t;,|"]*\s[^\s;,|]', line[: start + 1]) for _, line in lines]
    if not (fits[0] or gaps[0]) and len(lines) > 2 and all(fits[gaps.index(start) :]):
        raise InputError(
            f"The sentences are lined up, but {lines[0][0]} (“{lines[0][1][:40]}”) is not. If it is a title, put # "
            "before it; else line it up too."
        )
    return start if all(fits) else None


def is_punctuation(text: str, sign: str) -> bool:
    """Whether these commas or semicolons belong to sentences, and part no cells. Where that is unclear, we refuse."""
    if sign not in ",;" or text.count("\n") > limits.VARIETIES:
        return False
    if _lined_up(text):
        return True
    lines = [(place, line.split(sign)) for place, line in _lines(text) if sign in line]
    if not lines or says(lines[0][1][0], "variety", "place", "item", "translation") or re.search(rf"{sign}\S", text):
        return False
    # The first may be a title.
    if len(everything := _lines(text)) > 2 and [place for place, _ in lines] == [everything[0][0]]:
        return all(" " in line for _, line in everything)
    lines = lines[len(lines) > 2 :]
    starts = [cells[0] for _, cells in lines]
    is_prose = all(start[:1].isupper() and any(word[0].islower() for word in start.split()) for start in starts)
    if not is_prose or min(len(cells) for _, cells in lines) > 2:
        return False
    raise InputError(
        f"In {lines[0][0]} the name may be “{starts[0].split()[0][:30]}” or “{starts[0][:60]}”. Write "
        f"“Name: sentence” on each line; or, if “{sign}” parts the cells, add a header that begins with Variety."
    )


def spaced_lines(text: str) -> Sentences:
    """With no separator at all, the name is the first word of a line, or all before a gap that runs down the page."""
    lines, remedy = (
        _lines(text),
        "Part the cells with commas, semicolons or tabs, or write “Name: sentence” on each line.",
    )
    if start := _lined_up(text):
        return [(place, line[:start].strip(), line[start:]) for place, line in lines]
    words = [line.split() for _, line in lines]
    capitals = [len(list(takewhile(lambda word: word[0].isupper(), own))) for own in words]
    length, usual = median_low(map(len, words or [[]])), median_low(capitals or [0])
    for (place, _), own, count in zip(lines, words, capitals, strict=True):
        if len(own) == 1:
            raise InputError(f"There is a name but no word in {place} (“{own[0][:40]}”). {remedy}")
        if count > max(1, usual) and len(own) > length:
            raise InputError(f"In {place} the name may be “{own[0][:30]}” or “{' '.join(own[:2])[:60]}”. {remedy}")
    found = [(place, own[0], " ".join(own[1:])) for (place, _), own in zip(lines, words, strict=True)]
    if may_begin_with_a_title(found, _empty(text)):
        raise InputError(
            f"In {lines[0][0]} (“{lines[0][1][:40]}”) there may be a title or a sentence. If it is a title, put # "
            "before it; else write “Name: sentence” on each line."
        )
    return found


def number_of(place: str) -> int:
    return int(place.split()[1])


def may_begin_with_a_title(sentences: Sentences, empty: Container[int]) -> bool:
    """Whether the first alone has digits, or one of the `empty` lines under it, or is half as long as any other."""
    if len(sentences) < 3 or says(sentences[0][1], "footer", "variety", "place"):
        return False
    first, *others = (text for *_, text in sentences)
    is_apart, *are_apart = (number_of(place) + 1 in empty for place, _, _ in sentences[:-1])
    has_digits, *have_digits = (bool(re.search(r"\d", text)) for text in (first, *others))
    is_short = 2 * len(first.split()) <= min(len(text.split()) for text in others)
    return (is_apart and not any(are_apart)) or (has_digits and not any(have_digits)) or is_short


def two_columns(rows: Rows, forced: bool) -> Sentences | None:
    """A column of names and a column of sentences, with or without a header."""
    if len(rows) > 3 * limits.VARIETIES:
        return None
    lines = [(f"row {at + 1}", row) for at, row in enumerate(rows) if extent(row) > 1 and not row[0].startswith("#")]
    if not lines or not (forced or median(extent(row) for _, row in lines) == 2):
        return None
    found = [(place, row[0], ", ".join(row[1 : extent(row)])) for place, row in lines]
    if not forced and median(len(re.split(r"[;/~(\[]", text)[0].replace(", ", ",").split()) for *_, text in found) < 3:
        return None
    return found[1:] if not found[0][1] or says(found[0][1], "variety", "place") else found


def sentence_grid(sentences: Sentences) -> Grid:
    notices = [Notice("Read as sentences, with each word in its own slot.", "sentences")]
    items: list[str] = []
    if notes := [place for place, name, _ in sentences if says(name, "footer")]:
        notices.append(Notice(f"Set aside as titles or notes: {listing(notes)}."))
        sentences = [sentence for sentence in sentences if sentence[0] not in notes]
    if sentences and says(sentences[0][1], "variety", "place"):
        items, sentences = sentences[0][2].split(), sentences[1:]
    if len(sentences) < 2:
        raise InputError("There are fewer than two varieties here. Give each its own line: a name, then its words.")
    names = variety_names([name for _, name, _ in sentences], [place for place, _, _ in sentences])
    grid = Grid(tuple(names), (), (), notices=tuple(notices))
    grid = with_chosen_preset(in_slots(grid, [text.split() for *_, text in sentences]))
    return replace(grid, items=tuple(items)) if len(set(items)) == len(items) == len(grid.items) else grid


def words_of(grid: Grid) -> list[list[str]]:
    return [list(row[: extent(row)]) for row in zip(*grid.columns, strict=True)]


def uneven(grid: Grid) -> list[str]:
    """The varieties whose sentences are shorter than the longest."""
    return [name for name, words in zip(grid.varieties, words_of(grid), strict=True) if len(words) < len(grid.items)]


def in_slots(grid: Grid, sentences: Sequence[Sequence[str]]) -> Grid:
    """Until the rows are equally long their slots cannot match, so they are compared as whole sentences."""
    slots = max(map(len, sentences))
    limits.check_shape(len(sentences), slots)
    columns = tuple(tuple(words[slot] if slot < len(words) else "" for words in sentences) for slot in range(slots))
    grid = replace(grid, items=tuple(f"word {slot + 1}" for slot in range(slots)), columns=columns)
    notices = without(grid.notices, "uneven")
    if short := uneven(grid):
        advice = (
            f"The sentences differ in length ({listing(short)}: under {slots} words), so they are compared whole, by "
            "the measure sentence. To compare them slot by slot, put XX where a variety has no word."
        )
        notices += (Notice(advice, "uneven"),)
    comparison = replace(grid.comparison, measure="sentence" if short else "levenshtein")
    return replace(grid, comparison=comparison, notices=notices)


def shifted_left(words: list[str], slot: int) -> list[str]:
    """The word joins the one before it, or takes the place of a gap or an XX there."""
    if not 0 < slot < len(words):
        return words
    joined = words[slot] if words[slot - 1] in ("", XX) else " ".join(words[slot - 1 : slot + 1]).strip()
    return [*words[: slot - 1], joined, *words[slot + 1 :]]
