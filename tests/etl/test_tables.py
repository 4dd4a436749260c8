"""Lexicon tables and gold files, as people save them."""

import csv
import io
import unicodedata

import openpyxl
import pytest
from hypothesis import given
from hypothesis import settings as trials
from hypothesis import strategies as st

from framebridge.errors import InputError
from framebridge.etl.gold import read_gold
from framebridge.etl.saving import tab_separated
from framebridge.etl.sssom import curie
from framebridge.etl.text import clean
from framebridge.model import Link
from tests.etl import samples
from tests.etl.samples import FORMATS, GOLD, TABLE, frame


def delimited(rows, separator="\t", encoding="utf-8", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(*sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


SAVED = {
    "commas.csv": lambda rows: delimited(rows, ","),
    "semicolons.csv": lambda rows: delimited(rows, ";"),
    "quoted.csv": lambda rows: delimited(rows, ",", quoting=csv.QUOTE_ALL),
    "mark.csv": lambda rows: delimited(rows, ";", "utf-8-sig"),
    "excel.txt": lambda rows: delimited(rows, encoding="utf-16"),
    "mac.tsv": lambda rows: delimited(rows, lineterminator="\r"),
    "decomposed.tsv": lambda rows: unicodedata.normalize("NFD", delimited(rows).decode()).encode(),
    "headings.tsv": lambda rows: delimited([[f" {c.upper()} " for c in rows[0]], *rows[1:]]),
    "gaps.csv": lambda rows: delimited([r for row in rows for r in (row, [], ["", ""])], ";"),
    "title.csv": lambda rows: delimited([["Frames, as of May"], [], *rows], ";"),
    "margin.tsv": lambda rows: delimited([["", *row, ""] for row in rows]),
    "twice.tsv": lambda rows: delimited([*rows[:2], rows[0], *rows[2:]]),
    "fenced.tsv": lambda rows: delimited([["```tsv"], *rows, ["```"]]),
    "book.xlsx": lambda rows: workbook([["Read me first"]], [["Frames"], [], *rows]),
}


def saved(path, name):
    return SAVED[name]([line.split("\t") for line in path.read_text("utf-8").splitlines()])


def test_a_table(read):
    lexicon = read(TABLE)
    assert [each.name for each in lexicon.frames] == ["Köp", "NA", "NULL", "1.10"]
    buy = frame(lexicon, "Köp")
    assert buy.definition == 'Någon får varor, och betalar "kontant"; inget mer.'
    assert [(u.lemma, u.pos, u.definition, u.senses[0].basis) for u in buy.units] == [
        ("köpa", "v", "få mot betalning", "lemma"),
        ("handla", "v", "", "stated"),
    ]
    roles = [(role.name, role.core, role.definition) for role in buy.roles]
    assert roles == [("Köpare", True, "Den som betalar."), ("Tid", False, "")]
    assert lexicon.sentences[0].annotations[0].target == [(4, 9)]


def test_a_gold_file():
    assert read_gold(GOLD) == [
        Link("", "Köp", "", "Commerce_buy", "exact"),
        Link("", "Köp", "", "Getting", "broader"),
        Link("", "NA", "", "Commerce_sell", "close"),
        Link("", "1.10", "", "Sleep", "exact"),
    ]


@pytest.mark.parametrize("name", SAVED)
def test_the_way_of_saving_changes_nothing(name, read, write):
    assert read(write(saved(TABLE, name), name)) == read(TABLE)
    assert read_gold(write(saved(GOLD, name), name)) == read_gold(GOLD)


def test_sheets_of_one_workbook_are_joined(read, write):
    data = workbook([["Frame", "Lemma"], [7, "köpa"]], [["Frame", "Role"], [7, "Köpare"]])
    (only,) = read(write(data, "book.xlsx")).frames
    assert (only.name, only.units[0].lemma, only.roles[0].name) == ("7", "köpa", "Köpare")


def test_a_frame_merged_over_its_rows_is_in_each(read, write):
    path = write(workbook([["frame", "lemma"], ["Köp", "köpa"], ["", "handla"]]), "book.xlsx")
    book = openpyxl.load_workbook(path)
    book.worksheets[1].merge_cells("A2:A3")
    book.save(path)
    assert [unit.lemma for unit in frame(read(path), "Köp").units] == ["köpa", "handla"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name→lemma\nKöp→köpa\n", "column called 'frame'"),
        ("", "column called 'frame'"),
        ("frame→lemma\n", "has no frames"),
        ("frame→lemma\nKöp→köpa\n→sälja\n", "line 3: the row has no frame"),
        ("frame→role→core\nKöp→Tid→perhaps\n", "line 2: core is 'perhaps'"),
        ("frame→lemma→word\n", "line 1: two columns give the lemma"),
        ("frame,definition\nKöp,varor, pengar\n", "line 2: 'pengar' is in a column without"),
        ('frame,lemma\nKöp,"köpa\nSälj,sälja\n', "line 2: a quoted cell is not closed"),
        ("frame\nKöp\n".encode("cp1252"), "line 2: is not UTF-8"),
    ],
)
def test_an_unclear_table_is_refused_with_its_line(content, message, read, write):
    with pytest.raises(InputError, match=message):
        read(write(content))


@pytest.mark.parametrize(
    ("content", "pairs"),
    [
        ("Relation→Relation\nKöp→Getting\n", [("Relation", "Relation"), ("Köp", "Getting")]),
        ("Swedish;English;Match\nKöp;Getting;broad\n", [("Köp", "Getting")]),
        ("source→target\nKöp→\nSälj→Giving\nSälj→Giving\n", [("Sälj", "Giving")]),
        ("source→target→score\nKöp→Getting→0.9\n", [("Köp", "Getting")]),
        ("source→target→match\nKöp→Sleep→no\nKöp→Getting→yes\n", [("Köp", "Getting")]),
    ],
)
def test_gold_pairs(content, pairs, write):
    assert [(link.source, link.target) for link in read_gold(write(content))] == pairs


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("source→target→rank→score\nKöp→Getting→1→.9\nKöp→Sleep→2→.1\n", "line 1: holds scored"),
        ("source→target→source_role→target_role→score\nKöp→Getting→A→B→1\n", "holds scored"),
        ("source→target→rank→score→verdict\nKöp→Getting→1→.9→\n", "has no row"),
        ("source→target→relation\nKöp→Getting→alike\n", "line 2: 'alike' is not one of"),
        ("source→target\n→Getting\n", "line 2: the target 'Getting' has no source"),
        ("source→relation\nKöp→exact\n", "line 1: needs both columns source and target"),
        ("subject_id→predicate_id\na:A→skos:exactMatch\n", "needs both columns subject_id"),
        ("subject_id→predicate_modifier→object_id\na:A→No→b:B\n", "line 2: the modifier 'No'"),
        ("subject_id→object_id\na:Köp#Tid→b:Getting\n", "line 2: .* a frame and a role"),
    ],
)
def test_what_is_not_gold_is_refused(content, message, write):
    with pytest.raises(InputError, match=message):
        read_gold(write(content))


