"""Words meet wordnets."""

import shutil

import pytest

from framebridge.errors import InputError
from framebridge.etl import report
from framebridge.etl.wordnets import add_wordnet, is_wordnet
from tests.conftest import command
from tests.etl.samples import FORMATS, TABLE

BUY, PURCHASE = "02207206-v", "00079018-n"
WORDNETS = FORMATS / "wordnets"


@pytest.fixture
def senses(read, write):
    def senses(language, lemma, pos="", synset=""):
        table = write(f"frame→lemma→pos→synset\nA→{lemma}→{pos}→{synset}\n")
        return [sense[:2] for sense in read(table, language=language).frames[0].units[0].senses]

    return senses


@pytest.mark.parametrize(
    ("language", "listed", "lemma", "pos", "basis"),
    [
        ("sv", "köpa", "KO\u0308PA", "vb", "lemma"),
        ("sv", "köpa", "köpa..1", "", "lemma"),
        ("sv", "köpa", "att köpa in", "verb", "lemma"),
        ("sv", "köpa_in", "köpa+in [vardagligt]", "v", "lemma"),
        ("sv", "köpa", "storköpa", "v", "base"),
        ("de", "einkaufen", "ein|kaufen", "Verb", "lemma"),
        ("de", "kaufen", "sich etw. kaufen", "v", "lemma"),
        ("de", "kaufen", "kaufte", "v", "base"),
        ("de", "beschaffen", "Beschaffung", "Substantiv", "base"),
        ("nl", "aanschaffen", "zich aanschaffen", "ww", "lemma"),
        ("da", "købe", "købe sig ind", "vb.", "lemma"),
        ("es", "comprar", "comprarse", "verbo", "lemma"),
        ("it", "comprare", "comprarsi", "verbo", "lemma"),
        ("fr", "acheter", "s’acheter", "v", "lemma"),
        ("pt", "comprar", "comprar-se", "VERB", "lemma"),
        ("ru", "покупать", "покупа́ться", "глагол", "lemma"),
        ("tr", "iktisap etmek", "İktisap etmek", "fiil", "lemma"),
        ("ja", "購入+する", "購入する", "動詞", "lemma"),
        ("ja", "ゲット", "ｹﾞｯﾄする", "v", "lemma"),
        ("zh", "购买", "购买了", "动词", "lemma"),
        ("ko", "사들이다", "사들이", "v", "lemma"),
        ("ko", "매입하다", "매입", "v", "lemma"),
        ("ko", "매입하다", "매입했다", "동사", "lemma"),
        ("ko", "매입하다", "매입되다", "v", "lemma"),
    ],
)
def test_a_word_meets_its_entry(language, listed, lemma, pos, basis, senses, settings, write):
    add_wordnet(write(f"{BUY}→lemma→{listed}\n", "wn.tab"), language, settings)
    assert senses(language, lemma, pos) == [(BUY, basis)]


def test_the_part_of_speech_chooses_among_senses(senses):
    assert senses("en", "purchase", "NOUN") == [(PURCHASE, "lemma")]
    assert senses("en", "purchase.v") == [(BUY, "lemma")]
    assert senses("en", "purchase", "prep") == []
    assert senses("ko", "사", "n") == []


def test_a_turkish_table_meets_the_turkish_wordnet(senses):
    assert ("02210855-v", "lemma") in senses("tr", "edinmek")


@pytest.mark.parametrize(
    "id",
    [
        *(BUY, "wn:02207206v", "2207206-v", "eng-30-02207206-v", "ENG31-02212206-v"),
        *("bn:00080003v", "buy%2:40:00::", "buy.v.01"),
    ],
)
def test_a_stated_synset_in_any_notation(id, senses):
    assert senses("sv", "handla", "v", id) == [(BUY, "stated")]


@pytest.mark.parametrize("name", ["wn-data-fin.tab", "lmf.xml", "synsets.csv"])
def test_an_added_wordnet_serves_its_language_only(name, senses, settings):
    assert is_wordnet(WORDNETS / name) and not senses("fi", "ostaa")
    add_wordnet(WORDNETS / name, "fin", settings)
    assert senses("fi", "ostaa") == [(BUY, "lemma")]
    assert not senses("fi", "ostma") and not senses("et", "ostaa")
    with pytest.raises(InputError, match="has no word in 'hu'"):
        add_wordnet(WORDNETS / name, "hu", settings)


def test_a_lexicon_is_not_a_wordnet():
    assert not is_wordnet(TABLE) and not is_wordnet(FORMATS / "swedish" / "swefn.xml")


def test_wordnets_load_from_a_zip_and_say_what_was_left_out(settings, tmp_path):
    archive = shutil.make_archive(tmp_path / "wordnets", "zip", WORDNETS)
    printed = command(settings, "load", archive, "--lang", "fi").stdout
    assert "a wordnet of 2 senses. 1 more name no synset" in printed
    assert "--lang" in command(settings, "load", WORDNETS / "lmf.xml", status=1).stderr


def test_coverage_is_the_share_of_units_with_a_synset(read, write):
    assert report.synset_coverage(read(write("frame→lemma\nA→köpa\nA→xyz\n"))) == 0.5
