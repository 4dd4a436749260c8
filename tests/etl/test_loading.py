"""From files to the graph."""

import shutil

import pytest

from framebridge.errors import FramebridgeError, InputError
from framebridge.etl.gold import read_gold
from framebridge.graph.alignments import read_run
from framebridge.jobs.export import export
from framebridge.jobs.resources import load, load_path, remove
from tests import trade
from tests.conftest import command
from tests.etl.samples import DATA, FORMATS, SAMPLES, TABLE

LINKS = FORMATS / "sssom" / "links.sssom.tsv"


def contents(workspace):
    """Every node and edge, under the database's own ids."""
    query = """MATCH (n) WHERE NOT n:FramebridgeStore
        RETURN elementId(n) AS id, properties(n) AS node, [(n)-[e]->() | elementId(e)] AS edges"""
    return {row["id"]: (row["node"], set(row["edges"])) for row in workspace.graph.read(query)}


def linked(workspace):
    query = "MATCH (a)-[link:LINKED]->(b) RETURN a.id AS a, b.id AS b, link.relation AS relation"
    return {(row["a"], row["b"], row["relation"]) for row in workspace.graph.read(query)}


def test_every_format_is_stored_whole_and_removed_whole(empty):
    for folder, (_, language, _) in SAMPLES.items():
        loaded = load_path(empty, folder, name=folder.name, language=language, sentences=True)
        assert loaded.stored.items() <= loaded.read.items()
    for folder in SAMPLES:
        remove(empty, folder.name)
    assert contents(empty) == {}


def test_a_bad_file_leaves_the_graph_as_it_was(empty, tmp_path):
    release = shutil.copytree(DATA / "framenet_v17", tmp_path / "release")
    load_path(empty, release, name="mine", language="en")
    before = contents(empty)
    (release / "frame" / "Statement.xml").write_text('<frame name="Statement">\n<FE')
    with pytest.raises(InputError, match=r"Statement\.xml, line 2"):
        load_path(empty, release, name="mine", language="en")
    assert contents(empty) == before


def test_loading_a_name_again_replaces_it_and_its_alignments_go_stale(empty, write):
    trade.fill(empty)
    assert not read_run(empty.graph, "butik", "shop")["stale"]
    load_path(empty, write("frame\nKøb\nNy\n"), name="butik", language="da")
    frames = empty.graph.read("MATCH (f:Frame {resource: 'butik'}) RETURN f.name AS name")
    assert {row["name"] for row in frames} == {"Køb", "Ny"}
    assert read_run(empty.graph, "butik", "shop")["stale"]


@pytest.mark.parametrize("order", [1, -1])
def test_links_are_drawn_whichever_is_loaded_first(order, empty):
    steps = [
        lambda: load(empty, "framenet"),
        lambda: load_path(empty, TABLE, name="mine", language="sv"),
        lambda: load_path(empty, LINKS, name="curated"),
    ]
    for step in steps[::order]:
        step()
    assert linked(empty) == {
        ("mine:Köp", "framenet:Commerce_buy", "exact"),
        ("mine:Köp#Köpare", "framenet:Commerce_buy#Buyer", "exact"),
        ("mine:NA", "framenet:Giving", "broader"),
    }
    remove(empty, "curated")
    assert not linked(empty)


def test_a_load_accounts_for_every_link(empty, write):
    load(empty, "framenet")
    rows = ["Getting→framenet:Giving", "Getting→framenet:Gone", "Getting→verbnet:get-13.5.1"]
    file = write("subject_id→object_id\n" + "".join(f"framenet:{row}\n" for row in rows))
    assert command(empty.settings, "load", file, "--name", "curated").stdout == (
        "curated: Of 3 links, 1 are in the graph, 1 wait for verbnet, "
        "1 name a missing frame (such as Getting → Gone).\n"
    )


def test_exported_roles_come_back_as_gold_and_as_links(empty, tmp_path):
    trade.fill(empty)
    export(empty, "butik", "shop", file := tmp_path / "roles.sssom.tsv", roles=True)
    (link,) = [link for link in read_gold(file) if link.source == "Køb"]
    assert link.target == "Commerce_buy" and ("Køber", "Buyer") in link.roles
    load_path(empty, file, name="again")
    assert ("butik:Køb#Køber", "shop:Commerce_buy#Buyer", "close") in linked(empty)
    export(empty, "butik", "shop", file := tmp_path / "candidates.tsv")
    with pytest.raises(InputError, match="not gold"):
        read_gold(file)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"name": "a:b", "language": "sv"}, "cannot name a resource"),
        ({"name": "mine", "language": "Swedish!"}, "not a language code"),
        ({"name": "mine"}, "Give the language"),
    ],
)
def test_a_bad_name_or_language_is_refused(options, message, empty):
    with pytest.raises(FramebridgeError, match=message):
        load_path(empty, TABLE, **options)
