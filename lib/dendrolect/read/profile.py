"""Rules as an orthography profile: tab-separated Grapheme and IPA, with ^ and $ for the edges of a word."""

import re

from dendrolect.grid import Rule
from dendrolect.grid.model import tidy_name
from dendrolect.messages import InputError
from dendrolect.read import delimited
from dendrolect.read.source import Source

NOTHING = "NULL"


def read_profile(source: Source) -> tuple[Rule, ...]:
    text = source.decoded()[0]
    rows = [row for row in delimited.split(text, delimited.separator_of(text) or "\t") if any(row)]
    start = next((at for at, row in enumerate(rows) if "grapheme" in map(str.lower, row)), None)
    header = [] if start is None else [heading.lower() for heading in rows[start]]
    target = next((name for name in ("ipa", "mapping", "replacement", "segments") if name in header), None)
    if start is None or target is None:
        raise InputError(f"{source.name}: An orthography profile needs the columns Grapheme and IPA. Add that header.")
    rules: dict[tuple, list[str]] = {}
    for row in rows[start + 1 :]:
        cells = dict(zip(header, row, strict=False))
        grapheme, new = cells.get("grapheme", ""), cells.get(target, "")
        first, old, last = re.fullmatch(r"(\^?)((?:\\.|.)*?)(\$?)", grapheme, re.DOTALL).groups()  # type: ignore[union-attr]
        if not old:
            continue
        old = re.sub(r"\\([\\^$_])", lambda match: match[1].replace("_", " "), old)
        tokens = [] if new == NOTHING else [token.rpartition("/")[2] or token for token in new.split()]
        where = "whole" if first and last else "start" if first else "end" if last else "anywhere"
        variety = tidy_name(cells.get("variety", ""))
        rules.setdefault((old, " ".join(tokens), where, bool(variety)), []).append(variety)
    return tuple(Rule(old, new, tuple(names) if own else (), where) for (old, new, where, own), names in rules.items())
