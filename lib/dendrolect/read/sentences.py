"""A name and a sentence per line, or R's c(Name = "...", ...), which is read as text and never run."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from statistics import median_low

from dendrolect import limits
from dendrolect.grid import Grid
from dendrolect.grid.model import kept_apart
from dendrolect.grid.vocabulary import says
from dendrolect.messages import InputError, Notice, listing
from dendrolect.read.layout import Layout
from dendrolect.read.sheet import Place, Sheet, cell_at, filled
from dendrolect.read.wide import variety_names
from dendrolect.transcription.preset import with_chosen_preset

LIST_MARK = re.compile(r"\(?\d{1,3}[.)]|\(?[a-z][.)]|[•◦▪‣·*–—-]")
_MARKED = re.compile(rf"(?:({LIST_MARK.pattern}|\d{{1,3}}(?=\t))\s+)?(.*)")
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


def r_vector(text: str) -> Sheet | None:
    start = _R_START.search(text[:10_000])
    if not start or not _R_ENTRY.match(text, start.end()):
        return None
    rows, at = [], start.end()
    while entry := _R_ENTRY.match(text, at):
        rows.append([_unquoted(entry[1]), _unquoted(entry[2])])
        at, end = entry.end(), entry.end(2)
        limits.check_shape(len(rows), 1)
    if not re.compile(rf"{_R_SKIP}\)").match(text, at):
        line = text.count("\n", 0, end) + 1
        raise InputError(f'After “{rows[-1][0]}” in line {line} there should be Name = "words" or ). Mend it.')
    return Sheet(rows, of_sentences=True)


def _lines(text: str) -> dict[int, str]:
    """By their place, counted from 0."""
    limits.check(text.count("\n"), 3 * limits.VARIETIES, "lines, and no separator between cells", "Keep fewer.")
    lines = enumerate(map(str.strip, text.splitlines()))
    return {at: line for at, line in lines if line and not line.startswith(("#", "```"))}


def _unmarked(lines: dict[int, str]) -> tuple[dict[int, str], dict[int, str]]:
    """The numbers or bullets of a list, and the lines without them."""
    found = {at: match for at, line in lines.items() if (match := _MARKED.fullmatch(line))}
    return {at: match[1] for at, match in found.items() if match[1]}, {at: match[2] for at, match in found.items()}


def _sheet(text: str, marks: dict[int, str], cells: dict[int, list[str]], unclear: dict[int, str]) -> Sheet:
    """A row for each line of the text, comments too."""
    rows = [[line] if line.startswith("#") else [] for line in map(str.strip, text.splitlines())]
    for at, own in cells.items():
        rows[at] = [marks.get(at, ""), *own] if marks else own
    return Sheet(rows, of_sentences=True, unclear=unclear)


def named_lines(text: str) -> Sheet | None:
    """Lines such as 'Old French: ...', perhaps in a list and under a title."""
    if text.count("\n") > 3 * limits.VARIETIES or len(text) > limits.FIELDS:
        return None
    marks, lines = _unmarked(_lines(text))
    matches = {at: match for at, line in lines.items() if (match := _NAMED.fullmatch(line)) and "\t" not in match[2]}
    if len(matches) < max(2, 0.6 * len(lines)):
        return None
    cells = {at: [line] for at, line in lines.items()} | {at: [m[1], m[2].strip('"“”')] for at, m in matches.items()}
    # Such a line may be the rest of the sentence above.
    odd = (at for at in lines if at > min(matches) and at not in matches)
    unclear = {at: f"There is no name and colon in line {at + 1}. Write it as “Name: sentence”." for at in odd}
    return _sheet(text, marks, cells, unclear)


def named_sentences(text: str) -> list[tuple[str, str]]:
    """Each line's name and sentence, if every line is like 'Old French: ...', or has a tab after the name."""
    lines = _unmarked(_lines(text))[1].values() if len(text) < 100_000 else ()
    matches = [_NAMED.fullmatch(re.sub(r":?\t", ": ", line)) if line.count("\t") < 2 else None for line in lines]
    found = [(match[1], match[2]) for match in matches if match and len(match[2].split()) > 1]
    return found if len(found) == len(matches) else []


def named_cells(sheet: Sheet) -> Sheet | None:
    """Such lines in a spreadsheet, each in one cell, and its number perhaps in another."""
    if sheet.of_sentences or len(sheet.rows) > limits.VARIETIES or any(filled(row) > 2 for row in sheet.rows):
        return None
    found = named_lines("\n".join("\t".join(" ".join(cell.split()) for cell in row if cell) for row in sheet.rows))
    return found and replace(sheet, rows=found.rows, of_sentences=True, unclear=found.unclear)


def _lined_up(lines: dict[int, str]) -> tuple[int, list[int]]:
    """Where the sentences start, if a gap runs down the page before them; and the lines above them that have none."""
    gaps = {at: gap.end() for at, line in lines.items() if (gap := re.search(r"\s{2,}", line[:100]))}
    start, times = (Counter(gaps.values()).most_common(1) or [(0, 0)])[0]
    if not start or 2 * times < len(lines):
        return 0, []
    fitting = re.compile(r'[^\t;,|"]*\s[^\s;,|]')
    odd = [at for at, line in lines.items() if not (len(line) > start and fitting.fullmatch(line[: start + 1]))]
    return (start, odd) if all(at < min(gaps) for at in odd) and len(lines) - len(odd) > 1 else (0, [])


