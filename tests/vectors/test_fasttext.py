"""Made-up vectors in the true formats. The Danish space is the English one, turned and jittered."""

import gzip
import json
import os

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framebridge.errors import FramebridgeError, InputError
from framebridge.etl.dictionary import read_dictionary, wordnet_translations
from framebridge.etl.word_vectors import read_commonest, read_lemmas
from framebridge.etl.wordnets.shelf import Shelf
from framebridge.jobs.vectors import add_vectors, list_vectors, remove_vectors, word_vectors
from tests.conftest import command

WIDTH = 8
TRANSLATIONS = {"købe": "buy", "sælge": "sell"} | {f"ord{n}": f"word{n}" for n in range(198)}
RNG = np.random.default_rng(0)
ENGLISH = RNG.normal(size=(len(TRANSLATIONS), WIDTH))
TURN = np.linalg.qr(RNG.normal(size=(WIDTH, WIDTH)))[0]
DANISH = ENGLISH @ TURN + RNG.normal(0, 0.02, ENGLISH.shape)


def write_vec(path, words, vectors):
    rows = (f"{word} {' '.join(map(str, v))} \n" for word, v in zip(words, vectors, strict=True))
    path.write_text(f"{len(vectors)} {len(vectors[0])}\n{''.join(rows)}", encoding="utf-8")
    return path


@pytest.fixture
def files(tmp_path):
    write_vec(tmp_path / "en.vec", TRANSLATIONS.values(), ENGLISH)
    write_vec(tmp_path / "da.vec", TRANSLATIONS, DANISH)
    pairs = list(TRANSLATIONS.items())[2:]
    (tmp_path / "da-en.txt").write_text("".join(f"{a} {b}\n" for a, b in pairs))
    return tmp_path


@pytest.fixture
def mapped(fresh, files):
    add_vectors(fresh, files / "en.vec", "eng")
    add_vectors(fresh, files / "da.vec", "da", dictionary=files / "da-en.txt")
    return fresh


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    fasttext = pytest.importorskip("fasttext")
    text = tmp_path_factory.mktemp("model") / "text"
    text.write_text("they give up walking and buy a car\n" * 50)
    options = {"dim": WIDTH, "bucket": 500, "epoch": 1, "thread": 1, "verbose": 0}
    trained = fasttext.train_unsupervised(str(text), **options)
    trained.save_model(str(text.with_suffix(".bin")))
    return trained, text.with_suffix(".bin")


def test_the_mapping_translates_words_that_the_dictionary_lacks(mapped):
    vectors = word_vectors(mapped, "da", "en")
    danish = vectors.encode(["Købe", "sælge", "ukendt"], "da")
    english = vectors.encode(["buy", "sell"], "en")
    assert (danish[:2] * english).sum(axis=1) == pytest.approx(1, abs=0.01)
    assert not danish[2].any()


def test_the_commands_add_list_and_remove(fresh, files):
    def run(*arguments, **options):
        return command(fresh.settings, "vectors", *arguments, **options)

    assert "add it first" in run("add", files / "da.vec", "--lang", "da", status=1).stderr
    run("add", files / "en.vec", "--lang", "en")
    shown = run("add", files / "da.vec", "--lang", "da", "--dictionary", files / "da-en.txt")
    assert shown.stdout.split()[-5:] == ["da-en.txt", "198", "40", "1.000", "1.000"]
    run("remove", "dan")
    assert [row["language"] for row in json.loads(run("list", "--json").stdout)] == ["en"]
    assert (files / "da.vec").exists()


def test_only_two_different_languages_with_vectors_use_them(mapped):
    assert word_vectors(mapped, "en", "en") is None
    assert word_vectors(mapped, "ko", "en") is None
    remove_vectors(mapped, "da")
    assert word_vectors(mapped, "da", "en") is None


def test_aligned_files_need_no_dictionary(fresh, files):
    add_vectors(fresh, files / "en.vec", "en")
    add_vectors(fresh, write_vec(files / "muse.vec", TRANSLATIONS, ENGLISH), "da", aligned=True)
    vectors = word_vectors(fresh, "da", "en")
    cosine = vectors.encode(["købe"], "da")[0] @ vectors.encode(["buy"], "en")[0]
    assert cosine == pytest.approx(1, abs=1e-3)


def test_vectors_that_do_not_translate_are_refused_and_the_old_ones_stay(mapped, files):
    before, dictionary = list_vectors(mapped), files / "da-en.txt"
    noise = write_vec(files / "noise.vec", TRANSLATIONS, DANISH[::-1])
    with pytest.raises(FramebridgeError, match="Leave out --aligned"):
        add_vectors(mapped, files / "da.vec", "da", dictionary=dictionary, aligned=True)
    with pytest.raises(FramebridgeError, match="do not translate"):
        add_vectors(mapped, noise, "da", dictionary=dictionary)
    with pytest.raises(FramebridgeError, match=r"wordnet translates 2 words.*at least 8"):
        add_vectors(mapped, files / "da.vec", "da")
    assert list_vectors(mapped) == before


