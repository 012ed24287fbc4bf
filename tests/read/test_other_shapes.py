"""Sentences and long lists."""

import pytest

import dendrolect as dl
from tests.helpers import FRENCH, KICHWA_ROWS, LATIN, as_csv, as_xlsx, read


@pytest.mark.parametrize(
    "text",
    [
        f"Latin: {LATIN}\nFrench: {FRENCH}.\n",
        f"My sentences\n\nLatin: {LATIN}\n\nFrench: {FRENCH}",
        f"Latin {LATIN}\nFrench {FRENCH}\n",
        f"Sentence 1: She closes it\n\nLatin - {LATIN}\nFrench - {FRENCH}\nNote: from class",
        f"Latin\t{LATIN}\nFrench\t{FRENCH}\n",
        f"Variety,Sentence\nLatin,{LATIN}\nFrench,{FRENCH}\n",
        f"Variety she always close the window before of dining\nLatin {LATIN}\nFrench {FRENCH}\n",
        f'library(stringdist)\nx <- c(Latin = "{LATIN}", # old\n  `French`=\'{FRENCH}\')\nunlink("x")',
        f'c("Latin" = "{LATIN}", French = "{FRENCH.replace("ê", chr(92) + "u00ea")}")',
    ],
)
def test_sentences_go_into_slots(text):
    distances = dl.distances(read(text))
    assert (distances.labels, len(distances.items), distances.values[0, 1]) == (("Latin", "French"), 8, 36)


def test_r_code_that_is_more_than_text_is_refused():
    with pytest.raises(dl.InputError, match="After “A” in line 1"):
        read('x <- c(A = "a b", B = paste("c"))')


def test_uneven_sentences_are_compared_whole_until_they_are_lined_up():
    grid = read(f"Latin: {LATIN.replace('XX ', '')}\nFrench: {FRENCH}")
    assert (grid.rows()[0][-3:], grid.comparison.measure) == (("cenat", "", ""), "sentence")
    assert grid.lined_up().comparison.measure == "levenshtein"


LONG = [[row[0], item, form] for row in KICHWA_ROWS[1:] for item, form in zip(KICHWA_ROWS[0][1:], row[1:], strict=True)]


@pytest.mark.parametrize(
    "data",
    [
        as_csv([["variety", "meaning", "form"], *LONG]),
        as_csv([["Survey"], [], ["WORD", "Gloss", "Language"], *(row[::-1] for row in LONG)], delimiter=";"),
        as_csv([["Site", "Item", "What was said"], *LONG]),
        as_xlsx(Words=[["Language_ID", "Parameter_ID", "Form"], *LONG]),
    ],
    ids=range(4),
)
def test_long_lists(data, kichwa):
    distances = dl.distances(read(data))
    assert (distances.labels, distances.values.tolist()) == (kichwa.labels, kichwa.values.tolist())


LINGPY = """# Wordlist
@author: someone
ID\tDOCULECT\tCONCEPT\tIPA\tTOKENS\tCOGID\tFAMILY
#
1\tA\tsun\ttʃai\ttʃ ai\t1\tX
2\tA\tsun\tsol\ts o l\t2\tX
3\tB\tsun\ttai\tt ai\t1\tY
#
4\tB\tmoon\tlu\tl u\t3\tY
"""


def test_lingpy_lists():
    grid = read(LINGPY)
    assert (grid.rows(), grid.comparison.preset) == ([("tʃ ai / s o l", "", "X"), ("t ai", "l u", "Y")], "segmented")
    assert read(LINGPY, holds="codes").columns == (("1 / 2", "1"), ("", "3"))
    assert read(LINGPY.replace("\tl u\t", "\t\t")).columns == (("tʃai / sol", "tai"), ("", "lu"))


def test_a_long_list_is_read_at_its_finest_varieties():
    rows = [["Language", "Dialect", "Gloss", "Form"], *(["Kichwa", *row] for row in LONG)]
    assert read(as_csv(rows)).varieties == tuple(row[0] for row in KICHWA_ROWS[1:])


def test_names_in_a_long_list_may_be_retyped_or_left_out():
    grid = read("Lengua,Glosa,Forma\nTena,sun,inti\n,moon,kiʎa\nNapo,Sun.,indi\nNAPO,moon,kiʒa\nLoja,sun,inti\n")
    assert (grid.varieties, grid.rows()[:2]) == (("Tena", "Napo", "Loja"), [("inti", "kiʎa"), ("indi", "kiʒa")])


def test_meanings_of_one_name_stay_apart():
    rows = [[v, n, gloss, "x"] for v in "AB" for n, gloss in enumerate(["bark", "bark", "Turkey", "turkey"])]
    assert read(as_csv([["Variety", "No", "Gloss", "Form"], *rows])).items == (
        "bark (0)",
        "bark (1)",
        "Turkey",
        "turkey",
    )


