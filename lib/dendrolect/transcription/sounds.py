"""Which IPA letters are vowels, and which are consonants."""

import unicodedata
from functools import lru_cache

_VOWELS = set("iyɨʉɯuɪʏʊeøɘɵɤoəɛœɜɞʌɔæɐaɶɑɒɚɝɩɷɿʅʮʯᵻᵿᴀᴇ")
_CONSONANTS = set("pbtdʈɖcɟkɡgqɢʔʡmɱnɳɲŋɴʙrʀⱱɾɽɺɼɸβfvθðszʃʒʂʐɕʑçʝxɣχʁħʕʜʢhɦɧɬɮʋɹɻjɰlɫɭʎʟwʍɥɓɗʄɠʛʘǀǃǂǁȵȶȡȴʧʤʦʣʨʥ")


@lru_cache(maxsize=20_000)
def base(segment: str) -> str:
    """The letters of a segment without their marks. ç is a letter of its own."""
    letters = unicodedata.normalize("NFD", segment).replace("c\u0327", "ç")
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Me", "Lm", "Sk"))


@lru_cache(maxsize=20_000)
def sound_class(segment: str) -> str | None:
    """'vowel' or 'consonant', by the first letter; None for anything else."""
    first = base(segment)[:1]
    return "vowel" if first in _VOWELS else "consonant" if first in _CONSONANTS else None
