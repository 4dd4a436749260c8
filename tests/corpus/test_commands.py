"""Each job from its files to its result, with the real model and graph."""

import json
from dataclasses import replace

import penman
import pytest

import framebridge
from framebridge import parallel_text
from framebridge.corpus.formats import Text
from framebridge.errors import FramebridgeError
from framebridge.graph.corpus import parallel_counts
from framebridge.jobs.corpus import Parallel
from tests.conftest import command
from tests.corpus.writing import ENGLISH, FILES, PORTUGUESE, passage, said, saved


@pytest.fixture
def workspace(ready):
    yield ready
    for name in {study["name"] for study in parallel_text.studies(ready)}:
        parallel_text.remove(ready, name)


@pytest.fixture
def talk(tmp_path):
    source, target = saved(tmp_path / "en.xml", ENGLISH), saved(tmp_path / "pt.xml", PORTUGUESE)
    return Parallel(source, target, "en", "pt")


def written(path, *lines):
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return path


def run(workspace, *arguments):
    return json.loads(command(workspace.settings, "corpus", *arguments, "--json").stdout)


def test_found_sentence_pairs_read_back_as_a_table(workspace, tmp_path):
    english = [passage(text).text for text in ENGLISH]
    source = written(tmp_path / "en.txt", *english[:3], "It rains in Lisbon.", english[3])
    lines = "Ada comprou uma pipa vermelha. Rui comprou a casa da Ana.", "O rei morreu ontem."
    target = written(tmp_path / "pt.txt", *lines, "O cão dorme.")
    report = run(workspace, "sentences", source, target, "-o", tmp_path / "pairs.tsv")
    expected = [("1 2", "1"), ("3", "2"), ("4", ""), ("5", "3")]
    assert [(row["source_ids"], row["target_ids"]) for row in report["pairs"]] == expected
    again = Parallel(source, target, pairs=tmp_path / "pairs.tsv").paired(workspace)
    assert [(pair.source.id, pair.target.id) for pair in again] == expected


@pytest.mark.parametrize("method", ["neighbours", "awesome", "xsrl"])
def test_words_are_linked_across_a_reordering(workspace, method, tmp_path):
    text = written(tmp_path / "text", "the black cat sleeps ||| o gato preto dorme")
    gold = written(tmp_path / "gold", "0-0 1-2 2-1 3-3")
    report = parallel_text.align_words(
        workspace, Parallel(text, method=method), tmp_path / "out", gold
    )
    assert report.summary["aer"] == 0
    assert (tmp_path / "out").read_text() == gold.read_text()


def test_a_sentence_past_the_window_is_linked_to_its_end(workspace, tmp_path):
    line = "{} the cat sleeps ||| {} o gato dorme".format("and so on , " * 150, "e por aí , " * 150)
    report = parallel_text.align_words(workspace, Parallel(written(tmp_path / "text", line)))
    assert {"601-601", "602-602"} <= set(report.tables["pairs"][0]["links"].split())
    with pytest.raises(FramebridgeError, match="more than 4,000 word pieces"):
        parallel_text.align_words(
            workspace, Parallel(written(tmp_path / "text", "a " * 4001 + "||| b"))
        )


def test_divergences_are_stored_replaced_and_removed(workspace, talk):
    for _ in range(2):
        report = parallel_text.divergences(workspace, talk, "talk")
    classes = {
        (r["class"], r["detail"]): r["count"]
        for r in report.tables["classes"]
        if r["direction"] == "forward"
    }
    assert classes == {
        ("convergence", "name"): 2,
        ("divergence", "perspective"): 1,
        ("non-verbal", "nominal"): 1,
    }
    edges = "MATCH (a)-[e:PARALLEL]->(b) WHERE a <> b RETURN a.name AS a, b.name AS b, e.count AS n"
    assert framebridge.cypher(workspace, edges) == [
        {"a": "Commerce_buy", "b": "Commerce_sell", "n": 1}
    ]
    assert [study["name"] for study in run(workspace, "list")] == ["talk"]
    command(workspace.settings, "corpus", "remove", "talk")
    assert framebridge.cypher(workspace, edges) == []


def test_two_inventories_meet_through_links_and_give_the_ranker_counts(workspace, tmp_path):
    target = saved(tmp_path / "pt.xml", [PORTUGUESE[0], PORTUGUESE[3]])
    text = Parallel(FILES / "en.conllu", target, "en", "pt")
    summary = parallel_text.divergences(workspace, text).summary
    assert (summary["source_resource"], summary["target_resource"]) == ("propbank", "framenet")
    assert summary["forward_convergence"] == 1
    assert parallel_counts(workspace.graph, "framenet", "propbank") == {
        ("Commerce_buy", "buy.01"): 1,
        ("Sleep", "sleep.01"): 1,
    }


