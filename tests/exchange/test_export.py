import csv
import shutil
import subprocess

import pytest

from framebridge.errors import FramebridgeError
from framebridge.etl.gold import read_gold
from framebridge.etl.saving import replacing
from framebridge.jobs.export import export
from framebridge.jobs.verdicts import record, verdicts_file
from tests import trade
from tests.conftest import command


def rows(path):
    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
    return list(csv.reader(lines, delimiter="\t"))


def gold(path):
    return {(link.source, link.target, link.relation) for link in read_gold(path)}


def judge(workspace):
    record(workspace, "butik:Køb", "shop:Commerce_buy", "reject", '@ "not" quite')
    record(workspace, "butik:Køb", "shop:Commerce_pay", "narrower")
    record(workspace, "butik:Salg", "shop", "no_match")


def test_tsv_has_every_candidate_and_no_formula(aligned, tmp_path):
    command(aligned.settings, "export", "butik", "shop", "-o", tmp_path / "out")
    header, *table = rows(tmp_path / "out")
    assert header == ["source", "target", "rank", "score", "synset", "centroid"]
    assert len(table) == len(trade.FRAMES)
    assert ["Køb", "Getting", "2", "0.06", "", "-0.25"] in table
    assert table[0][0] == f"'{trade.ODD}"


def test_tsv_of_roles(aligned, tmp_path):
    assert export(aligned, "butik", "shop", tmp_path / "out", roles=True) == 3
    assert rows(tmp_path / "out")[:2] == [
        ["source", "target", "source_role", "target_role", "score"],
        ["Køb", "Commerce_buy", "Køber", "Buyer", "0.9"],
    ]


def test_tsv_shows_verdicts_also_on_pairs_that_were_not_stored(aligned, tmp_path):
    judge(aligned)
    export(aligned, "butik", "shop", tmp_path / "out")
    assert [row[:3] + row[-2:] for row in rows(tmp_path / "out") if row[-2]] == [
        ["source", "target", "rank", "verdict", "note"],
        ["Køb", "Commerce_buy", "1", "reject", '\'@ "not" quite'],
        ["Køb", "Commerce_pay", "", "narrower", ""],
        ["Salg", "", "", "no_match", ""],
    ]


def test_sssom_reads_back_as_gold_and_verdicts_overrule_scores(aligned, tmp_path):
    file = tmp_path / "out.sssom.tsv"
    export(aligned, "butik", "shop", file)
    odd = (trade.ODD, "Commerce_pay", "broader")
    assert gold(file) == {("Køb", "Commerce_buy", "exact"), ("Salg", "Commerce_sell", "exact"), odd}
    assert ["butik:Hygge", "sssom:NoTermFound"] in [[row[0], row[4]] for row in rows(file)]
    judge(aligned)
    export(aligned, "butik", "shop", file)
    assert gold(file) == {("Køb", "Commerce_pay", "narrower"), odd}


def test_sssom_has_the_roles_of_the_asserted_frames(aligned, tmp_path):
    export(aligned, "butik", "shop", tmp_path / "out", "sssom", roles=True)
    assert [(row[0], row[4]) for row in rows(tmp_path / "out")[1:]] == [
        ("butik:K%C3%B8b#K%C3%B8ber", "shop:Commerce_buy#Buyer"),
        ("butik:K%C3%B8b#Vare", "shop:Commerce_buy#Goods"),
    ]


@pytest.mark.skipif(not shutil.which("sssom"), reason="the sssom validator is not on PATH")
def test_the_sssom_validator_accepts_every_kind_of_file(aligned, tmp_path):
    export(aligned, "butik", "shop", tmp_path / "roles.sssom.tsv", roles=True)
    judge(aligned)
    export(aligned, "butik", "shop", tmp_path / "frames.sssom.tsv")
    for file in (*tmp_path.iterdir(), verdicts_file(aligned)):
        result = subprocess.run(["sssom", "validate", file], capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        assert "not well formed" not in result.stderr


def test_mistakes_cost_no_file(aligned, tmp_path):
    judge(aligned)
    for path, format, cause in [
        (verdicts_file(aligned), "sssom", "holds this workspace's verdicts"),
        (tmp_path / "no folder" / "out", "tsv", "cannot be written"),
        (tmp_path / "out", "owl", "not an export format"),
    ]:
        with pytest.raises(FramebridgeError, match=cause):
            export(aligned, "butik", "shop", path, format)
    assert list(tmp_path.iterdir()) == []


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    file = tmp_path / "out"
    file.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(file) as new:
        new.write(b"half")
        raise KeyboardInterrupt
    assert {path: path.read_text() for path in tmp_path.iterdir()} == {file: "old"}
