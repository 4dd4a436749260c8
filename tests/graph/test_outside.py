"""NEO4J_URI, with another workspace's server as the outside one."""

import socket

import pytest

from framebridge.matches import FrameMatch
from tests import trade
from tests.conftest import command, settings_in
from tests.stored import contents

THEIRS = """
CREATE (resource:Resource {name: 'framenet', digest: 'x'})
CREATE (frame:Frame {id: 'framenet:Commerce_buy', name: 'Commerce_buy', resource: 'framenet'})
CREATE (frame)-[:IN]->(resource), (frame)-[:HAS_ROLE]->(:Role {id: 'framenet:Commerce_buy#Buyer'})
CREATE (:LexicalUnit {lemma: 'buy'})-[:EVOKES]->(frame), (:Synset {id: '02207206-v'})
CREATE (other:Frame {id: 'propbank:buy.01', name: 'buy.01', resource: 'propbank'})
CREATE (other)-[:LINKED {by: 'propbank'}]->(frame), (other)-[:ALIGNED {run: 'x', rank: 1}]->(frame)
CREATE (:Run {id: 'x', source: 'propbank', target: 'framenet'}), (:Example)-[:ILLUSTRATES]->(frame)
CREATE (:Retired), (:StagedFrame {id: 'framenet:Commerce_buy'}), (:StagedResource), (:Leftover)
"""


@pytest.fixture
def outside(empty, tmp_path):
    address = empty.graph.address

    def run(*arguments, status=0, **changed):
        variables = {"NEO4J_URI": address.uri, "NEO4J_PASSWORD": address.password} | changed
        return command(settings_in(tmp_path / "home"), *arguments, status=status, **variables)

    yield run
    assert not (tmp_path / "home" / "neo4j").exists()


def test_other_peoples_nodes_of_the_same_labels_are_neither_read_nor_changed(
    empty, outside, tmp_path
):
    empty.graph.write(THEIRS)
    before = contents(empty.graph)
    assert "Nothing was found" in outside("search", "buy").stderr
    outside("load", "propbank", "framenet")
    match = FrameMatch("buy.01", "Commerce_buy", 0.9, 1, {})
    trade.align(empty.graph, [match], [], "propbank", "framenet")
    outside("load", "framenet", "--sentences")
    outside("backup", tmp_path / "all.zip")
    outside("restore", tmp_path / "all.zip", "--replace")
    outside("export", "propbank", "framenet", "-o", tmp_path / "all.tsv")
    assert "buy.01\tCommerce_buy" in (tmp_path / "all.tsv").read_text("utf-8")
    assert not empty.graph.read("MATCH (:Framebridge)--(n:!Framebridge) RETURN n")
    trade.remove(empty.graph, "framenet")
    trade.remove(empty.graph, "propbank")
    assert contents(empty.graph) == before


def test_an_outside_server_is_never_stopped(empty, outside):
    assert "never stops" in outside("db", "stop", status=1).stderr
    assert "running outside" in outside("db", "status").stdout


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"NEO4J_PASSWORD": "secret"}, "refused the password"),
        ({"NEO4J_DATABASE": "elsewhere"}, "elsewhere"),
        ({"NEO4J_URI": "bolt://neo4j:secret@localhost"}, "must look like"),
    ],
)
def test_a_wrong_setting_is_named_and_no_password_shown(outside, changed, cause):
    message = outside("resources", status=1, **changed).stderr
    assert cause in message and "secret" not in message


def test_a_server_that_is_down_is_named(outside):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        uri = f"bolt://127.0.0.1:{silent.getsockname()[1]}"
        assert f"{uri} does not answer" in outside("resources", status=1, NEO4J_URI=uri).stderr
