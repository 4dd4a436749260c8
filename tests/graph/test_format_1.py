"""Every release must open what format 1 wrote. Never make these two files again.

They hold the fixtures' FrameNet and Danish FrameNet, aligned by synsets, and one verdict: as a
stopped workspace without its password and system database, and as a backup.
"""

import tarfile
from pathlib import Path

from framebridge.graph import alignments
from framebridge.jobs import resources, search, verdicts
from framebridge.jobs.backup import restore

STORED = Path(__file__).parent.parent / "fixtures" / "format-1"


def check(workspace):
    graph = workspace.graph
    buying = next(f for f in workspace.lexicon("framenet").frames if f.name == "Commerce_buy")
    assert "Buyer" in [role.name for role in buying.roles]
    assert any(unit.lemma == "buy" and unit.senses for unit in buying.units)
    assert "framenet-da:Commerce_buy" in [hit.frame_id for hit in search.search(workspace, "købe")]
    assert [(v.decision, v.note) for v in verdicts.verdicts(workspace)] == [("accept", "købe")]

    resources.load(workspace, "framenet")  # It can be written to, and keeps its alignment.
    run = alignments.read_run(graph, "framenet-da", "framenet")
    assert alignments.read_evaluation(graph, run["id"])["n"] == run["n"] > 0
    matches = alignments.read_frame_matches(graph, run, "Commerce_buy")
    assert any(m.target == "Commerce_buy" and m.scores["synset"] > 0 for m in matches)


def test_a_stored_workspace_opens(fresh):
    with tarfile.open(STORED / "workspace.tar.xz") as archive:
        archive.extractall(fresh.settings.home, filter="data")
    check(fresh)


def test_a_stored_backup_is_restored(empty):
    restore(empty, STORED / "backup.zip")
    check(empty)
