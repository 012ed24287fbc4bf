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
        if rule := _rule(cells.get("grapheme", ""), cells.get(target, "")):
            variety = tidy_name(cells.get("variety", ""))
            rules.setdefault((*rule, bool(variety)), []).append(variety)
    return tuple(Rule(old, new, tuple(names) if own else (), where) for (old, new, where, own), names in rules.items())


def _rule(grapheme: str, new: str) -> tuple[str, str, str] | None:
    """What is rewritten, as what, and where in a word."""
    first, old, last = re.fullmatch(r"(\^?)((?:\\.|.)*?)(\$?)", grapheme, re.DOTALL).groups()  # type: ignore[union-attr]
    old = re.sub(r"\\([\\^$_])", lambda match: match[1].replace("_", " "), old)
    tokens = [] if new == NOTHING else [token.rpartition("/")[2] or token for token in new.split()]
    where = "whole" if first and last else "start" if first else "end" if last else "anywhere"
    return (old, " ".join(tokens), where) if old else None
