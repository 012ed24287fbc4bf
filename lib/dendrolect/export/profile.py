"""Rules as an orthography profile, in the form that read/profile.py reads."""

import csv
import io
from collections.abc import Sequence

from dendrolect.grid import Rule
from dendrolect.read.profile import NOTHING


def _escaped(old: str) -> str:
    """A backslash keeps ^ and $ letters, as they are in some ASCII transcriptions."""
    return old.replace("\\", "\\\\").replace("^", "\\^").replace("$", "\\$").replace(" ", "\\_")


def write_profile(rules: Sequence[Rule]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(["Grapheme", "IPA", "Variety"])
    for rule in rules:
        grapheme = (
            ("^" if rule.where in ("start", "whole") else "")
            + _escaped(rule.old)
            + ("$" if rule.where in ("end", "whole") else "")
        )
        writer.writerows([grapheme, rule.new or NOTHING, variety] for variety in rule.varieties or [""])
    return text.getvalue().encode()
