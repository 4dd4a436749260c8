import codecs
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framebridge.corpus import formats, pairs, pharaoh
from framebridge.corpus.formats import Text
from framebridge.errors import FramebridgeError, InputError
from framebridge.jobs.corpus import convert
from tests.corpus.writing import FILES, passage, said

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)

HEADS = "buy.01", "bought", {"ARG0": "Ada", "ARG1": "kite"}
SAMPLES = {
    "en.conllu": HEADS,
    "en.conll09": HEADS,
    "en.amr": HEADS,
    "en.umr": HEADS,
    "en.united": ("BUY", "bought", {"agent": "Ada", "theme": "a kite"}),
    "en.xml": ("Commerce_buy", "bought", {"Buyer": "Ada", "Goods": "a kite"}),
}
SAVINGS = {
    "plain": lambda text: text.encode(),
    "Windows": lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.replace("UTF-8", "UTF-16").encode("utf-16"),
    "no-break spaces": lambda text: text.replace("::snt ", "::snt\xa0").encode(),
    "blank lines": lambda text: (text + "\n\n").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


def edited(folder, name, old, new):
    text = (FILES / name).read_text("utf-8")
    assert old in text
    (folder / name).write_text(text.replace(old, new, 1), "utf-8")
    return folder / name


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_is_told_by_its_content_and_read(name, saving, tmp_path):
    (tmp_path / "text").write_bytes(SAVINGS[saving]((FILES / name).read_text("utf-8")))
    assert said(next(iter(Text(tmp_path / "text", "en")))) == [SAMPLES[name]]


def test_universal_propositions_may_put_the_roleset_in_the_tenth_column(tmp_path):
    rows = "1 她 她 PRON _ _ 2 nsubj _ _ A0\n2 睡 睡 VERB _ _ 0 root Y sleep.01 _\n"
    (tmp_path / "zh.conllu").write_text(rows.replace(" ", "\t"), "utf-8")
    assert list(map(said, Text(tmp_path / "zh.conllu"))) == [[("sleep.01", "睡", {"ARG0": "她"})]]


@pytest.mark.parametrize(
    ("name", "format"),
    [("en.conllu", "conllu"), ("en.conll09", "conll2009"), ("en.united", "united")],
)
def test_columns_are_written_back_as_they_were(name, format, tmp_path):
    convert(FILES / name, tmp_path / name, format)
    assert (tmp_path / name).read_text("utf-8") == (FILES / name).read_text("utf-8")


PHRASES = st.lists(st.text("aé<&_#猫", min_size=1, max_size=3), min_size=1, max_size=3).map(
    " ".join
)


@seeded
@given(st.lists(PHRASES, min_size=4, max_size=4), st.sampled_from(["framenet", "united"]))
def test_spans_survive_writing_and_reading(tmp_path_factory, phrases, format):
    written = passage("{} [Buyer {}] [*Buy got] {} [Goods {}]".format(*phrases))
    path = tmp_path_factory.mktemp("written") / "text"
    formats.write([written], path, format)
    (read,) = Text(path)
    assert [read.positions(x.spans) for x in read.annotations[0].labels] == [
        written.positions(x.spans) for x in written.annotations[0].labels
    ]


@settings(seeded, max_examples=400)
@given(st.sampled_from(list(SAMPLES)), st.data())
def test_a_damaged_file_is_read_or_named(tmp_path_factory, name, data):
    text = (FILES / name).read_text("utf-8")
    start, cut = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 12))
    path = tmp_path_factory.mktemp("damaged") / name
    path.write_text(
        text[:start] + data.draw(st.text('\t\n()/:#"0-9_Y', max_size=3)) + text[start + cut :],
        "utf-8",
    )
    with suppress(InputError):
        for sentence in Text(path, "en"):
            assert all(sentence.positions(a.target) for a in sentence.annotations)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("en.conllu", "3\ta", "4\ta", "line 5: word '4' stands where word 3 should"),
        ("en.conllu", "\tARG1", "", "line 6: 0 role columns in a sentence with 1"),
        ("en.conllu", "_\t4\tdet", "_\t9\tdet", "line 5: its head, word 9, does not exist"),
        ("en.xml", 'end="16"', 'end="60"', "line 5: a label does not fit"),
        ("en.xml", "</text>", "", "is not well-formed XML"),
        ("en.amr", "(k / kite))", "(k / kite)", "line 5: the graph is not well formed"),
        ("en.umr", "4-4", "9-9", "line 16: the sentence has 5 words"),
    ],
)
def test_a_fault_is_named_by_its_line(name, old, new, message, tmp_path):
    with pytest.raises(InputError, match=message):
        list(Text(edited(tmp_path, name, old, new)))