def test_a_mapping_is_not_used_with_other_files_than_its_own(mapped, files):
    name = word_vectors(mapped, "da", "en").name
    os.utime(files / "en.vec", (0, 0))
    with pytest.raises(FramebridgeError, match=r"en\.vec: The file has changed"):
        word_vectors(mapped, "da", "en")
    add_vectors(mapped, files / "en.vec", "en")
    with pytest.raises(FramebridgeError, match=r"da\.vec: The English vectors have changed"):
        word_vectors(mapped, "da", "en")
    add_vectors(mapped, files / "da.vec", "da", dictionary=files / "da-en.txt")
    assert word_vectors(mapped, "da", "en").name != name


def test_wordnets_translate(fresh):
    shelf = Shelf(fresh.settings, fresh.progress)
    pairs = wordnet_translations(shelf, "da", ["købe", "ukendt"], {"buy", "sleep"})
    assert pairs == [("købe", "buy")]


@pytest.mark.parametrize(
    "text",
    [
        "købe buy\nsælge sell\n",
        "\ufeffkøbe\tbuy\r\n\r\nsælge\tsell",
        "My words\nSource;Target\nKøbe;Buy\n;\nsælge;sell;a note\n",
        '"buy","købe"\n"sell","sælge"\n',
        "købe  buy \nsælge   sell\nkøbe buy\n",
    ],
)
def test_a_dictionary_as_people_save_it(text, tmp_path):
    (tmp_path / "d.txt").write_text(text, encoding="utf-8", newline="")
    known = {"købe", "sælge", "source"}, {"buy", "sell", "target"}
    assert read_dictionary(tmp_path / "d.txt", "da", *known) == [("købe", "buy"), ("sælge", "sell")]


@pytest.mark.parametrize(
    "text",
    ["2 2\nkøbe 1 2 \nå 3 4 \n", "\ufeffkøbe 1 2\r\n\r\na\u030a\t3\t4", "købe 1e0 2\nå 3 4\n"],
)
@pytest.mark.parametrize("name", ["v.vec", "v.vec.gz"])
def test_a_vec_file_in_its_usual_forms(text, name, tmp_path):
    data = gzip.compress(text.encode()) if name.endswith("gz") else text.encode()
    (tmp_path / name).write_bytes(data)
    found = read_commonest(tmp_path / name, 10)
    assert {word: list(vector) for word, vector in found.items()} == {"købe": [1, 2], "å": [3, 4]}


def test_a_phrase_is_looked_up_whole_and_then_by_its_words(tmp_path):
    path = write_vec(tmp_path / "v.vec", ["give", "up", "give_up", "Up"], [[1], [2], [3], [4]])
    found = read_lemmas(path, ["give up", "Give it Up", "no"])
    assert [[vector[0] for vector in vectors] for vectors in found] == [[3], [1, 4], []]


def test_a_model_builds_unknown_and_multiword_lemmas_from_subwords(model):
    trained, path = model
    (unknown,), phrase = read_lemmas(path, ["walker", "give up"])
    assert unknown.any() and (unknown == trained["walker"]).all()
    assert np.array_equal(phrase, [trained["give"], trained["up"]])
    assert (read_commonest(path, 100)["buy"] == trained["buy"]).all()


@pytest.mark.parametrize("size", [10, 100, 9000])
def test_a_cut_model_is_refused(model, size, tmp_path):
    (tmp_path / "cut.bin").write_bytes(model[1].read_bytes()[:size])
    with pytest.raises(InputError, match=r"cut\.bin"):
        read_commonest(tmp_path / "cut.bin", 10)


@pytest.mark.parametrize("last", ["b 1", "b 1 x", "b 1 nan", "b 1 1e99", "b"])
def test_a_bad_line_is_named(last, tmp_path):
    (tmp_path / "v.vec").write_text(f"2 2\na 1 2\n{last}")
    with pytest.raises(InputError, match="line 3: is not a word and 2 numbers"):
        read_commonest(tmp_path / "v.vec", 10)


@settings(derandomize=True, database=None, deadline=None)
@given(st.binary(max_size=60) | st.text("a1.-e \t\n²٣", max_size=30).map(str.encode))
def test_any_file_gives_vectors_of_one_width_or_a_message(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "any.vec"
    path.write_bytes(data)
    try:
        vectors = read_commonest(path, 10).values()
    except InputError as error:
        assert "any.vec" in str(error)
    else:
        assert len({len(vector) for vector in vectors}) == 1
