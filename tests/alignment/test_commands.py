"""align, evaluate, explain, suggest and up, as a user runs them."""

import csv
import json
import random
import re
from dataclasses import replace
from pathlib import Path
from uuid import uuid4

import pytest
from lxml import etree

import framebridge
from framebridge.etl.lexicons import read_path
from framebridge.progress import SILENT
from tests.alignment.lexicons import lexicon
from tests.conftest import command

DTD = Path(__file__).parents[3] / "shared/data/propbank/dtds/v3.4/frameset.dtd"
KS = ["1", "2", "3", "5", "10", "20", "50"]


def write_table(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t").writerows(rows)
    return path


def load_danish(workspace, folder, name, rename=str, seed=0):
    """The Danish frames as a table with English definitions, and a gold file for it."""
    english = {frame.name: frame for frame in lexicon("framenet").frames}
    frames = [frame for frame in lexicon("framenet-da").frames if frame.name in english]
    rows = [(rename(f.name), unit.lemma, unit.pos, "") for f in frames for unit in f.units]
    rows += [(rename(f.name), "", "", english[f.name].definition * (rename is str)) for f in frames]
    random.Random(seed).shuffle(rows)
    table = write_table(folder / f"{name}.tsv", [("frame", "lemma", "pos", "definition"), *rows])
    framebridge.load_path(workspace, table, name=name, language="da")
    return write_table(folder / f"{name}-gold.tsv", [(rename(f.name), f.name) for f in frames])


def disguise(name):
    return f"f{random.Random(name).randrange(10**6)}"


@pytest.fixture
def english(empty):
    framebridge.load(empty, "framenet")
    return empty


def test_up_aligns_every_default_pair_and_then_changes_nothing(ready):
    runs = framebridge.runs(ready)
    assert {(run["source"], run["target"]) for run in runs} == {
        *((f"framenet-{code}", "framenet") for code in ("da", "fr", "ko", "tr")),
        *(("propbank", "framenet"), ("propbank", "verbatlas"), ("verbatlas", "framenet")),
    }
    again = command(ready.settings, "up", "--no-serve")
    assert framebridge.runs(ready) == runs
    assert (again.stderr, len(again.stdout.splitlines())) == ("", 1 + len(runs))


def test_up_does_without_a_model_and_makes_up_for_it_later(empty, tmp_path):
    data = tmp_path / "data"
    data.mkdir()
    for name in ("framenet_v17", "framenet-da", "wordnet", "wordnet31", "omw-1.4", "extended_omw"):
        (data / name).symlink_to(empty.settings.data / name)
    (data / "framenet-tr").mkdir()
    (data / "framenet-tr" / "framenet.xml").write_text("<FRAMES><FRAME")
    settings = replace(empty.settings, data=data)
    said = command(settings, "up", "--no-serve", FRAMEBRIDGE_ENCODER=str(tmp_path / "gone")).stderr
    assert "Skipped framenet-ko" in said
    assert "Skipped framenet-tr" in said
    assert "alignments do without vectors" in said
    (run,) = framebridge.runs(empty)
    assert not run["encoder"]
    assert run["accuracy"] > 0.5
    command(settings, "up", "--no-serve")
    assert framebridge.runs(empty)[0]["encoder"] == settings.encoder


def test_evaluate_prints_the_promised_json(ready):
    result = json.loads(
        command(ready.settings, "evaluate", "propbank", "framenet", "--json").stdout
    )
    assert result["n"] > 10
    assert not command(ready.settings, "evaluate", "propbank", "framenet").stderr  # it was stored
    assert {"combined", "baseline", "synset", "centroid", "definition"} <= set(result["methods"])
    for method in result["methods"].values():
        assert list(method["accuracy"]) == KS
        assert sorted(method["accuracy"].values()) == list(method["accuracy"].values())
        assert method["family_accuracy"]["1"] >= method["accuracy"]["1"]
    first = result["methods"]["combined"]["accuracy"]["1"]
    assert len(result["errors"]) == round(result["n"] * (1 - first))
    assert first > 0.7
    assert result["roles"]["accuracy"] > 0.6


def test_a_stored_evaluation_is_given_only_while_it_is_true(english):
    framebridge.load(english, "framenet-ko")
    sides = english, "framenet-ko", "framenet"
    n = framebridge.align(*sides)["n"]
    said = command(english.settings, "evaluate", *sides[1:], "--json")
    assert "Scoring" not in said.stderr
    assert json.loads(said.stdout) == framebridge.evaluate(*sides, gold="name")
    assert framebridge.evaluate(*sides, using="all")["caution"]
    framebridge.record(english, "framenet-ko:Getting", "framenet", "no_match")
    assert framebridge.evaluate(*sides)["n"] == n - 1


def test_gold_by_equal_names_hides_all_but_words(ready):
    printed = command(ready.settings, "evaluate", "framenet-ko", "framenet").stdout
    assert "Hidden from the methods: names, roles, definitions, examples" in printed
    assert "name_similarity" not in printed
    loose, strict = (
        framebridge.evaluate(ready, "framenet-fr", "framenet", gold)["n"]
        for gold in ("name", "name+roles")
    )
    assert loose >= strict > 0


def test_nothing_leaks_through_names_definitions_or_order(english, tmp_path):
    found = []
    for name, rename, seed in (("plain", str, 1), ("disguised", disguise, 2)):
        gold = load_danish(english, tmp_path, name, rename, seed)
        framebridge.align(english, name, "framenet", using="words", gold=gold)
        named = {rename(frame.name): frame.name for frame in lexicon("framenet-da").frames}
        matches = framebridge.frame_matches(english, name, "framenet")
        result = framebridge.evaluate(english, name, "framenet", using="words")
        accuracy = {method: scores["accuracy"] for method, scores in result["methods"].items()}
        found.append(({(named[m.source], m.target, m.rank) for m in matches}, accuracy))
    assert found[0] == found[1]
    assert len(found[0][0]) > 100


def test_a_gold_file_stays_with_its_pair(english, tmp_path):
    gold = load_danish(english, tmp_path, "mine", disguise)
    assert framebridge.align(english, "mine", "framenet").get("n") is None
    with pytest.raises(framebridge.FramebridgeError, match="no gold"):
        framebridge.evaluate(english, "mine", "framenet")
    n = framebridge.align(english, "mine", "framenet", gold=gold)["n"]
    assert n == len(gold.read_text("utf-8").splitlines())
    assert framebridge.align(english, "mine", "framenet")["n"] == n
    assert framebridge.align(english, "mine", "framenet", gold="links").get("n") is None


def test_its_own_export_loaded_as_links_is_no_gold(english, tmp_path):
    load_danish(english, tmp_path, "mine", disguise)
    sides, file = (english, "mine", "framenet"), tmp_path / "mine.sssom.tsv"
    framebridge.align(*sides)
    framebridge.export(*sides, file)
    framebridge.load_path(english, file, name="answers")
    assert framebridge.cypher(english, "MATCH ()-[l:LINKED {by: 'answers'}]->() RETURN l.computed")
    assert framebridge.align(*sides).get("n") is None
    asked = command(english.settings, "evaluate", *sides[1:], "--gold", file)
    assert "judged by itself" in asked.stderr

    checked = file.read_text("utf-8").replace("CompositeMatching", "ManualMappingCuration", 2)
    file.write_text(checked, "utf-8")
    framebridge.load_path(english, file, name="answers")
    assert framebridge.align(*sides)["n"] == 2


def test_a_gold_file_that_fits_badly_is_explained(english, tmp_path):
    gold = load_danish(english, tmp_path, "mine", disguise)
    pairs = [line.split("\t") for line in gold.read_text("utf-8").splitlines()]

    def said(rows, status):
        file = write_table(tmp_path / "gold.tsv", rows)
        return command(
            english.settings, "evaluate", "mine", "framenet", "--gold", file, status=status
        ).stderr

    assert "Swap the two columns" in said([pair[::-1] for pair in pairs], 1)
    assert "'x' and 'y'" in said([("x", "y")], 1)
    assert "1 of the 2 pairs" in said([(f"mine:{pairs[0][0]}", pairs[0][1].upper()), ("x", "y")], 0)


def test_after_one_frame_changes_only_its_texts_are_encoded(english, tmp_path):
    load_danish(english, tmp_path, "mine")
    framebridge.align(english, "mine", "framenet")
    table, word = tmp_path / "mine.tsv", f"nyord{uuid4().hex}"  # The cache outlasts a test run.
    table.write_text(table.read_text("utf-8") + f"Commerce_buy\t{word}\tv\t\n", "utf-8")
    framebridge.load_path(english, table, name="mine", language="da")
    said = command(english.settings, "align", "mine", "framenet").stderr
    assert re.findall(r"Encoding (\S+) text", said) == ["1"]


def test_a_named_method_ranks_and_top_is_kept(english, tmp_path):
    load_danish(english, tmp_path, "mine")
    command(english.settings, "align", "mine", "framenet", "--method", "centroid", "--top", 4)
    matches = framebridge.frame_matches(english, "mine", "framenet")
    assert all(match.scores == {"centroid": match.score} for match in matches)
    assert max(match.rank for match in matches) == 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("align framenet framenet", "two different"),
        ("align nowhere framenet", "No resource called 'nowhere'"),
        ("align propbank framenet --method magic", "'magic' is not a method"),
        ("align propbank framenet --using smell", "kinds of evidence"),
        ("align propbank framenet --using words --method name", "which --using hides"),
        ("align propbank framenet --top 0", "from 1 to"),
        ("align framenet-da framenet --method lu_context", "--sentences"),
        ("evaluate propbank framenet --gold missing.tsv", "missing.tsv"),
        ("explain propbank:buy.01 framenet:Comerce_buy", "Did you mean framenet:Commerce_buy"),
        ("explain buy.01 Commerce_buy", "may mean"),
        ("suggest kopen --lang klingon --in framenet", "klingon"),
    ],
)
def test_a_mistake_gets_a_message(ready, arguments, message):
    assert message in command(ready.settings, *arguments.split(), status=1).stderr


