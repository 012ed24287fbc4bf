"""The settings that say how a grid's cells are read and compared."""

from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, Literal

from dendrolect.messages import InputError, check_choice

XX = "XX"
SPACE = "\\_"
# What stands for the measure of a ready matrix that held similarities, with the similarity of a variety to itself.
SIMILARITY_SCALES = {"percentages": 100, "shares": 1}
SET_MEASURES = ("cognate", "cognate-graded")
WHERE = ("anywhere", "start", "end", "whole")


@dataclass(frozen=True)
class Reading:
    """How the text of a cell becomes forms, and forms become segments."""

    nfc: bool
    lowered: bool
    segments: Literal["phonetic", "letters", "code points", "spaced", "asjp"]
    dropped: Literal["phonetic", "punctuation", "nothing"]
    brackets: bool
    alternatives: Literal["punctuation", "slash", "never"]
    marked_gaps: bool
    xx: Literal["letters", "empty", "gap"] = "letters"
    morphemes: Literal["all", "first"] = "all"


PRESETS = {
    "phonetic": Reading(True, False, "phonetic", "phonetic", True, "punctuation", True),
    "spelling": Reading(True, True, "letters", "punctuation", True, "punctuation", True),
    "exact": Reading(False, False, "code points", "nothing", False, "never", False),
    "gabmap": Reading(False, False, "code points", "nothing", False, "slash", False),
    "segmented": Reading(True, False, "spaced", "nothing", False, "slash", True),
    "asjp": Reading(False, False, "asjp", "nothing", True, "punctuation", True),
}

# Each part of a reading, and each of its values, in words.
PARTS: dict[str, tuple[str, dict[Any, str]]] = {
    "segments": (
        "One segment is",
        {
            "phonetic": "a letter with its marks",
            "letters": "a letter with its accents",
            "code points": "a code point",
            "spaced": "what stands between spaces (+ and _ aside; a/b as b)",
            "asjp": "an ASJP symbol with its marks, or those that ~ or $ join",
        },
    ),
    "dropped": (
        "Reading drops",
        {"phonetic": "spaces, stress and boundaries", "punctuation": "punctuation", "nothing": "nothing"},
    ),
    "alternatives": (
        "Alternatives are",
        {"punctuation": "split at ; , / and a spaced ~", "slash": "split at a spaced /", "never": "not split"},
    ),
    "brackets": ("Brackets are", {True: "dropped, with any part of a word in them", False: "kept"}),
    "lowered": ("Case is", {False: "kept", True: "lowered"}),
    "nfc": ("Unicode is", {True: "unified (NFC)", False: "as typed"}),
    "marked_gaps": ("A gap is", {True: "empty, dashes, ? # *, NA or n/a", False: "an empty cell"}),
    "xx": ("XX counts as", {"letters": "its two letters", "empty": "a word of no segments", "gap": "not recorded"}),
}

# Each setting that is on or off, with its label and what it does.
SWITCHES = {
    "rules_on": ("Use the rules", ""),
    "standardise": (
        "Standardise each variable",
        "It subtracts its mean and divides by its population standard deviation.",
    ),
    "first_morpheme": (
        "First morpheme only",
        "It compares each form up to its first + or -, so that endings cannot count.",
    ),
    "without_loans": ("Leave out loans", "It leaves out the forms that the file marks as loans."),
}


@dataclass(frozen=True)
class Rule:
    """Rewrites `old` as `new`: everywhere, or in the named varieties, or at the edges of a word.

    Spaces part the segments of `new`, so "tʃ" is one and "a i" two. A space itself is written as SPACE.
    """

    old: str
    new: str
    varieties: tuple[str, ...] = ()
    where: Literal["anywhere", "start", "end", "whole"] = "anywhere"

    def __post_init__(self) -> None:
        if not self.old:
            raise InputError("A rule has nothing to rewrite. Give it some letters, or delete it.")
        check_choice(self.where, WHERE, "place for a rule")


@dataclass(frozen=True)
class Comparison:
    preset: str = "phonetic"
    reading: Reading = PRESETS["phonetic"]
    rules: tuple[Rule, ...] = ()
    rules_on: bool = True
    measure: str = "levenshtein"
    standardise: bool = False
    # In a grid started empty, the preset is chosen anew after each edit until the user picks one.
    provisional: bool = False
    without_loans: bool = False

    @property
    def is_preset_changed(self) -> bool:
        return replace(self.reading, xx="letters") != PRESETS[self.preset]

    @property
    def active_rules(self) -> tuple[Rule, ...]:
        return self.rules if self.rules_on else ()

    @property
    def uses_judgements(self) -> bool:
        return self.without_loans or self.measure in SET_MEASURES

    def changed_settings(self) -> dict[str, Any]:
        """Those that are not at their default, as plain data. A setting that is added later then changes nothing."""
        changed: dict[str, Any] = _without_defaults(self)
        return changed

    @property
    def first_morpheme(self) -> bool:
        return self.reading.morphemes == "first"

    def changed(self, name: str, value: Any) -> "Comparison":
        """With another value for one of the SWITCHES, or of the PARTS of its reading."""
        check_choice(name, (*SWITCHES, *PARTS), "setting")
        if name == "first_morpheme":
            return replace(self, reading=replace(self.reading, morphemes="first" if value else "all"))
        if name in SWITCHES:
            switch: dict[str, Any] = {name: bool(value)}
            return replace(self, **switch)
        if value not in PARTS[name][1]:
            raise InputError(f"“{value}” is no choice for {name}.")
        return replace(self, reading=replace(self.reading, **{name: value}), provisional=False)

    def with_preset(self, preset: str) -> "Comparison":
        """Gabmap's reading comes with Gabmap's measure, and takes it along when it goes."""
        check_choice(preset, PRESETS, "preset")
        measure = self.measure
        if preset == "gabmap":
            measure = "gabmap"
        elif self.preset == measure == "gabmap":
            measure = "levenshtein"
        reading = replace(PRESETS[preset], xx=self.reading.xx, morphemes=self.reading.morphemes)
        return replace(self, preset=preset, reading=reading, measure=measure, provisional=False)


def _without_defaults(value: Any) -> Any:
    if is_dataclass(value):
        own = ((field.name, getattr(value, field.name), field.default) for field in fields(value))
        return {name: _without_defaults(part) for name, part, default in own if part != default}
    return list(map(_without_defaults, value)) if isinstance(value, tuple) else value
