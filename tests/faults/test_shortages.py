"""A full disk and a missing model."""

import shutil
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from framebridge.errors import FramebridgeError
from framebridge.jobs import verdicts
from framebridge.jobs.workspace import Workspace
from tests import trade
from tests.conftest import command, settings_in
from tests.generated import write_table
from tests.stored import contents

FULL = "No space left"


@pytest.fixture
def cramped(request):
    disk = request.config.getoption("--small-disk")
    if not disk:
        pytest.skip("it fills a disk; use --small-disk FOLDER")
    assert shutil.disk_usage(disk).total < 2**30, "--small-disk must be under 1 GB"
    with tempfile.TemporaryDirectory(dir=disk) as home:
        workspace = Workspace(settings_in(Path(home)))
        try:
            yield trade.fill(workspace)
        finally:
            workspace.close()
            workspace.server.stop()


@contextmanager
def filled(folder, spare=0):
    with (folder / "ballast").open("wb", buffering=0) as ballast:
        with suppress(OSError):
            while True:
                ballast.write(bytes(2**16))
        ballast.truncate(ballast.tell() - spare)
    yield
    (folder / "ballast").unlink()


def test_a_full_disk_is_named_and_loses_nothing(cramped, tmp_path):
    settings, home = cramped.settings, cramped.settings.home
    load = ("load", write_table(tmp_path / "big.tsv", 3000), "--name", "butik", "--lang", "en")
    verdict = verdicts.record(cramped, "butik:Køb", "shop:Commerce_buy", "accept")
    verdicts.mirror(cramped)
    before = contents(cramped.graph)

    def refused(*arguments):
        message = command(settings, *arguments, status=1).stderr
        assert FULL in message

    with filled(home):
        with pytest.raises(FramebridgeError, match=FULL):
            verdicts.record(cramped, "butik:Salg", "shop:Getting", "reject")
        refused("export", "butik", "shop", "-o", home / "out.tsv")
        refused("backup", home / "out.zip")
    assert not list(home.glob("*out.*"))
    for spare in (0, 2**20):
        with filled(home, spare):
            refused(*load)
        cramped.close()
        assert contents(cramped.graph) == before
    cramped.close()
    cramped.server.stop()
    with filled(home):
        refused("db", "start")
    assert contents(cramped.graph) == before
    command(settings, *load)
    assert verdicts.verdicts(cramped) == [verdict]


def test_a_missing_model_is_named_and_the_old_alignment_stays(empty, tmp_path):
    before = contents(trade.fill(empty).graph)
    offline = {
        "HF_HUB_OFFLINE": "1",
        "HF_HUB_CACHE": str(tmp_path),
        "FRAMEBRIDGE_CACHE": str(tmp_path),
    }
    message = command(empty.settings, "align", "butik", "shop", status=1, **offline).stderr
    assert "cannot be loaded" in message and "FRAMEBRIDGE_ENCODER" in message
    assert contents(empty.graph) == before
