"""What a heading says, in the languages that word lists are most often made in. Case and accents do not count."""

import re
import unicodedata
from functools import lru_cache

HEADINGS = {
    "variety": "variet(y|ies|at|e|a|as)|variedade?s?|doculects?|(dia)?lects?|diale[ck]?t+[oei]?s?|taxon|taxa|language"
    "|languages|lengua|lingua|idioma|langue|sprache|taal|bahasa|язык|диалект|говор|语言|方言",
    "place": "sites?|locations?|localit(y|ies|e|a)|localidade?|villages?|places?|towns?|ort|plaats|desa|comunidad"
    "|lugar|punto|records?|points?|samples?|cases?|names?|labels?|nombre|nome?|село|пункт|地点|方言点",
    "item": "meanings?|gloss(es|e)?|glosa|glose|concepts?|concepto|conceito|concetto|significa[dt]o|bedeutung|begriff"
    "|begrip|betekenis|sens|arti|makna|glos|items?|parameters?|variables?|features?|значение|понятие|词目|词义",
    "translation": r"(\w+ )+(meanings?|gloss|glosa|concept)( \w+)?|(\w+ )?translation|traduc\w+|lemma|stimulus",
    # Languages that glosses are given in. Any of them may also be a variety.
    "language": "(standard )?(english|french|spanish|german|portuguese|russian|chinese|mandarin|indonesian|malay|dutch"
    "|italian|hindi|nepali|urdu|thai|vietnamese|burmese|swahili|hausa|arabic|amharic|japanese|tok pisin|pinyin|eng"
    "|ingles|anglais|englisch|inggris|espanol|castellano|francais|deutsch|portugues|italiano|nederlands|русскии"
    "|(bahasa )?indonesia|汉语|中文)",
    "segments": "tokens|segments",
    "ipa": r"ipa|afi|api|phonetics?( \w+)?|phonemic|fonetica|lautschrift|transcrip\w+|transkrip\w+|pronunciation",
    "form": "form[aes]?|words?|counterpart|value|lexeme|palabra|palavra|response|reflex|entry|beleg|форма|слово",
    "spelling": r"(\w+ )?(orth|ortho|orthograph\w+|ortografia|spelling|grafia|schreibung)",
    "numbering": "no|nr|num|number|n|id|index|(item|gloss|concept) ?(no|nr|number|id)",
    "codes": r"(.* )?(cognacy|cognates?|cog ?id|cog|cognate ?(set|class|code|id)s?( id)?)",
    "partial codes": "cog ?ids",
    "loans": r"loan(words?)?|borrow(ed|ing)",
    "notes": r"(.+ )?(notes?|comments?|remarks?)|notes (on|for) .+|notas?|observa\w+|comentarios?|remarques?"
    r"|(be|an)merkung(en)?|opmerking(en)?|catatan|keterangan|примечани.|sources?|fuentes?|quelle|references?"
    "|concepticon( id| gloss)?|pos|part of speech|word class|(semantic )?(category|domain)|semantic field",
    "totals": "(grand )?total[es]?|sum(me)?|mean|average|count|media|promedio|moyenne|mittelwert|итого|среднее",
    "footer": "notes?|comments?|remarks?|notas?|key|legend|sources?|title|translation|gloss|date|year|prompt|stimulus"
    "|(wenker |test |model )?sentence|question|topic|project|authors?|collectors?|(collected|recorded|elicited) by",
    "group": "(known |dialect |language )?group|grupo|groupe|gruppe|classification|branch|zweig|region|dialect area",
    "family": "(language )?famil(y|ia|ie|le)|genus",
    "subgroup": "sub ?(group|grupo|family|branch)",
    "code": "(language |site )?code|glotto(code|log( name)?)|iso( ?639.*| code)?|macroarea",
    "detail": "((n|no|number)( of)? )?(speaker|informante?|consultant)s?|date|year|country|province|district"
    "|population|age|(collected|recorded|elicited) by",
    "latitude": "lat(itude?)?|latitudine|breite(ngrad)?|lintang|широта",
    "longitude": "long?|lng|longitude?|longitudine|lange(ngrad)?|bujur|долгота",
}
_PATTERNS = {kind: re.compile(rf"({pattern})( name| id| ?\d+)?") for kind, pattern in HEADINGS.items()}
# What a column about the variety may hold.
FACTS = ("group", "family", "subgroup", "code", "detail", "latitude", "longitude")
# In a margin, only these make a line one about the varieties with no other sign. docs/formats.md lists them.
RESERVED = ("group", "family", "subgroup", "region", "code", "speaker", "latitude", "longitude")
# Meanings that nearly every list has.
BASIC_MEANINGS = re.compile(
    "i|you|thou|we|this|that|who|what|not|all|many|one|two|three|four|five|big|long|small|woman|man|person|child|fish"
    "|bird|dog|louse|tree|seed|leaf|root|bark|skin|meat|blood|bone|egg|horn|tail|feather|hair|head|ear|eye|nose|mouth"
    "|tooth|tongue|foot|knee|hand|belly|neck|heart|liver|drink|eat|bite|see|hear|know|sleep|die|kill|swim|fly|walk"
    "|come|sit|stand|give|say|sun|moon|star|water|rain|stone|sand|earth|cloud|smoke|fire|ash(es)?|burn|path|road"
    "|mountain|red|green|yellow|white|black|night|day|hot|cold|full|new|good|dry|name|sky|wind|house|mother|father"
    "|year|place|word|village|language|country|sum|count"
)


def plain(heading: str) -> str:
    """Lower case, without accents, punctuation or a remark in brackets."""
    letters = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", heading.casefold()))
    return re.sub(r"[\W_]+", " ", re.sub(r"\(.*\)", "", letters) or letters).strip()


@lru_cache(maxsize=20_000)
def _kinds(heading: str) -> frozenset[str]:
    said = plain(heading)
    return frozenset(kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(said))


def says(heading: str, *kinds: str) -> bool:
    return len(heading) < 60 and not _kinds(heading).isdisjoint(kinds)