def test_explain_shows_the_stored_scores(ready):
    found = framebridge.explain(ready, "BUY.01", "framenet:commerce buy")
    stored = framebridge.frame_matches(ready, "propbank", "framenet", "buy.01")[0]
    scores = {
        evidence.method: evidence.score for evidence in found.methods if evidence.score is not None
    }
    assert scores == pytest.approx(stored.scores | {"combined": stored.score}, abs=1e-4)
    assert ("ARG0", "Buyer") in {match[2:4] for match in found.roles}
    printed = command(ready.settings, "explain", "framenet:Getting", "propbank:buy.01").stdout
    assert "synset_inverse" in printed


def test_suggest_drafts_frame_files_that_load(ready, tmp_path):
    arguments = (
        "suggest",
        "kopen.v",
        "eten",
        "--lang",
        "nl",
        "--in",
        "propbank",
        "--draft",
        tmp_path,
    )
    found = json.loads(command(ready.settings, *arguments, "--json").stdout)
    assert [row["frame"] for row in found if row["rank"] == 1] in (
        ["buy.01", "eat.01"],
        ["purchase.01", "eat.01"],
    )
    draft = etree.parse(tmp_path / "kopen.xml")
    assert draft.xpath("//roleset[1]//role[@n='0']//rolelink[@class='Commerce_buy']/text()") == [
        "Buyer"
    ]
    drafted = read_path(
        tmp_path, name="new", language="nl", settings=ready.settings, progress=SILENT
    )
    assert {"kopen.01", "eten.01"} <= {frame.name for frame in drafted.frames}
    if DTD.exists():
        etree.DTD(DTD).assertValid(draft)
    (tmp_path / "kopen.xml").write_text("edited")
    assert "Left" in command(ready.settings, *arguments).stderr
    assert (tmp_path / "kopen.xml").read_text() == "edited"