@pytest.mark.parametrize(
    ("ids", "expected"), [(("book.10", "book.9"), "ba"), (("10", "9"), "ab"), (("y1", "x1"), "ab")]
)
def test_a_folder_is_read_in_the_order_of_its_document(ids, expected, tmp_path):
    for name, id, word in zip(("part2", "part10"), ids, "ab", strict=True):
        (tmp_path / name).write_text(f"# ::id {id}\n# ::snt {word}\n(w / word)\n")
    assert "".join(sentence.text for sentence in Text(tmp_path)) == expected


def test_an_input_is_never_written_over(tmp_path):
    path = edited(tmp_path, "en.conllu", "Ada", "Ada")
    with pytest.raises(FramebridgeError, match="is an input"):
        convert(path, path, "text")


TEXTS = Text(FILES / "en.conllu"), Text(FILES / "pt.txt")


def test_texts_of_unequal_length_are_refused():
    with pytest.raises(InputError, match=r"pt\.txt, line 3: sentence 3 has no partner"):
        pairs.in_order(*TEXTS)


@pytest.mark.parametrize(
    "table",
    [
        "source\ttarget\ns1\t1, 2\ns2\t3\n",
        "note\tTarget\tSource\nsure\t1 2\ts1\n\t3\ts2\n",
        "s1\t1\ns1\t2\ns2\t3\n",
        "Pairs of 2024\n\nsource;target\ns2;3\ns1;1 2\n",
        'source,target\ns1,"1,2"\ns2,3\n',
    ],
)
def test_a_table_pairs_many_to_many(table, tmp_path):
    (tmp_path / "pairs").write_text(table)
    found = pairs.by_table(tmp_path / "pairs", *TEXTS)
    assert [(p.source.id, p.target.id) for p in found] == [("s1", "1 2"), ("s2", "3")]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("s1\t1\ns2\t4\n", "line 2: pt.txt has no sentence '4'"),
        ("s1\t1\ns2\t2\ns1\t3\n", "line 3: an earlier row pairs the same sentence"),
        ("s1\tWe walk on\t1\tA Ada queria uma pipa.\n", "line 1: sentence s1 of en.conllu reads"),
    ],
)
def test_a_misnumbered_table_is_refused(table, message, tmp_path):
    (tmp_path / "pairs").write_text(table)
    with pytest.raises(InputError, match=message):
        pairs.by_table(tmp_path / "pairs", *TEXTS)


def read_links(folder, links):
    (folder / "text").write_text("a b ||| c d\ne ||| f\n")
    (folder / "links").write_text(links)
    return [s for _, s in pharaoh.read(folder / "links", pairs.in_one_file(folder / "text"))]


@pytest.mark.parametrize("links", ["0-0 1p1\n\n", "1-1 2p2\n\n"])
def test_links_count_from_0_or_1(links, tmp_path):
    assert read_links(tmp_path, links) == [({(0, 0)}, {(0, 0), (1, 1)}), (set(), set())]


@pytest.mark.parametrize(
    ("links", "message"),
    [
        ("0-0\n", "line 2: the file ends"),
        ("0-0\n0-0\n0-0\n", "line 3: the sentence pairs end"),
        ("0-0\n0-1\n", "line 2: no words fit 0-1"),
        ("0:0\n\n", "line 1: '0:0' is not a link"),
    ],
)
def test_links_that_do_not_fit_are_refused(links, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read_links(tmp_path, links)
