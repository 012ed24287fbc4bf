"""Names that programs for phylogenetics can take. They differ on quotes, so these need none."""

import unicodedata
from collections.abc import Sequence

import regex


def safe_word(name: str) -> str:
    """An underscore reads as a space in Newick and NEXUS, and a modifier letter stands for an apostrophe."""
    text = regex.sub(r"['’]", "ʼ", unicodedata.normalize("NFC", name))
    word = regex.sub(r"[^\p{L}\p{M}\p{N}.]+", "_", text).strip("_")
    # A number would be taken for the place of a taxon, and some words for the end of a block.
    return f"v{word}" if regex.fullmatch(r"(?i)[\p{N}.]*(e\d+)?|NA|end|endblock", word) else word


def taxon_names(names: Sequence[str]) -> list[str]:
    """NEXUS does not tell capitals from small letters."""
    words, taken = list(map(safe_word, names)), set[str]()
    others = {word.casefold() for word in words}
    for at, word in enumerate(words):
        number = 1
        while words[at].casefold() in taken or (number > 1 and words[at].casefold() in others):
            words[at] = f"{word}_{(number := number + 1)}"
        taken.add(words[at].casefold())
    return words


def name_changes(names: Sequence[str]) -> list[tuple[str, str]]:
    return [(name, word) for name, word in zip(names, taxon_names(names), strict=True) if name != word]
