"""Spreadsheets as people save them."""

import csv
import io
import unicodedata
import zipfile

import pytest
import xlsxwriter
import xlwt
from hypothesis import given
from hypothesis import strategies as st

import dendrolect as dl
from dendrolect import limits
from dendrolect.distance import with_settings
from dendrolect.export.grid_csv import write_grid
from dendrolect.grid import Grid
from dendrolect.project.examples import EXAMPLES, example
from dendrolect.read.choices import Question
from dendrolect.read.delimited import split
from dendrolect.read.source import Source
from tests.helpers import AWKWARD, KICHWA_ROWS, KICHWA_TEXT, as_csv, as_xlsx, grid_of, read

HEAD, *BODY = KICHWA_ROWS
TURNED = [list(row) for row in zip(*KICHWA_ROWS, strict=True)]
LAYOUTS = {
    "clean": KICHWA_ROWS,
    "title": [["Kichwa survey"], [], *KICHWA_ROWS],
    "title in three cells": [["Kichwa", "FEDEPI", "2006"], *KICHWA_ROWS],
    "padded title": [["Kichwa", "", "", "", "", ""], *KICHWA_ROWS],
    "comments": [["# from FEDEPI", " 2006"], ["# a", "b", "c", "d", "e", "f", "g", "h"], *KICHWA_ROWS],
    "group names above": [["", "noun", "noun", "other", "other", "verb"], *KICHWA_ROWS],
    "empty rows": [[], HEAD, [], *BODY[:3], [""] * 6, *BODY[3:], [], [""] * 6],
    "margin": [[""] * 7, *(["", *row, ""] for row in KICHWA_ROWS)],
    "spaces": [[f" {cell}\xa0 " for cell in row] for row in KICHWA_ROWS],
    "numbering under #": [["#", *HEAD], *([str(n), *row] for n, row in enumerate(BODY, 1))],
    "numbering with no heading": [["", *HEAD], *([f"{n}.", *row] for n, row in enumerate(BODY, 1))],
    "notes below": [*KICHWA_ROWS, [], ["Source: FEDEPI", "2006"], ["Unchecked"]],
    "note right below": [*KICHWA_ROWS, ["Note: K is aspirated"]],
    "notes column": [[*HEAD, "Notes"], *([*row, "checked twice"] for row in BODY)],
    "names last": [[*row[1:], row[0]] for row in KICHWA_ROWS],
    "header again": [HEAD, *BODY[:5], HEAD, *BODY[5:]],
    "empty corner": [["", *HEAD[1:]], *BODY],
    "in columns": TURNED,
    "in columns under Gloss": [["Gloss", *TURNED[0][1:]], *TURNED[1:]],
    "codes": [
        [row[0], *(c for cell in row[1:] for c in (cell, "1" if n else "cognacy"))] for n, row in enumerate(KICHWA_ROWS)
    ],
    "codes with no heading": [
        [row[0], *(c for cell in row[1:] for c in (cell, "2" if n else ""))] for n, row in enumerate(TURNED)
    ],
}
SAVERS = {
    "csv": lambda rows: as_csv(rows).encode(),
    "excel utf-8": lambda rows: as_csv(rows, delimiter=";").encode("utf-8-sig"),
    "excel unicode text": lambda rows: as_csv(rows, delimiter="\t").encode("utf-16"),
    "old mac": lambda rows: as_csv(rows, delimiter="|", lineterminator="\r").encode(),
    "quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL, lineterminator="\n").encode(),
    "decomposed": lambda rows: unicodedata.normalize("NFD", "sep=;\n" + as_csv(rows, delimiter=";")).encode(),
    "xlsx": lambda rows: as_xlsx(About=[["Read me"]], Words=rows),
}


def as_ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Words">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def essence(grid):
    return grid.varieties, grid.items, grid.columns


KICHWA = tuple(TURNED[0][1:]), tuple(HEAD[1:]), tuple(tuple(row[1:]) for row in TURNED[1:])


def result(grid):
    distances = dl.distances(grid)
    return distances.labels, distances.items, distances.values.tolist(), dict(grid.about)


GLOSSED = [["Gloss", *TURNED[0][1:]], *TURNED[1:]]


def with_column(rows, at, heading, cells):
    return [[*row[:at], cell, *row[at:]] for row, cell in zip(rows, [heading, *cells], strict=True)]


SPELT_AND_SAID = """Language,,hand,water,stone,house,night
German,spelling,Hand,Wasser,Stein,Haus,Nacht
German,IPA,hant,vasɐ,ʃtaɪn,haʊs,naxt
Dutch,spelling,hand,water,steen,huis,nacht
Dutch,IPA,hɑnt,ʋaːtər,steːn,ɦœys,nɑxt
Swedish,spelling,hand,vatten,sten,hus,natt
Swedish,IPA,hand,vatːɛn,steːn,hʉːs,natː
Danish,spelling,hånd,vand,sten,hus,nat
Danish,IPA,hɔnˀ,vanˀ,sdeˀn,huˀs,nad
"""


