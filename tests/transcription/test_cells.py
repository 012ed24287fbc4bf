from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dendrolect as dl
from dendrolect.grid import PRESETS, Comparison, Rule
from dendrolect.project.examples import example
from dendrolect.transcription.cells import CellReader, spelt
from dendrolect.transcription.preset import choose_preset
from tests.helpers import read


def segments(text, preset="phonetic", rules=(), variety="", **parts):
    comparison = Comparison(preset, replace(PRESETS[preset], **parts), tuple(rules))
    return spelt(CellReader(comparison, variety)(text), "|")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ad͡ʒisɐ̃w", "a|d͡ʒ|i|s|ɐ̃|w"),
        ("kaᵐba", "k|a|ᵐb|a"),
        ("kaⁿ", "k|aⁿ"),
        ("ma˥˩", "m|a|˥˩"),
        ("ma⁵¹", "m|a|⁵¹"),
        ("ma51kãː214", "m|a|51|k|ãː|214"),
        ("ka、to；mi（old，rare）", "k|a / t|o / m|i"),
        ("كـل، ن", "ك|ل / ن"),
        ("(ela/li)", "e|l|a / l|i"),
        ("kʼaɾi", "kʼ|a|ɾ|i"),
        ("k'a", "kʼ|a"),
        ("k’a", "kʼ|a"),
        ("ʰta", "ʰt|a"),
        ("ga:", "ɡ|aː"),
        ("ʧt͡ʃt͜ʃʨʰ", "ʧ|ʧ|ʧ|t͡ɕʰ"),
        ("Ka?@2", "K|a|?|@|2"),
        ('*ˈa.b-c+d=e_f!"h" ˌi', "a|b|c|d|e|f|h|i"),
        ("/kæt/", "k|æ|t"),
        ("[ka]; [to]", "k|a / t|o"),
        ("ka (old, rare)", "k|a"),
        ("[ka] (old)", "k|a"),
        ("(a)b(c)", "b"),
        ("a ~ b,c/d", "a / b / c / d"),
        ("a~b", "a|~|b"),
        ("a; ?", "a"),
        ("e\u0301", "é"),
        ("XX", "X|X"),
        ("k\x05i\u200c ◦ m # a", "k|i|m|a"),
        ("kʰʷa kʷʰa", "kʷʰ|a|kʷʰ|a"),
        ("ŋ̥ŋ̊n̊n̥", "ŋ̊|ŋ̊|n̥|n̥"),
        ("i̯ȋm̍m̩", "i̯|i̯|m̩|m̩"),
        ("saː̈", "s|äː"),
        ("ãa̰", "ã|a̰"),
        ("a\u0301\u0300a\u0300\u0301", "á̀|à́"),
        ("kima {kyma, old}; ta", "k|i|m|a / t|a"),
        ("tɛ{ə}n", "t|ɛ|ə|n"),
        ("pe³³/1, pa⁵⁵/pi", "p|e|³³ / p|a|⁵⁵ / p|i"),
        *((gap, "") for gap in ("", " ", "NA", "n/a", "N.A.", "#N/A", "#NAME?", "-----", "–", "?", "#", "*")),
        *((word, "|".join(word)) for word in ("na", "nan", "null", "None")),
    ],
)
def test_phonetic(text, expected):
    assert segments(text) == expected


@pytest.mark.parametrize(
    ("preset", "text", "expected"),
    [
        ("spelling", "L’Été!", "l|ʼ|é|t|é"),
        ("spelling", "a b (c)", "a| |b"),
        ("spelling", "XX", "X|X"),
        ("spelling", "NA", ""),
        ("exact", " e\u0301,(A) ", "e|\u0301|,|(|A|)"),
        ("exact", "NA", "N|A"),
        ("gabmap", "a/b / c", "a|/|b / c"),
        ("segmented", "tʃ a + j/i / u", "tʃ|a|i / u"),
        ("segmented", "kʰʷ a ◦ t # a", "kʷʰ|a|t|a"),
        ("exact", "kʰʷ\u200c#", "k|ʰ|ʷ|\u200c|#"),
        ("asjp", 'ky~a*ndy$ t"i, %sol', 'ky~|a*|ndy$|t"|i / s|o|l'),
        ("asjp", "XXX", ""),
    ],
)
def test_other_presets(preset, text, expected):
    assert segments(text, preset) == expected