def _is_prose(start: str) -> bool:
    return start[:1].isupper() and any(word[0].islower() for word in start.split())


def is_punctuation(text: str, sign: str) -> bool:
    """Whether these commas or semicolons belong to sentences, and part no cells. Where that is unclear, we refuse."""
    if sign not in ",;" or text.count("\n") > limits.VARIETIES:
        return False
    if _lined_up(lines := _lines(text))[0]:
        return True
    cut = [(at, line.split(sign)) for at, line in lines.items() if sign in line]
    if not cut or says(cut[0][1][0], "variety", "place", "item", "translation") or re.search(rf"{sign}\S", text):
        return False
    # The first may be a title.
    if len(lines) > 2 and cut[-1][0] == min(lines):
        return all(" " in line for line in lines.values())
    cut = cut[len(cut) > 2 :]
    if not all(_is_prose(cells[0]) for _, cells in cut) or min(len(cells) for _, cells in cut) > 2:
        return False
    at, (start, *_) = cut[0]
    raise InputError(
        f"In line {at + 1} the name may be “{start.split()[0][:30]}” or “{start[:60]}”. Write "
        f"“Name: sentence” on each line; or, if “{sign}” parts the cells, add a header that begins with Variety."
    )


def _unclear_names(lines: dict[int, str]) -> dict[int, str]:
    remedy = "Part the cells with commas, semicolons or tabs, or write “Name: sentence” on each line."
    words = {at: line.split() for at, line in lines.items()}
    capitals = {at: len(list(takewhile(lambda word: word[0].isupper(), own))) for at, own in words.items()}
    length, usual = median_low(map(len, words.values())), median_low(capitals.values())
    found = {}
    for at, own in words.items():
        if len(own) == 1:
            found[at] = f"There is a name but no word in line {at + 1} (“{own[0][:40]}”). {remedy}"
        elif capitals[at] > max(1, usual) and len(own) > length:
            found[at] = f"In line {at + 1} the name may be “{own[0][:30]}” or “{' '.join(own[:2])[:60]}”. {remedy}"
    return found


def spaced_lines(text: str) -> Sheet:
    """With no separator at all, the name is the first word of a line, or all before a gap that runs down the page."""
    marks, bare = _unmarked(lines := _lines(text))
    names = [bare[at].partition(" ")[0] for at in marks]
    # The numbers of a list may also be its only names.
    marks, lines = (marks, bare) if len({n for n in names if n[:1].isupper()}) == len(names) else ({}, lines)
    cells, (start, odd) = {at: line.split(maxsplit=1) for at, line in lines.items()}, _lined_up(lines)
    if not start:
        return _sheet(text, marks, cells, _unclear_names(lines) if lines else {})
    cells |= {at: [line[:start].strip(), line[start:]] for at, line in lines.items() if at not in odd}
    unclear = {at: f"The sentences are lined up, but line {at + 1} (“{lines[at][:40]}”) is not." for at in odd}
    return _sheet(text, marks, cells, unclear)


def text_of(row: Sequence[str], columns: Sequence[int]) -> str:
    """A sentence that its commas have cut into cells gets them back."""
    return ", ".join(filter(None, (cell_at(row, at) for at in columns)))


def sentence_grid(layout: Layout) -> Grid:
    if len(layout.varieties) < 2:
        raise InputError(
            "There are fewer than two varieties here. Give each its own line: a name, then its words. "
            "To add one to the work that is open, paste it into the grid."
        )
    rows, columns = [part.lines[0] for part in layout.varieties], layout.items[0].lines
    names, notices = variety_names([part.name for part in layout.varieties], [Place("row", at) for at in rows])
    facts = (tuple(cell_at(layout.rows[at], part.lines[0]) for at in rows) for part in layout.about)
    about = dict(zip(kept_apart(part.name for part in layout.about), facts, strict=True))
    texts = [text_of(layout.rows[at], columns) for at in rows]
    glosses = () if layout.header_row is None else tuple(text_of(layout.rows[layout.header_row], columns).split())
    grid = Grid(
        tuple(names), (), (), about=about, sentences=dict(zip(names, texts, strict=True)), notices=tuple(notices)
    )
    # A single word, such as “Sentence”, is only a heading.
    return with_chosen_preset(_word_by_word(replace(grid, glosses=glosses if len(glosses) > 1 else ()), glosses))


def _word_by_word(grid: Grid, headings: tuple[str, ...]) -> Grid:
    """Unless the rows are equally long their slots cannot match, so they are compared as whole sentences."""
    sentences = [text.split() for text in grid.sentences.values()]
    limits.check_shape(len(sentences), slots := max(map(len, sentences)))
    items = headings if len(set(headings)) == len(headings) == slots else (f"word {n + 1}" for n in range(slots))
    notices = ["Read as sentences, with each word in its own slot."]
    if short := [name for name, words in zip(grid.varieties, sentences, strict=True) if len(words) < slots]:
        notices.append(
            f"The sentences differ in length ({listing(short)}: under {slots} words), so they are compared whole, by "
            "the measure sentence. To compare them slot by slot, line them up: lined_up(), or --lined-up."
        )
    return replace(
        grid,
        items=tuple(items),
        columns=tuple(zip(*(words + [""] * (slots - len(words)) for words in sentences), strict=True)),
        comparison=replace(grid.comparison, measure="sentence" if short else "levenshtein"),
        notices=(*(Notice(text, "sentences") for text in notices), *grid.notices),
    )
