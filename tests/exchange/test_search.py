import json

import pytest

from framebridge.errors import FramebridgeError
from framebridge.jobs.search import search
from framebridge.model import Lexicon, Resource
from framebridge.spelling import Vocabulary
from tests import trade
from tests.conftest import command


def found(workspace, *arguments):
    return [(hit.frame_id, hit.lemma, hit.match) for hit in search(workspace, *arguments)]


def test_words_and_names_are_found_however_they_are_typed(aligned):
    assert found(aligned, "BUY") == [
        ("shop:Commerce_buy", "buy", "exact"),
        ("shop:Commerce_buy", "buy out", "part"),
        ("shop:Commerce_buy", "", "part"),
    ]
    assert found(aligned, "kobe") == [("butik:Køb", "købe", "exact")]
    assert found(aligned, "purhcase") == [("shop:Commerce_buy", "purchase", "typo")]
    for text in ("commerce sell", "shop:Commerce_sell"):
        assert found(aligned, text) == [("shop:Commerce_sell", "", "exact")]
    assert found(aligned, "purchase.v") == [("shop:Commerce_buy", "purchase", "exact")]
    for text in ("purchase.n", " ", "') RETURN 1 //", ".*"):
        assert found(aligned, text) == []


def test_a_language_narrows_the_search(aligned):
    assert found(aligned, "sell", "dan") == []
    assert found(aligned, "sælge", "DA") == [("butik:Salg", "sælge", "exact")]
    with pytest.raises(FramebridgeError, match=r"in 'ko' \(loaded: da, en\)"):
        search(aligned, "sell", "ko")


def test_a_reload_and_a_removal_are_noticed(aligned):
    assert found(aligned, "handle") == []
    changed = Lexicon(Resource("butik", language="da"), [trade.frame("Handel", [], ["handle"])])
    trade.store(aligned.graph, changed, digest="2")
    assert found(aligned, "handle") == [("butik:Handel", "handle", "exact")]
    trade.remove(aligned.graph, "butik")
    assert found(aligned, "handle") == []


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("买", "购买"),
        ("구매", "구매하다"),
        ("구메하다", "구매하다"),
        ("ЕЛКА", "ёлка"),
        ("ISI", "ısı"),
    ],
)
def test_other_scripts(text, term):
    assert list(Vocabulary(["购买", "구매하다", "ёлка", "ısı"]).find(text)) == [term]


def test_the_command(aligned):
    hits = json.loads(command(aligned.settings, "search", "buy", "out", "--json").stdout)
    assert [(hit["frame_id"], hit["language"], hit["definition"]) for hit in hits] == [
        ("shop:Commerce_buy", "en", "To buy.")
    ]
    assert "butik:Køb" in command(aligned.settings, "search", "købe", "--lang", "da").stdout