def test_xx_can_be_an_empty_word_or_a_gap():
    assert (segments("XX", xx="empty"), segments("XX", xx="gap")) == ("∅", "")


@given(st.text("akʰⁿᵐː˥¹\u0303\u0361˞", max_size=8))
def test_stray_marks_are_never_lost(text):
    assert sorted(segments(text, nfc=False).replace("|", "").replace("ã", "a\u0303")) == sorted(text)


@pytest.mark.parametrize(
    ("words", "preset"),
    [
        (["Cat", "GATO", "lʼété", "XX", "O'Neil"], "spelling"),
        (["kæt"], "spelling"),
        (["ʃa"], "phonetic"),
        (["bOtsu"], "phonetic"),
        (["OOtsi"], "phonetic"),
        (["ky~ima", "sEla"], "asjp"),
        (["kima ~ gima", "sela*"], "spelling"),
    ],
)
def test_automatic_preset(words, preset):
    assert choose_preset([words])[0] == preset


def test_rules_apply_in_one_pass_longest_and_own_first():
    rules = [Rule("a", "b"), Rule("b", "c"), Rule("ab", "x"), Rule("a", "y", ("Own",))]
    assert segments("baab", rules=rules) == "c|b|x"
    assert segments("baab", rules=rules, variety="Own") == "c|y|x"


def test_rules_at_the_edges_of_words_and_never_on_xx():
    rules = [Rule("k", "x", where="start"), Rule("k", "ʔ", where="end"), Rule("X", "χ")]
    assert segments("kakak, ˈkak", rules=rules) == "x|a|k|a|ʔ / x|a|ʔ"
    assert segments("XX", rules=rules) == "X|X"


def test_kichwa_rules_mend_cuzco():
    grid = example("kichwa").grid
    assert dl.distances(grid).values[-1, 0] == 13
    switched_on = replace(grid, comparison=replace(grid.comparison, rules_on=True))
    assert dl.distances(switched_on).values[-1].tolist() == [12, 12, 12, 10, 9, 9, 13, 11, 12, 9, 0]


@pytest.mark.parametrize(
    ("preset", "rules", "text", "expected"),
    [
        ("phonetic", [("ch", "tʃ"), ("x", "k s"), ("ay", "a i")], "chʰaxay", "tʃʰ|a|k|s|a|i"),
        ("spelling", [("ch", "tʃ"), ("e", "ˈeː")], "Che", "tʃ|ˈeː"),
        ("phonetic", [("ch", "tʃ"), ("e", "ˈeː")], "[che] (old)", "tʃ|eː"),
        ("exact", [("ch", "t ʃ")], "cha", "t|ʃ|a"),
        ("phonetic", [("g", "k"), ("aː", "o"), ("t͡s", "s")], "ɡga:ʦ", "k|k|o|s"),
        ("spelling", [("n", "n̪"), ("N", "ŋ")], "NAna", "ŋ|a|n̪|a"),
    ],
)
def test_a_rule_writes_segments_and_matches_what_the_preset_reads_as_one(preset, rules, text, expected):
    assert segments(text, preset, [Rule(*rule) for rule in rules]) == expected


@pytest.mark.parametrize("preset", ["exact", "gabmap"])
def test_other_scripts_brackets_and_tones_stay_as_typed_for_r_and_gabmap(preset):
    assert segments("(a55、ـ)", preset) == "(|a|5|5|、|ـ|)"


def test_alternatives_keep_their_typed_text_in_any_script_and_inside_brackets():
    reader = CellReader(Comparison())
    assert reader.typed_alternatives("日（a，b）、月") == [("日（a，b）", 1), ("月", 1)]
    assert reader.typed_alternatives("(ela/li)") == [("ela", 1), ("li", 1)]


def test_a_percent_sign_marks_a_loan_in_asjp():
    grid = read('Variety,dog,tree\nA,"hund, %pEro",bo5\nB,hont,%arb3l\nC,hunt,bom\n')
    assert [one.is_loan for one in grid.judgements["dog"]["A"]] == [False, True]
    assert dl.distances(grid, without_loans=True).to_frame().loc["A", "B"] == 2 * 2