def test_a_long_list_is_known_by_what_it_holds():
    for rows in (
        [["Kieli", "Merkitys", "Muoto"], *LONG],
        [["Muoto", "Merkitys", "Kieli"], *(r[::-1] for r in LONG)],
        LONG,
    ):
        assert read(as_csv(rows)).rows() == [tuple(row[1:]) for row in KICHWA_ROWS[1:]]


def test_the_columns_of_a_long_list_can_be_named():
    text = as_csv([["Kieli", "Merkitys", "Muoto"], *LONG])
    for columns in (["Merkitys", "kieli", "Muoto"], [2, 1, 3], ["B", "A", "column C"], ["2", "1", "3"]):
        assert read(text, long_columns=columns).varieties == tuple(KICHWA_ROWS[0][1:])


def test_what_lingpy_saves_beside_the_words_is_passed_over():
    scorer = "<scorer id=lexstat>\n" + "1.A.C\t1.0\t2.0\t3\t4\t5\t6\t7\t8\t9\n" * 30 + "</scorer>\n"
    assert read(scorer + LINGPY).rows() == read(LINGPY + scorer).rows() == read(LINGPY).rows()


def test_numbers_under_names_and_beside_features_are_asked_about():
    text = (
        "Cecha;Kurpie;Podhale;Kujawy\nmazurzenie;7,6;59,8;17,0\nlabializacja;89,5;74,7;87,7\nprejotacja;87,4;9,7;84,4\n"
    )
    with pytest.raises(dl.InputError, match="in rows or in columns"):
        read(text)
    assert read(text, varieties_in="columns").varieties == ("Kurpie", "Podhale", "Kujawy")


def test_numbers_are_not_turned_round_because_their_records_are_everyday_words():
    with pytest.raises(dl.InputError, match="in rows or in columns"):
        read(",Protein,Fat,Sugar\nmilk,3.2,12.8,6.8\negg,24.0,30.7,2.0\nfish,24.7,17.6,10.3\nmeat,1.5,2.5,0.1\n")


def test_lined_up_sentences_keep_their_commas():
    grid = read("Utrecht   ja, ik kom\nDen Haag  jah, ik kom\nAssen     joa, ik kome\n")
    assert (grid.varieties, grid.rows()[1]) == (("Utrecht", "Den Haag", "Assen"), ("jah,", "ik", "kom"))


@pytest.mark.parametrize("first", ["ik", "Ik"])
def test_a_name_that_may_be_two_words_is_refused(first):
    with pytest.raises(dl.InputError, match="line 2 the name may be “Den” or “Den Haag”"):
        read(f"Utrecht {first} kom morgen\nDen Haag {first} kom morrege\nAssen {first} kome mörgen\n")
    assert read("Dutch ik kom\nEnglish I come\nGerman ich komme\n").rows()[1] == ("I", "come")


def test_lined_up_numbers_need_no_header():
    grid = read("Utrecht   1.5  2.5\nDen Haag  4.5  6.5\nAssen     3.1  n.a.\nEmmen     3.3  0.4\n")
    assert (grid.kind, grid.varieties) == ("numbers", ("Utrecht", "Den Haag", "Assen", "Emmen"))
    assert dl.distances(grid).values[0, 1] == 5


@pytest.mark.parametrize("sign", ",;")
def test_a_comma_in_every_sentence_may_end_its_name(sign):
    text = f"Utrecht ja{sign} ik heb een huis\nLeiden ja{sign} ik hep un huis\nAssen joa{sign} ik heb n hoes\n"
    for unclear in (text, text.replace(f"joa{sign}", "joa"), f"Sentence 12{sign} spring survey\n{text}"):
        with pytest.raises(dl.InputError, match=r"the name may be “(\w+)” or “\1 ja”"):
            read(unclear)
    assert read(f"Variety{sign} Sentence\n{text}").varieties[0] == "Utrecht ja"
    assert read(text.replace(f"{sign} ", sign)).varieties[0] == "Utrecht ja"


def test_a_titled_table_of_long_glosses_is_no_list_of_sentences():
    grid = read("Our word list\nEnglish gloss, Tena, Napo\nTo eat, mikuna, mikuna\nTo drink, upina, upʲana\n")
    assert (grid.varieties, grid.items) == (("Tena", "Napo"), ("To eat", "To drink"))


