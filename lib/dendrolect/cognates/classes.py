"""Sound classes: rows and places of the IPA chart, joined where sounds often turn into each other."""

from functools import lru_cache

from dendrolect.transcription.sounds import base

# Each with the Cyrillic and Greek letters that are mostly read so.
CLASSES = {
    "P": "pbɓпбπ",
    "F": "fvɸβфвφ",
    "W": "wʋʍɥⱱў",
    "M": "mɱмμ",
    "T": "tdʈɖɗȶȡтдτ",
    "Θ": "θðþδ",
    "S": "szßсзσςζ",
    "Š": "ʃʒʂʐɕʑçшжщ",
    "C": "cɟʄʧʤʦʣʨʥцчџћђ",
    "N": "nɳнν",
    "Ñ": "ɲȵњ",
    "Ŋ": "ŋɴң",
    "R": "rɾɽɹɻʀʁɺрρ",
    "L": "lɭʎɫɬɮłȴлљλ",
    "J": "jʝйј",
    "K": "kgɡqɢɠкгґқκ",
    "X": "xɣχɰхғγ",
    "H": "hɦħʕʜʢһ",
    "ʔ": "ʔɂʡ",
    "I": "iɪyʏɿʅʮɩıиіыιυη",
    "E": "eɛøœæᴇеэєεә",
    "A": "aɑɐɒᴀаяα",
    "Ə": "əǝɨʌɘɜɤɯɵʉɚъ",
    "O": "oɔоοω",
    "U": "uʊɷую",
}
FIRST_VOWEL = list(CLASSES).index("I")
_CLASS_OF = {letter: name for name, letters in CLASSES.items() for letter in letters}
_ASJP = str.maketrans(
    {
        "8": "θ",
        "S": "ʃ",
        "Z": "ʒ",
        "C": "ʧ",
        "j": "ʤ",
        "T": "c",
        "5": "ɲ",
        "y": "j",
        "N": "ŋ",
        "7": "ʔ",
        "4": "n",
        "3": "ə",
    }
)


@lru_cache(maxsize=20_000)
def class_of(segment: str, is_asjp: bool = False) -> str:
    """A letter of no class is a class of its own. Tones and signs have none."""
    letters = base(segment.translate(_ASJP) if is_asjp else segment).lower()
    if not letters[:1].isalpha():
        return ""
    first, second = (_CLASS_OF.get(letter, letter) for letter in (letters[0], letters[1:2]))
    if first == "T" and second in ("S", "Š"):
        return "C"
    # A prenasalised consonant goes with the consonant.
    return second if first in "MNÑŊ" and second in list(CLASSES)[:FIRST_VOWEL] else first