def test_only_the_accepted_rows_of_an_export_are_gold(write):
    rows = [
        "source→target→rank→score→synset→verdict→note",
        "Köp→Sleep→1→0.9→0.1→reject→",
        "Köp→Killing→2→0.3→0.1→→",
        "Köp→Getting→3→0.2→0.1→broader→",
        "'=Sälj→Giving→→→→Accept→sure",
        "Sov→→→→→no_match→",
    ]
    assert read_gold(write("\n".join(rows))) == [
        Link("", "Köp", "", "Getting", "broader"),
        Link("", "=Sälj", "", "Giving", "exact"),
    ]


def test_gold_for_roles(write):
    file = write("source,target,source role,target role\nKöp,Buy,A,B\nKöp,Buy,C,D\n")
    assert read_gold(file) == [Link("", "Köp", "", "Buy", "exact", [("A", "B"), ("C", "D")])]


def test_sssom_is_gold_and_links_alike(read):
    file = FORMATS / "sssom" / "links.sssom.tsv"
    expected = [
        Link("mine", "Köp", "framenet", "Commerce_buy", "exact", [("Köpare", "Buyer")]),
        Link("mine", "NA", "framenet", "Giving", "broader"),
    ]
    assert read_gold(file) == read(file).links == expected
    with pytest.raises(InputError, match="does not name the resources"):
        read(GOLD, format="sssom")


SIGNS = st.sampled_from([*"\t\n\r\"',;|#%:=@ \\", "NA", "1.10", "ö", "o\u0308", "買"])
NAMES = st.lists(SIGNS | st.characters(categories=["L", "N"]), max_size=6).map("".join)
NAMES = NAMES.map(clean).filter(bool)
seeded = trials(derandomize=True, max_examples=150, deadline=None, database=None)


@seeded
@given(st.lists(st.tuples(NAMES, NAMES), min_size=1, max_size=4), st.sampled_from("\t,;"))
def test_any_text_in_a_table_stays_that_text(tmp_path_factory, rows, separator):
    folder = tmp_path_factory.getbasetemp()
    (folder / "any.csv").write_bytes(delimited([("frame", "role"), *rows], separator))
    lexicon = samples.read(folder / "any.csv", samples.settings_in(folder))
    assert {(f.name, role.name) for f in lexicon.frames for role in f.roles} == set(rows)


@seeded
@given(NAMES, NAMES, NAMES, NAMES)
def test_any_name_comes_back_from_sssom(tmp_path_factory, source, target, mine, theirs):
    file = tmp_path_factory.getbasetemp() / "any.sssom.tsv"
    ends = [curie("a", source, mine), curie("b", target, theirs)]
    file.write_text(tab_separated([["subject_id", "object_id"], ends]), "utf-8")
    assert read_gold(file) == [Link("a", source, "b", target, "exact", [(mine, theirs)])]