@pytest.mark.parametrize("comma", ["", ","])
def test_a_title_over_lined_up_sentences_is_no_variety(comma):
    text = (
        f"Survey sentences\n\nUtrecht   ja{comma} ik kom\nLeiden    jah{comma} ik kom\nAssen     joa{comma} ik kome\n"
    )
    with pytest.raises(dl.InputError, match=r"line 1 .* set it aside, or put # before it"):
        read(text)
    assert read(f"# {text}").varieties == read(text, set_aside=[1]).varieties == ("Utrecht", "Leiden", "Assen")


def test_a_row_with_no_sentence_is_set_aside_with_a_notice():
    grid = read("Utrecht,ik kom morgen\nFlanders\nGent,ik kome morgen\nBrugge,ik kommen morgn\n")
    assert (grid.varieties, grid.notices[0]) == (("Utrecht", "Gent", "Brugge"), "Set aside as titles or notes: row 2.")


@pytest.mark.parametrize(
    "title", ["Northern dialects", "Survey, spring", "The big survey of 2024", "Our own little list\n"]
)
def test_what_may_be_a_title_over_sentences_is_no_variety(title):
    text = f"{title}\nUtrecht ik heb een huis\nLeiden ik hep un huis\nAssen ik heb n hoes\n"
    with pytest.raises(dl.InputError, match=r"Where do the data begin, and end. Row 1"):
        read(text)
    assert read(f"# {text}").varieties == ("Utrecht", "Leiden", "Assen")


def test_sentences_that_their_commas_have_cut_up_are_asked_about_and_so_is_their_title():
    text = (
        "Germanic sample, May 2024\nEnglish, When he came, it barked\n"
        "German, Als er kam, bellte er\nDutch, Toen hij kwam blafte hij\n"
    )
    with pytest.raises(dl.InputError, match="one sentence a row, with its own commas"):
        read(text)
    with pytest.raises(dl.InputError, match=r"Row 1 .* may be a title"):
        read(text, holds="sentences")
    grid = read(text, holds="sentences", set_aside=["row 1"])
    assert (grid.varieties, grid.rows()[1]) == (("English", "German", "Dutch"), ("Als", "er", "kam,", "bellte", "er"))
    assert len(read(text, holds="sentences", words=["row 1"]).varieties) == 4


def test_a_title_with_a_comma_leaves_the_tabs_under_it_in_force():
    text = "Germanic, 2024\n\nEnglish\tI came in, sadly\nGerman\tIch kam rein, leider\nDutch\tIk kwam binnen, helaas\n"
    assert read(text).varieties == ("English", "German", "Dutch")


def test_english_phrases_among_german_and_dutch_ones_may_be_a_variety():
    text = (
        "English,the dog sleeps,the cat eats\nGerman,der Hund schläft,die Katze frisst\n"
        "Dutch,de hond slaapt,de kat eet\n"
    )
    with pytest.raises(dl.InputError, match="may hold the glosses, or the words of a variety"):
        read(text)
    assert read(text, header_row=0).varieties == ("English", "German", "Dutch")


def test_rows_and_columns_of_sentences_can_be_set_aside():
    text = "Utrecht,ik kom morgen,tape 1\nGent,ik kome morgen,tape 2\nBrugge,ik kommen morgn,tape 3\n"
    grid = read(text, holds="sentences", set_aside=["row 2", "column C"])
    assert (grid.varieties, grid.rows()[1]) == (("Utrecht", "Brugge"), ("ik", "kommen", "morgn"))


def test_a_title_with_a_colon_is_no_variety():
    text = "Utrecht: ik kom morgen\nGent: ik kome morgen\nBrugge: ik kommen morgn\n"
    for title in ("Coastal survey: how people say that they will come", "Dialectproef: hoe men zegt dat men zal komen"):
        with pytest.raises(dl.InputError, match=r"Row 1 .* may be a title"):
            read(f"{title}\n{text}")
    for heading in ("Prompt", "Wenker sentence", "Collector"):
        assert read(f"{heading}: she is away\n{text}").varieties == ("Utrecht", "Gent", "Brugge")
    for name in ("Bergen op Zoom", "Leiden Town", "Luther Translation"):
        assert read(f"{name}: ik zal morgen wel komen\n{text}").varieties[0] == name
    assert read(f"Leiden town: ik kom morrege\n{text}").varieties[0] == "Leiden town"


@pytest.mark.parametrize("mark", [[], ["1."], ["1"]])
def test_named_sentences_in_the_cells_of_a_spreadsheet(mark):
    rows = [[*mark, f"Latin: {LATIN}"], [*mark, f"French: {FRENCH}"]]
    for file in (as_xlsx(Handout=rows), as_csv(rows, delimiter=";")):
        assert read(file).rows() == [tuple(LATIN.split()), tuple(FRENCH.split())]