WITH_DITTOS = """Variety,water,fire,dog,night,Notes
Kiel,vasɐ,fɔʏɐ,hʊnt,naxt,checked twice
Gent,ʋaːtər,vyːr,ɦɔnt,nɑxt,
Breda,〃,vyr,〃,nɑχt,old speaker only
Lund,vatːɛn,ɛld,hɵnd,natː,see the tape
,,fyːr,,,
Sneek,vɛtər,fjuər,huːn,naxt,
"""


# Files as programs save them


@pytest.mark.parametrize("saver", SAVERS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_in_every_form_gives_the_clean_grid(layout, saver):
    assert essence(read(SAVERS[saver](LAYOUTS[layout]))) == KICHWA


def test_xls():
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Words")
    for row, cells in enumerate(LAYOUTS["title"]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(file)
    assert essence(read(file.getvalue())) == KICHWA


def test_ods_and_r_tables():
    assert essence(read(as_ods(LAYOUTS["title"]))) == KICHWA
    assert essence(read(as_csv([HEAD[1:], *BODY], delimiter="\t"))) == KICHWA


def test_windows_text_is_read_and_named():
    grid = read("Variety;window\nFrench;fenêtre\nPicard;ferniète\n".encode("cp1252"))
    assert grid.columns == (("fenêtre", "ferniète"),)
    assert "cp1252" in grid.notices[0]
    assert read("Variety;dog\nPolish;piesę\nCzech;pes\n".encode("cp1250"), encoding="cp1250").columns[0][0] == "piesę"


@given(
    st.text(st.characters(exclude_categories=["Cs", "Cc"], exclude_characters="\ufeff"), min_size=1),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_unicode_is_never_taken_for_anything_else(text, encoding):
    assert Source("any", text.encode(encoding)).decoded()[0] == text


def test_alternatives_do_not_confuse_the_separator():
    rows = [["Variety", "dog", "cat"], ["A", "a, b; c", "d, e"], ["B", "a, b; c", "d, f"]]
    for delimiter in ",;\t":
        assert read(as_csv(rows, delimiter=delimiter)).columns[0] == ("a, b; c",) * 2


def test_a_lone_quotation_mark_between_tabs_is_a_stress_mark():
    assert read('Variety\tdog\tcat\nA\t"dQg\t"k{t\nB\t"hUnt\t"kats@\n').rows() == [
        ('"dQg', '"k{t'),
        ('"hUnt', '"kats@'),
    ]


def test_cells_are_never_retyped():
    words = ["007", "1e5", "TRUE", "1-2", "nan", "None", "mar-1", "na", "null", "sun"]
    rows = [["Variety", *"abcdefghij"], ["A", *words], ["B", *words]]
    assert read(as_csv(rows)).rows()[0] == read(as_xlsx(Words=rows)).rows()[0] == tuple(words)
    assert read(as_xlsx(Words=[["Variety", *"abcd"], ["A", 2, True, "x", "y"], ["B", "du", "v", "x", "y"]])).rows()[0][
        :2
    ] == ("2", "TRUE")


def test_lost_ipa_letters_are_noticed():
    assert "CSV UTF-8" in " ".join(read(KICHWA_TEXT.encode("cp1252", "replace")).notices)
    assert "CSV UTF-8" not in " ".join(read("Variety,a\nA,ta?ʃ\nB,ta?a\n").notices)


def test_raised_letters_stay_raised():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet, raised = book.add_worksheet(), book.add_format({"font_script": 1})
        sheet.write_row(0, 0, ["Variety", "sun", "moon"])
        sheet.write_row(1, 0, ["A", "", "tha"])
        sheet.write_row(2, 0, ["B", "ta", "tha"])
        sheet.write_rich_string("B2", "t", raised, "h", "a", raised, "55")
    assert read(file.getvalue()).columns == (("tʰa⁵⁵", "ta"), ("tha", "tha"))


def test_a_word_in_merged_cells_stands_in_each():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Gloss", "A", "B", "C"])
        sheet.write_row(1, 0, ["dog", "", "", "ashku"])
        sheet.write_row(2, 0, ["fire", "nina", "nena", "nin"])
        sheet.merge_range("B2:C2", "alku")
    assert read(file.getvalue()).columns[0] == ("alku", "alku", "ashku")


def test_a_workbook_with_a_sheet_for_each_variety():
    def lines(words):
        return [
            [gloss, word.encode("ascii", "ignore").decode(), word] for gloss, word in zip(HEAD[1:], words, strict=True)
        ]

    sheets = {name: [["Gloss", "Spelling", "IPA"], *lines(words)] for name, *words in BODY}
    assert essence(read(as_xlsx(**sheets))) == KICHWA


# Tables in plain text


def test_a_table_lined_up_with_spaces():
    assert read("Gloss  Tena  Napo\nwater  jaku  jako\nfire   nina  nena\n").rows() == [
        ("jaku", "nina"),
        ("jako", "nena"),
    ]


def test_a_markdown_table():
    rows = [HEAD, ["---"] * len(HEAD), *([f"**{name}**", *words] for name, *words in BODY)]
    assert essence(read("".join(f"| {' | '.join(row)} |\n" for row in rows))) == KICHWA


def test_markdown_loses_its_emphasis_and_keeps_the_star_of_a_reconstruction():
    grid = read("""| Variety | **big** (adj.) | __dog__ | water |
|---|---|---|---|
| Tena | *hatun* | aʎku | `jaku` |
| Proto-Quechua | \\*hatun | *aʎqu | *jaku, *unu |
""")
    assert grid.items == ("big (adj.)", "dog", "water")
    assert grid.columns == (("hatun", "*hatun"), ("aʎku", "*aʎqu"), ("jaku", "*jaku, *unu"))


@pytest.mark.parametrize("corner", ["gloss", "     "])
def test_a_table_lined_up_with_spaces_may_have_them_in_its_cells(corner):
    grid = read(f"""Homework 3

{corner}        Tongan     Samoan         New Zealand Maori
1. person    tangata    tagata         tangata
2. the sky   langi      lagi, vanimo   rangi
3. fish      ika        i'a            ika
4. eye       mata       mata           mata
""")
    assert grid.varieties == ("Tongan", "Samoan", "New Zealand Maori")
    assert grid.columns[1] == ("langi", "lagi, vanimo", "rangi")


def test_empty_cells_and_a_rule_in_a_table_lined_up_with_spaces():
    table = """Variety  water   fire   dog   night
-------  -----   ----   ---   -----
Kiel     vasɐ    fɔʏɐ   hʊnt  naxt
Gent     ʋaːtər         ɦɔnt  nɑxt
Lund     vatːɛn  ɛld    hɵnd
Sneek            fjuər  huːn  naxt
"""
    assert read(table).rows()[1:] == [
        ("ʋaːtər", "", "ɦɔnt", "nɑxt"),
        ("vatːɛn", "ɛld", "hɵnd", ""),
        ("", "fjuər", "huːn", "naxt"),
    ]
    tight = read(table.replace("Lund     vat", "Den Haag vat").replace("Variety  water", "Language water"))
    assert (tight.varieties[2], tight.columns) == ("Den Haag", read(table).columns)
    with pytest.raises(dl.InputError, match="Row 4"):
        read(table.replace("ʋaːtər         ɦɔnt", "ʋaːtər   ɦɔnt"))


def test_a_rule_under_the_header_of_a_csv():
    assert essence(read(as_csv([HEAD, ["-----"] * len(HEAD), *BODY]))) == KICHWA


@pytest.mark.parametrize("header", ["          Kiel  Den Haag  Lund\n", ""])
def test_decimal_commas_between_spaces(header):
    matrix = "Kiel      0     0,31      0,52\nDen Haag  0,31  0         0,55\nLund      0,52  0,55      0\n"
    distances = dl.distances(read(header + matrix))
    assert (distances.labels, distances.condensed.tolist()) == (("Kiel", "Den Haag", "Lund"), [0.31, 0.52, 0.55])


def test_stray_double_spaces_do_not_end_a_name():
    assert read("Kiel ik hɛf  dat huːs\nGent ik ɛb  dat œys\nSneek ik  ha dat huːs\n").varieties == (
        "Kiel",
        "Gent",
        "Sneek",
    )


def test_names_before_a_gap_keep_their_spaces():
    grid = read("".join(f"{name:10}ik hɛf dat huːs\n" for name in ("Kiel", "Den Haag", "Bad Essen")))
    assert (grid.varieties, len(grid.items)) == (("Kiel", "Den Haag", "Bad Essen"), 4)


def test_a_row_of_pluses_and_minuses_is_no_rule_but_one_of_long_dashes_is():
    assert [split(f"a,b,c\n{row}", ",")[1] for row in ("+,-,+", "+,+,+", "—,—,—")] == [[*"+-+"], [*"+++"], []]


# Where the data begin and end


def test_a_list_with_no_header_loses_no_variety():
    assert read(as_csv(BODY)).varieties == KICHWA[0]


@pytest.mark.parametrize(
    "rows",
    [
        with_column(GLOSSED, 1, "Spanish gloss", ["el", "hombres", "dos", "en días", "vendrán"]),
        with_column(with_column(GLOSSED, 1, "POS", "dnnnv"), 1, "Semantic field", "abcde"),
        with_column(GLOSSED, 5, "Chimborazo notes", ["", "rare", "", "", ""]),
        with_column(GLOSSED, 0, "No.", ["1.", "2.", "3a.", "3b.", "4."]),
        with_column(with_column(KICHWA_ROWS, 1, "Date", ["2019-05-01"] * 11), 1, "Speaker", ["Maria"] * 11),
        [*GLOSSED, ["Total", *["5"] * 11]],
        [*GLOSSED, [], ["Collected by", *["Maria"] * 11]],
        [*KICHWA_ROWS, ["Key:", "? = not elicited", "* = loan", "K = aspirated", "", ""]],
    ],
)
def test_what_a_survey_sheet_holds_besides_words(rows):
    assert essence(read(as_csv(rows))) == KICHWA


def test_a_column_is_set_aside_in_every_block():
    first = ["Variety,water,fire,dog", "Kiel,vasɐ,fɔʏɐ,hʊnt", "Gent,ʋaːtər,vyːr,ɦɔnt", "Lund,vatːɛn,ɛld,hɵnd"]
    second = ["Variety,night,stone,house", "Kiel,naxt,ʃtaɪn,haʊs", "Gent,nɑxt,steːn,ɦœys", "Lund,natː,steːn,hʉːs"]
    grid = read("\n".join([*first, "", *second]), set_aside=["column B"])
    assert grid.items == ("fire", "dog", "stone", "house")
    assert any("these go too: night" in notice for notice in grid.notices)


def test_a_title_over_each_block_names_its_item():
    blocks = (
        [[item], *([row[0], str(1 + len(row[at]) % 2), row[at]] for row in BODY), []]
        for at, item in enumerate(HEAD[1:], 1)
    )
    grid = read(as_csv(row for block in blocks for row in block))
    assert (grid.items, grid.columns[0]) == (tuple(HEAD[1:]), tuple(row[1] for row in BODY))


def test_a_title_with_a_comma_is_no_header_without_its_corner():
    table = "variety, dog, cat\nEnglish, dog, cat\nLow German, Hund, Katt\nDutch, hond, kat\n"
    grid = read(f"Word list, May 2024\n{table}")
    assert (grid.items, grid.varieties) == (("dog", "cat"), ("English", "Low German", "Dutch"))


# Names, glosses and which way round


def test_repeated_items_are_kept_apart():
    assert read("Variety,the,cat,the\nA,le,chat,la\nB,el,gato,la\n").items == ("the", "cat", "the (2)")


def test_sites_may_be_numbers():
    assert read("Site,sun,moon\n1,sol,luna\n2,sole,lune\n3,soleil,lua\n").varieties == ("1", "2", "3")


def test_a_coin_toss_is_asked():
    text = ",a,b\nc,ko,mi\nd,su,te\n"
    with pytest.raises(dl.InputError, match="varieties_in"):
        read(text)
    assert read(text, varieties_in="columns").varieties == ("a", "b")


def test_a_variety_that_may_have_been_taken_for_glosses_is_asked_about(tmp_path):
    (file := tmp_path / "list.csv").write_text("Tena,jaku,nina,alku\nNapo,jako,nina,algu\nLoja,jaku,nena,alko\n")
    with pytest.raises(dl.InputError, match=r"(?s)Row 1 .“Tena”.*A variety: header_row=0, or --header-row 0"):
        dl.read(file, "rows")
    assert dl.read(file, "rows", header_row=0).varieties == ("Tena", "Napo", "Loja")


def test_glosses_at_the_far_edge_are_asked_about():
    with pytest.raises(Question, match="Tok Pisin"):
        read(as_csv(with_column(GLOSSED, 12, "Tok Pisin", ["dispela", "ol man", "tupela", "klostu", "bai kam"])))


@pytest.mark.parametrize("corner", ["Variety", ""])
def test_items_may_be_numbered_in_their_names(corner):
    grid = read(as_csv([[corner, *(f"item{n}" for n in range(1, 6))], *BODY]))
    assert (grid.varieties[0], grid.items[0]) == ("Imbabura", "item1")


@pytest.mark.parametrize("corner", ["Point", "Piste", ""])
def test_sites_may_be_bare_numbers_beside_an_item_with_few_forms(corner):
    rows = "12,ka,kjɛ̃,vak\n27,ka,tʃɛ̃,vak\n105,ʃa,ʃjɛ̃,vaʃ\n118,ʃa,ʃɛ̃,vɛʃ\n264,ka,kɛ̃,vak\n693,ka,kan,bako\n"
    grid = read(f"{corner},chat,chien,vache\n{rows}")
    assert (grid.varieties[:2], grid.items) == (("12", "27"), ("chat", "chien", "vache"))


def test_codes_name_the_varieties_rather_than_dates():
    rows = ([f"10/{day}/2023 14:00", f"P{day}", *row[1:]] for day, row in enumerate(BODY, 1))
    assert read(as_csv([["Timestamp", "Participant", *HEAD[1:]], *rows])).varieties[:2] == ("P1", "P2")


@pytest.mark.parametrize("is_turned", [False, True])
def test_counted_speakers_keep_their_names_beside_a_line_of_codes(is_turned):
    rows = [
        ["", *HEAD[1:], "Code"],
        *([f"Speaker {n}", *row[1:], f"{row[0][:3].upper()}{n}"] for n, row in enumerate(BODY, 1)),
    ]
    grid = read(as_csv(zip(*rows, strict=True) if is_turned else rows))
    assert (grid.varieties[0], grid.items, list(grid.about)) == ("Speaker 1", tuple(HEAD[1:]), ["Code"])


def test_notes_do_not_take_the_place_of_names():
    assert read(WITH_DITTOS.replace(",,fyːr,,,\n", ""), set_aside=["column A"]).varieties == tuple("12345")


def test_a_heading_over_all_columns_says_nothing_of_each():
    grid = read(as_csv([["Village", *["Gloss"] * 5], ["", *HEAD[1:]], *BODY]))
    assert (grid.items, len(grid.varieties)) == (tuple(HEAD[1:]), len(BODY))


def test_a_table_of_ones_and_noughts_with_no_header_loses_no_variety():
    rows = [[name, *"1101?0010"[at:], *"011001"[:at]] for at, name in enumerate(["Ragusa", "Bari", "Teramo", "Parma"])]
    assert read(as_csv(rows)).varieties == ("Ragusa", "Bari", "Teramo", "Parma")


def test_glosses_in_further_languages_behind_an_empty_column_are_no_variety():
    rows = with_column(GLOSSED, 1, "Spanish2", ["el", "hombres", "dos", "en días", "vendrán"])
    text = as_csv(with_column(rows, 1, "English strict", [""] * 5))
    with pytest.raises(Question, match="English strict") as asked:
        read(text)
    assert essence(read(text, **asked.value.answers["No variety: set it aside"])) == KICHWA


# Lines about the varieties


def test_columns_about_the_variety_are_told_from_glosses():
    grid = read(
        "Variety,Family,sun,group,long,Lat,Longitude\nA,Romance,sol,ɡɾupo,larɡo,1.5,2\nB,Romance,sole,ɡruppo,lunɡo,3,-4\n"
    )
    assert (grid.items, list(grid.about)) == (("sun", "group", "long"), ["Family", "Lat", "Longitude"])


def test_a_row_of_totals_is_no_record():
    assert read("Point,x,y\nA,1,2\nB,3,4\nC,1,1\nTotal,5,7\n").varieties == ("A", "B", "C")


def test_long_terms_that_recur_are_not_taken_for_words():
    with pytest.raises(Question, match="Ast"):
        read("""Sprache,Ast,Auge,Blut,Hand,Fisch
Finnisch,ostseefinnisch,silmä,veri,käsi,kala
Estnisch,ostseefinnisch,silm,veri,käsi,kala
Wepsisch,ostseefinnisch,silm,veri,käzi,kala
Ersa,mordwinisch,selme,ver,ked,kal
Mokscha,mordwinisch,selme,ver,käd,kal
""")


def test_an_area_is_a_variable():
    assert read("Site,F1,F2,area\nKiel,310,2250,1.5\nGent,300,2300,2.25\nLund,320,2210,1.75\n").items[-1] == "area"


# Several lines under one heading


def test_a_row_with_no_gloss_holds_synonyms():
    assert read("Gloss,A,B,C\ndog,alku,algu,alko\n,,ashku,\nfire,nina,nena,nin\n").rows()[1] == ("algu / ashku", "nena")


def test_every_answer_about_two_columns_under_one_name_keeps_the_names():
    rows = [["Gloss", *(cell for name in KICHWA[0] for cell in (name, ""))], ["", *["sg", "pl"] * 11]]
    rows += [[row[0], *(cell for word in row[1:] for cell in (word, word + "el"))] for row in TURNED[1:]]
    with pytest.raises(Question) as asked:
        read(as_csv(rows))
    singular, plural, both = (read(as_csv(rows), **answer) for answer in asked.value.answers.values())
    assert essence(singular) == KICHWA
    assert (plural.varieties, plural.columns[0][0], both.varieties[:2]) == (
        KICHWA[0],
        "ʧaiel",
        ("Imbabura sg", "Imbabura pl"),
    )


@pytest.mark.parametrize("set_aside", [[], ["row 2"], ["row 4"]])
def test_an_odd_spelling_or_one_that_is_set_aside_leaves_its_variety_in(set_aside):
    grid = read(SPELT_AND_SAID, set_aside=set_aside)
    assert (grid.varieties, grid.items[0]) == (("German", "Dutch", "Swedish", "Danish"), "hand")
    assert grid.columns[1] == ("vasɐ", "ʋaːtər", "vatːɛn", "vanˀ")


def test_measurements_under_two_rows_of_headings():
    table = """City,N speakers,KIT,KIT,DRESS,DRESS,TRAP,TRAP
,,F1,F2,F1,F2,F1,F2
Leeds,24,395,1841,673,1879,802,1420
Hull,17,427,2112,565,1795,766,1510
York,18,448,1989,667,1831,791,1388
"""
    with pytest.raises(Question, match="covers several columns") as asked:
        read(table)
    assert "N speakers" in asked.value.text
    both = {"words": ["column C", "column D"]}
    grid = read(table, about=["N speakers"], **both)
    assert (grid.items[:3], grid.columns[1]) == (("KIT F1", "KIT F2", "DRESS F1"), ("1841", "2112", "1989"))
    grid = read(table, about=["N speakers"], set_aside=["column E"], **both)
    assert grid.items == ("KIT F1", "KIT F2", "DRESS F2", "TRAP F1", "TRAP F2")


def test_an_empty_row_does_not_part_a_spelling_from_its_transcription():
    assert read(SPELT_AND_SAID.replace("Dutch,IPA", "\nDutch,IPA")).columns == read(SPELT_AND_SAID).columns


def test_a_spelling_can_be_taken_in_place_of_its_transcription():
    grid = read(SPELT_AND_SAID, words=["row 4"])
    assert (grid.varieties[1], grid.columns[1]) == ("Dutch", ("vasɐ", "water", "vatːɛn", "vanˀ"))


def test_transcriptions_named_by_a_suffix_beside_a_variety_that_has_only_one_line():
    grid = read("""Gloss,German,German IPA,Dutch,Dutch IPA,Low Saxon,Low Saxon IPA,Frisian
water,Wasser,vasɐ,water,ʋaːtər,woater,vɔːtɐ,vɛtər
fire,Feuer,fɔʏɐ,vuur,vyːr,füer,fyːɐ,fjuər
dog,Hund,hʊnt,hond,ɦɔnt,hund,hʊnt,huːn
night,Nacht,naxt,nacht,nɑxt,nacht,naxt,naxt
""")
    assert grid.varieties == ("German", "Dutch", "Low Saxon", "Frisian")
    assert grid.columns[0] == ("vasɐ", "ʋaːtər", "vɔːtɐ", "vɛtər")


# Ditto marks


@pytest.mark.parametrize("separator", "\t,;")
def test_a_ditto_mark_is_the_word_before(separator):
    text = 'Gloss|Tena|Napo|Loja\nfire|nina|"|nena\ndog|alku|algu|ashku\nhand|maki|"|"\n'.replace("|", separator)
    assert read(text).columns == (("nina", "nina", "nena"), ("alku", "algu", "ashku"), ("maki",) * 3)


def test_a_line_that_is_set_aside_keeps_its_dittos_and_takes_its_further_forms():
    grid = read(WITH_DITTOS, set_aside=["row 3", "row 5"])
    assert grid.varieties == ("Kiel", "Breda", "Sneek")
    assert grid.columns[:2] == (("vasɐ", "ʋaːtər", "vɛtər"), ("fɔʏɐ", "vyr", "fjuər"))


def test_a_ditto_repeats_all_the_forms_of_the_variety_before():
    assert read(WITH_DITTOS.replace("fjuər", "〃")).columns[1][-2:] == ("ɛld / fyːr", "ɛld / fyːr")
    assert read(WITH_DITTOS.replace("fjuər", "〃"), set_aside=["row 5"]).columns[1][-1] == "ɛld / fyːr"


# Codes, categories and numbers


def test_cognate_codes_can_be_compared():
    grid = read("Variety,sun,cogid,moon,cogid\nA,sol,1,luna,1\nB,sole,1.0,mond,2\nC,sun,1 or 2,,*\n", holds="codes")
    assert grid.columns == (("1", "1", "1 / 2"), ("1", "2", ""))
    assert dl.distances(grid).condensed == pytest.approx([0.5, 1 / 3, 1 / 3])


@pytest.mark.parametrize(
    "text",
    [
        "Point,x,y\nA,1.5,1000\nB,-2.25,3\n",
        "Point;x;y\nA;1,5;1.000\nB;−2,25;3\n",
        'Point,x,y\nA,"1,5",1000\nB,"-2,25",3\n',
        'Point,x,y\nA,1.5,"1,000"\nB,-2.25,3\n',
        "Point\tx\ty\nA\t1,5\t1 000\nB\t-2,25\t3\n",
        "Measured in May\n\nNo.,Point,x,y,species\n1,A,1.5,1e3,oak\n2,B,-2.25,3,ash\n",
        "x,y\n1.5,1000\n-2.25,3\n",
        "1.5,1000\n-2.25,3\n",
        "A,1.5,1000\nB,-2.25,3\n",
    ],
)
def test_numbers_however_written(text):
    assert dl.distances(read(text), measure="manhattan").condensed.tolist() == [1000.75]


def test_categories_are_asked_about():
    rows = [[name, *("yes" if n % at else "no" for at in (2, 3, 4, 5))] for n, name in enumerate(KICHWA[0])]
    text = as_csv([["Language", "tone", "gender", "case", "articles"], *rows])
    with pytest.raises(dl.InputError, match='holds="codes"'):
        read(text)
    assert dl.distances(read(text, holds="codes")).values[0, 2] == 3 / 4


@pytest.mark.parametrize("codes", ["12", "ab", ("[1]", "[2]")])
def test_codes_that_stand_before_their_words_in_one_cell(codes):
    grid = read('Gloss,A,B,C\nsun,{0} kam,{0} kʰam,"{1} tai, {0} am"\nfire,{0} dʒa,{0} ja,{1} ze\n'.format(*codes))
    assert grid.columns == (("kam", "kʰam", "tai, am"), ("dʒa", "ja", "ze"))
    assert dl.distances(grid, measure="cognate").condensed.tolist() == [0, 0.5, 0.5]


def test_a_column_headed_code_after_each_variety_holds_cognate_codes():
    grid = read(
        "Item,A,code,B,code,C,code\nwater,yaku,1,jaku,1,unu,2\nfire,nina,1,nina,1,nena,1\nsun,inti,1,indi,1,rupay,2\n"
    )
    assert [grid.judgements["water"][name][0].sets for name in "ABC"] == [("1",), ("1",), ("2",)]


def test_a_count_beside_letter_codes_is_no_variety():
    rows = ["mother,A,B,A,C,3", "father,A,A,A,A,1", "child,A,A,B,B,2", "year,A,B,B,A,2", "sun,A,A,A,B,2"]
    grid = read("\n".join(["Gloss,Jinja,Mbale,Gulu,Lira,Different signs", *rows]))
    assert (grid.varieties, len(grid.items)) == (("Jinja", "Mbale", "Gulu", "Lira"), 5)


def test_categories_are_compared_however_they_are_written():
    table = """Language,Family,Order,Adjective,Relative clause,Tone
Irish,Celtic,VSO,after,NRel,no
Welsh,Celtic,VSO,after,NRel,no
Hindi,Indic,SOV,before,Correlative,no
Punjabi,Indic,SOV,before,Correlative,yes
"""
    grid = read(table, holds="codes")
    assert (grid.items, list(grid.about)) == (("Order", "Adjective", "Relative clause", "Tone"), ["Family"])


def test_categories_in_another_case_are_the_same():
    grid = read("Variety,uvular r,tone,set\nKiel,yes,no,A\nGent,Yes,n/a,a\nLund,no,No,B\n", holds="codes")
    assert grid.columns == (("yes", "yes", "no"), ("no", "", "no"), ("A", "A", "B"))


# Corrections


def test_corrections_overrule_guesses():
    grid = read(KICHWA_TEXT, header_row=0, name_column=1, set_aside=[1, 12, "B", "column C"], varieties_in="rows")
    assert (len(grid.varieties), grid.rows()[0]) == (10, tuple(BODY[0][3:]))


def test_rows_and_columns_are_given_roles_by_heading_or_place():
    rows = with_column(with_column(KICHWA_ROWS, 3, "Set", "12121212121"), 6, "clan", ["ʃa", "ʃi"] * 5 + ["ʃa"])
    grid = read(as_csv(rows), about=["CLAN"], set_aside=["Cuzco", "column B"], codes=["Set"])
    assert (grid.varieties, grid.items, list(grid.about)) == (
        tuple(name for name in KICHWA[0] if name != "Cuzco"),
        KICHWA[1][1:],
        ["clan"],
    )
    with pytest.raises(dl.InputError, match="no row or column “Clans”"):
        read(as_csv(rows), about=["Clans"])


def test_a_row_of_a_long_list_that_is_set_aside_still_names_the_next():
    table = "Variety,Gloss,Form\nKiel,water,vasɐ\n,dog,hʊnt\n,night,naxt\nGent,water,ʋaːtər\n,dog,ɦɔnt\n,night,nɑxt\n"
    grid = read(table, set_aside=["row 5"])
    assert (grid.varieties, grid.columns[:2]) == (("Kiel", "Gent"), (("vasɐ", ""), ("hʊnt", "ɦɔnt")))


def test_a_header_typed_again_and_set_aside_names_no_variety():
    rows = ["Kiel,water,vasɐ", ",dog,hʊnt", ",night,naxt", "Gent,water,ʋaːtər", ",dog,ɦɔnt"]
    table = "\n".join(["Variety,Gloss,Form", *rows, "Variety (cont.),GLOSS,FORM", ",night,nɑxt"])
    assert read(table, set_aside=["row 7"]).rows() == [("vasɐ", "hʊnt", "naxt"), ("ʋaːtər", "ɦɔnt", "nɑxt")]


# Refusals and limits


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (KICHWA_TEXT.replace("ʧi,kaɾiunaga,", "ʧi,"), r"Row 8 \(“Tena”\) has 5 fields, but the header has 6"),
        (KICHWA_TEXT.replace("Tena,", "Tena,x,"), r"Row 8 \(“Tena”\) has 7 fields"),
        (KICHWA_TEXT[:-30], "Row 12 .* cut short"),
        (KICHWA_TEXT.replace("Tena", ""), "row 8 has no name"),
        (KICHWA_TEXT.replace("Tena", '"Tena'), "Row 8 has a quotation mark"),
        (",".join(HEAD), "nothing under the header"),
        ("", "empty"),
        (" \n,,\n", "empty"),
        (bytes(range(256)) * 4, "not a spreadsheet, nor text"),
        (as_xlsx(Words=KICHWA_ROWS)[:3000], "cut short"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
        ("Point;x;y\nA;1,234;2\nB;3;4\n", r"“1,234” \(row 2, under x\) may hold a decimal mark"),
        ("Point,x,y\nA,1,2\nB,3,4o\n", r"“4o” \(row 3, under y\) is not a number"),
        ("Variety,a\n" + "".join(f"V{n},w\n" for n in range(3001)), "3,001 varieties; the limit is 3,000"),
        (f"Variety,a\nA,{'w' * 2001}\nB,w\n", "“A” under “a”; the limit is 2,000"),
        (as_xlsx(Words=[*KICHWA_ROWS, *[[]] * 90_000, [""] * 9_000 + ["stray"]]), "stray cell"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 70 else "file",
)
def test_refusals_name_the_place(data, complaint):
    with pytest.raises(dl.InputError, match=f"^list.csv: .*{complaint}"):
        read(data)


def test_files_past_the_limits_are_refused():
    with pytest.raises(dl.InputError, match="limit of 50 MB"):
        read(b"a" * (50 * 2**20 + 1))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("forms.csv", bytes(201 * 2**20))
    with pytest.raises(dl.InputError, match="limit of 200 MB"):
        read(file.getvalue())


@given(
    st.lists(st.sampled_from([*',;\t\n\n"#: ', "1", "0", "2.5", "ka", "Variety", "gloss", "ʃ", "A", "B"]), max_size=25)
)
def test_any_text_is_read_or_refused_in_words(pieces):
    try:
        assert read("".join(pieces)).varieties
    except dl.InputError as error:
        assert str(error).startswith("list.csv: ")


@pytest.mark.parametrize("comment", ["", "# Dendrolect grid holds=words about=2\n"])
def test_columns_about_the_varieties_do_not_count_towards_the_limits(comment, monkeypatch):
    monkeypatch.setattr(limits, "ITEMS", 5)
    monkeypatch.setattr(limits, "CELLS", 55)
    rows = [[*HEAD, "latitude", "longitude"], *([*row, f"-1.{at}", f"-78.{at}"] for at, row in enumerate(BODY))]
    grid = read(comment + as_csv(rows))
    assert (grid.items, list(grid.about)) == (tuple(HEAD[1:]), ["latitude", "longitude"])


# Our own downloads


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_downloaded_example_imports_to_the_same_result(name):
    assert result(read(write_grid(example(name).grid))) == result(example(name).grid)


def test_a_downloaded_grid_keeps_awkward_text_and_its_settings():
    rows = [[word, "tʃ a", "1"] for word in ("-a", "'-a", "@b", "=c", "a;b")]
    grid = with_settings(Grid.from_rows(AWKWARD, ["notes", "family", "#"], rows), "segmented", "sentence")
    written = write_grid(grid)
    assert b"'=1+1,'-a" in written
    assert (read(written).rows(), result(read(written))) == (grid.rows(), result(grid))


def test_an_ordinary_download_is_a_plain_table():
    assert write_grid(grid_of(["ʃa", "sa"])).decode("utf-8-sig") == "Variety,i0\r\nV0,ʃa\r\nV1,sa\r\n"
