"""Defects are reported with their place, and hostile or huge files are refused."""

import io
import shutil
import zipfile

import openpyxl
import pytest

from framebridge.errors import InputError
from framebridge.etl import archives, text
from framebridge.etl.report import describe
from scripts import fuzz
from tests.conftest import command
from tests.etl.samples import DATA, FORMATS, frame

ROLESETS = """<frameset>
<roleset id="buy.01">
<role n="0"/>
<role n="0"/>
<example src=my notes>
<text>Ada bought it</text>
<arg type="ARG0">Ada</rel>
<arg type="ARG0">Bob</arg>
</example>
</roleset>
<roleset id="buy.01"/>
<roleset/>
</frameset>"""


def places(lexicon):
    return [(defect.file, defect.line, defect.code) for defect in lexicon.defects]


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_check_prints_defects_and_makes_no_workspace(settings, write):
    lines = command(settings, "check", write(ROLESETS, "buy.xml")).stdout.splitlines()
    assert [line.split(": ")[:2] for line in lines[:6]] == [
        ["buy.xml:5", "repaired"],
        ["buy.xml:7", "repaired"],
        ["buy.xml:4", "duplicate"],
        ["buy.xml:8", "bad-span"],
        ["buy.xml:11", "duplicate"],
        ["buy.xml:12", "incomplete"],
    ]
    assert lines[-1].startswith("Read 1 frames, 1 roles, 1 units")
    assert not settings.home.exists()


def test_a_span_outside_its_sentence_and_a_relation_to_nothing(read, tmp_path):
    release = shutil.copytree(DATA / "framenet_v17", tmp_path / "release")
    known = places(read(release))
    for name, old, new in [
        ("lu/lu1710.xml", 'end="32" start="20" name="Seller"', 'end="99" start="20" name="Seller"'),
        ("frRelation.xml", 'subFrameName="Commerce_buy" superFrameName="Getting"', ""),
    ]:
        (release / name).write_text((release / name).read_text().replace(old, new))
    new = [place for place in places(read(release)) if place not in known]
    assert new == [("lu/lu1710.xml", 30, "bad-span"), ("frRelation.xml", 4, "no-frame")]


def test_defects_of_a_table(read, write):
    lexicon = read(write("frame→lemma→synset→\x1b[2J\nKöp→köpa→09999999-v\nKÖP→→02207206-v\n"))
    assert [place[1:] for place in places(lexicon)] == [
        (1, "skipped"),
        (2, "no-synset"),
        (3, "similar-name"),
        (3, "incomplete"),
    ]
    assert describe(lexicon.defects[0]).isprintable()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", '<frame name="A">\n<FE name="B">\n', r"a.xml, line \d: is not well-formed"),
        ("a.xml", "<html/>", "format is not recognised"),
        ("a.json", '{"1": {"lexeme": "a",\n]', "line 2: is not valid JSON"),
        ("a.json", '{"1": {"lexeme": 7}}', "'lexeme' of unit 1 should be a text"),
        ("a.json", '{"1": {"lexeme": ' + "[" * 100_000, "nested too deeply"),
        ("a.xlsx", "frame", "not a readable workbook"),
        ("a.xls", "frame", "save it as xlsx"),
        ("a.xml.gz", "frame", "unpack it first"),
        ("a.zip", "frame", "cannot be unpacked"),
        ("a.zip", zipped({"in/a.xml": "<frame name="}), r"a.zip.in.a.xml, line 1"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unreadable_file_is_named_with_the_cause(name, content, message, read, write):
    with pytest.raises(InputError, match=message):
        read(write(content, name))


def with_entities(declarations):
    return f'<!DOCTYPE frame [{declarations}]><frame name="A"><definition>&x;</definition></frame>'


def test_xml_reads_no_other_file(read, write):
    secret = write("secret", "secret.txt").as_uri()
    dtd = write('<!ENTITY x "secret">', "outside.dtd").as_uri()
    for declarations in (f'<!ENTITY x SYSTEM "{secret}">', f'<!ENTITY % p SYSTEM "{dtd}"> %p;'):
        with pytest.raises(InputError, match="not well-formed"):
            read(write(with_entities(declarations), "a.xml"))
    own = write(with_entities('<!ENTITY x "own">'), "a.xml")
    assert frame(read(own), "A").definition == "own"


def test_entities_that_multiply_are_refused(read, write):
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(InputError, match="not well-formed"):
        read(write(with_entities(f'<!ENTITY e0 "ha">{levels}<!ENTITY x "&e9;">'), "a.xml"))


@pytest.mark.parametrize("member", ["../../out.tsv", "a/../../../out.tsv", "..\\out.tsv", "ROOT"])
def test_a_zip_writes_nothing_outside_its_folder(member, read, write, tmp_path):
    member = member.replace("ROOT", str(tmp_path / "out.tsv"))
    with pytest.raises(InputError, match="outside the archive's folder"):
        read(write(zipped({member: "frame\nA"}), "a.zip"))
    assert not list(tmp_path.rglob("out.tsv"))


def test_a_file_past_the_limit_is_refused_unread(read, write):
    path = write("frame\nA\n")
    with path.open("r+b") as file:
        file.truncate(text.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="limit of 256 MB"):
        read(path)


def test_a_zip_past_the_limits_is_refused_unpacked(read, write, monkeypatch):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("a.tsv", "frame\nA")
        archive.infolist()[0].file_size = archives.MAX_BYTES + 1
    with pytest.raises(InputError, match="more than 4,096 MB"):
        read(write(data.getvalue(), "a.zip"))
    monkeypatch.setattr(archives, "MAX_FILES", 2)
    with pytest.raises(InputError, match="more than 2 files"):
        read(write(zipped(dict.fromkeys("abc", "")), "a.zip"))


def test_a_stray_cell_far_down_a_sheet_is_refused(read, tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "frame", "stray"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="spans over 50,000,000 cells"):
        read(tmp_path / "a.xlsx")


def test_a_release_that_lacks_a_file_says_which(read, tmp_path):
    release = shutil.copytree(FORMATS / "nounatlas", tmp_path / "release")
    (release / "bn2wn.tsv").unlink()
    with pytest.raises(InputError, match=r"has no file bn2wn\.tsv"):
        read(release)


def test_damaged_samples_are_read_soundly_or_refused(tmp_path):
    outcomes = fuzz.run(tmp_path, range(600))
    assert outcomes.keys() == {"read", "refused"}
