from zipfile import ZipFile

import pytest

from framebridge.errors import FramebridgeError
from framebridge.jobs import verdicts
from framebridge.jobs.backup import backup, restore
from tests import trade
from tests.conftest import command
from tests.stored import contents


@pytest.fixture
def saved(empty, tmp_path):
    backup(trade.fill(empty), tmp_path / "saved.zip")
    return tmp_path / "saved.zip"


def rewritten(path, change):
    with ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(path, "w") as archive:
        for name, data in (members | change(members["graph.jsonl"])).items():
            archive.writestr(name, data)


def test_a_whole_workspace_moves_to_another(ready, empty, tmp_path):
    command(ready.settings, "backup", tmp_path / "all.zip")
    command(empty.settings, "restore", tmp_path / "all.zip")
    assert contents(empty.graph) == contents(ready.graph)
    with ZipFile(tmp_path / "all.zip") as archive:
        password = ready.graph.address.password.encode()
        assert not any(password in archive.read(name) for name in archive.namelist())


def test_resources_are_replaced_only_on_request(empty, saved):
    before = contents(empty.graph)
    trade.remove(empty.graph, "butik")
    with pytest.raises(FramebridgeError, match="--replace"):
        restore(empty, saved)
    restore(empty, saved, replace=True)
    assert contents(empty.graph) == before


def test_verdicts_and_files_come_back_and_newer_verdicts_stay(empty, saved):
    wordnet = empty.settings.home / "wordnets" / "xx" / "words.tab"
    wordnet.parent.mkdir(parents=True)
    wordnet.write_text("words")
    verdicts.record(empty, "butik:Køb", "shop:Commerce_buy", "accept", "sure")
    verdicts.record(empty, "butik:Salg", "shop:Getting", "accept")
    verdicts.record(empty, "butik:Hygge", "shop", "no_match")
    backup(empty, saved)
    wordnet.unlink()
    verdicts.verdicts_file(empty).unlink()
    verdicts.record(empty, "butik:Salg", "shop:Getting", "reject")
    verdicts.record(empty, "butik:Hygge", "shop:Getting", "broader")

    restore(empty, saved, replace=True)
    assert [(v.source_id, v.decision, v.note) for v in verdicts.verdicts(empty)] == [
        ("butik:Køb", "accept", "sure"),
        ("butik:Salg", "reject", ""),
        ("butik:Hygge", "broader", ""),
    ]
    assert {link[0] for link in trade.links(empty.graph, "verdicts")} == {
        "butik:Køb",
        "butik:Hygge",
    }
    assert wordnet.read_text() == "words"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-40]), "damaged"),
        (lambda path: path.write_text("frame\tlemma\n"), "not a framebridge backup"),
        (lambda path: ZipFile(path, "w").close(), "not a framebridge backup"),
        (lambda path: rewritten(path, lambda graph: {"graph.jsonl": graph[:-9]}), "damaged"),
        (
            lambda path: rewritten(
                path, lambda graph: {"graph.jsonl": graph.replace(b'"Role"', b'"A) DELETE (n"')}
            ),
            "damaged",
        ),
        (
            lambda path: rewritten(path, lambda graph: {"graph.jsonl": b'{"format": 2}'}),
            "backup has format version 2",
        ),
    ],
)
def test_a_bad_backup_changes_nothing(empty, saved, damage, cause):
    before = contents(empty.graph)
    damage(saved)
    with pytest.raises(FramebridgeError, match=cause):
        restore(empty, saved, replace=True)
    assert contents(empty.graph) == before


def test_a_backup_writes_only_inside_its_folders(empty, saved):
    names = ("vectors/../stray", "wordnets/../../stray", "stray")
    rewritten(saved, lambda graph: dict.fromkeys(names, b"x"))
    restore(empty, saved, replace=True)
    assert not any(
        (home / "stray").exists() for home in (empty.settings.home, empty.settings.home.parent)
    )


def test_a_backup_never_takes_the_place_of_the_verdicts(empty):
    with pytest.raises(FramebridgeError, match=r"must end in \.zip"):
        backup(empty, verdicts.verdicts_file(empty))
