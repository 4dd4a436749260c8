import pytest

from tests import trade
from tests.conftest import command

HEAVY = {"torch", "onnxruntime", "sentence_transformers", "sklearn", "dash"}


def imported(settings, *arguments):
    log = command(settings, *arguments, PYTHONPROFILEIMPORTTIME="1").stderr
    return {line.rpartition("|")[2].strip() for line in log.splitlines()}


def test_help_loads_no_driver_and_no_arrays(empty):
    modules = imported(empty.settings, "--help")
    assert "typer" in modules and not modules & {*HEAVY, "neo4j", "numpy"}


@pytest.mark.parametrize(
    "line",
    ["resources", "search buy", "audit butik shop", "export butik shop -o out.tsv", "doctor"],
)
def test_commands_that_need_no_model_load_none(empty, monkeypatch, tmp_path, line):
    monkeypatch.chdir(tmp_path)
    modules = imported(trade.fill(empty).settings, *line.split())
    assert "neo4j" in modules and not modules & HEAVY


def test_aligning_and_learning_from_links_need_no_torch(empty):
    modules = imported(trade.fill(empty).settings, "align", "butik", "shop")
    assert "framebridge.alignment.training" in modules and "torch" not in modules
