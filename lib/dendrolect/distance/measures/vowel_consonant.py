"""An edit distance that keeps vowels and consonants apart, as Heeringa (2004) does."""

from dendrolect.distance.measure import Measure, unknown_notice
from dendrolect.transcription.segmentation import Segmentation
from dendrolect.transcription.sounds import base, sound_class


class VowelConsonant(Measure):
    name = "vowel-consonant"
    advice = "Aligns vowels with vowels, and halves a difference of marks: for dialects in narrow IPA."
    definition = (
        "an edit distance in which an insertion, deletion or substitution costs 1, a difference of marks only 0.5, "
        "and a vowel for a consonant 2"
    )
    unit = "cost per word"
    rank = 30

    def notices(self, words: Segmentation) -> list[str]:
        return unknown_notice(words, sound_class, "as vowels or consonants")

    def cost(self, a: str, b: str) -> float:
        if a == b or not (sound_class(a) and sound_class(b)):
            return float(a != b)
        return 0.5 if base(a) == base(b) else 1 if sound_class(a) == sound_class(b) else 2


MEASURE = VowelConsonant()