def test_projection_is_written_and_scored(workspace, talk, tmp_path):
    plain, output = saved(tmp_path / "pt.txt", PORTUGUESE, "text"), tmp_path / "made.xml"
    report = run(workspace, "project", talk.source, plain, "--target-lang", "pt", "-o", output)
    made = list(map(said, Text(output)))
    assert report["summary"]["format"] == "framenet"
    assert [made[0], made[3]] == [said(passage(PORTUGUESE[n])) for n in (0, 3)]
    assert made[1][0][:2] == ("Commerce_sell", "vendeu")  # corrected by the wordnet
    assert made[1][0][2]["Goods"] == "a casa"
    assert run(workspace, "score", talk.target, output)["summary"]["predicates_f1"] == 1
    assert run(workspace, "agree", talk.target, output)["summary"]["rolesets"] == 1


def test_the_targets_own_annotation_is_not_read(workspace, talk, tmp_path):
    plain = replace(talk, target=saved(tmp_path / "pt.txt", PORTUGUESE, "text"))
    outputs = tmp_path / "a.xml", tmp_path / "b.xml"
    for text, output in zip((talk, plain), outputs, strict=True):
        parallel_text.project(workspace, text, output, complete=True)
    assert list(map(said, Text(outputs[0]))) == list(map(said, Text(outputs[1])))


def test_complete_adds_what_the_source_leaves_out(workspace, tmp_path):
    source = saved(tmp_path / "en.xml", [*ENGLISH, "The dog sleeps."])
    target = saved(tmp_path / "pt.txt", [*PORTUGUESE, "O cão dorme."], "text")
    for complete, expected in ((False, []), (True, [("Sleep", "dorme", {})])):
        parallel_text.project(
            workspace, Parallel(source, target, "en", "pt"), tmp_path / "out", complete=complete
        )
        assert said(list(Text(tmp_path / "out"))[-1]) == expected


def test_rolesets_are_projected_onto_a_language_without_spaces(workspace, tmp_path):
    target = written(tmp_path / "zh.txt", "艾达买了一只风筝。", "佐伊在睡觉。")
    parallel_text.project(
        workspace, Parallel(FILES / "en.conllu", target, "en", "zh"), tmp_path / "out"
    )
    made = Text(tmp_path / "out")
    (frame, word, roles), *_ = said(next(iter(made)))
    assert (made.format, frame, word[0]) == ("conllu", "buy.01", "买")
    assert roles["ARG0"] in "艾达" and roles["ARG1"] in "风筝"


def test_damaged_translations_are_found_and_ranked_last(workspace, tmp_path):
    source = saved(
        tmp_path / "en.xml", ["[Killer The hunter] [*Killing killed] [Victim the old wolf]."]
    )
    systems = {
        "dropped": "O caçador matou.",
        "swapped": "O velho lobo matou o caçador.",
        "right": "O caçador matou o velho lobo.",
    }
    first, *others = (written(tmp_path / f"{name}.txt", text) for name, text in systems.items())
    report = run(workspace, "check", source, first, *others)
    assert {(row["system"], row["role"], row["outcome"]) for row in report["faults"]} == {
        ("dropped", "Victim", "dropped"),
        ("swapped", "Killer", "swapped"),
        ("swapped", "Victim", "swapped"),
    }
    nbest = written(tmp_path / "nbest", *(f"0 ||| {text} ||| -1.5" for text in systems.values()))
    run(workspace, "rerank", source, nbest, "-o", tmp_path / "best")
    assert (tmp_path / "best").read_text("utf-8") == systems["right"] + "\n"


@pytest.mark.parametrize(
    ("to", "bought", "sleeps"),
    [
        ("verbatlas", ("BUY", ":Agent", ":Theme"), ":Agent-of (s2 / SLEEP)"),
        ("framenet", ("Commerce_buy", ":Buyer", ":Goods"), ":Sleeper-of (s2 / Sleep)"),
    ],
)
def test_amr_takes_another_inventory(workspace, to, bought, sleeps, tmp_path):
    report = run(workspace, "amr", FILES / "en.amr", "--to", to, "-o", tmp_path / "out")
    first, _ = penman.load(tmp_path / "out")
    assert (first.instances()[0].target, *(edge.role for edge in first.edges("b"))) == bought
    assert sleeps in (tmp_path / "out").read_text()
    assert report["summary"]["predicates_replaced"] == pytest.approx(2 / 3, abs=1e-4)
    assert report["not_replaced"] == [{"roleset": "snore.01", "count": 1}]


def test_smatch_rises_when_synonyms_share_a_frame(workspace, tmp_path):
    other = (FILES / "en.amr").read_text().replace("buy-01", "purchase-01")
    arguments = written(tmp_path / "other.amr", other), FILES / "en.amr", "--to", "verbatlas"
    summary = run(workspace, "smatch", *arguments)["summary"]
    assert summary["smatch_before"] < summary["smatch_after"] == 1


def test_mistakes_end_in_one_message(workspace, talk, tmp_path):
    def refused(*arguments):
        return command(workspace.settings, "corpus", *arguments, status=1).stderr

    assert "line 3: this is not the sentence" in refused("score", talk.source, talk.target)
    assert "cannot be read" in refused("words", tmp_path / "missing")
    assert "has no annotated predicates" in refused("check", FILES / "pt.txt", FILES / "pt.txt")
