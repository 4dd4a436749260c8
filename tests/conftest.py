"""Tests run on a real Neo4j, a real model and a real browser, with miniature resources."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from framebridge.jobs.workspace import Workspace
from framebridge.settings import Settings

DATA = Path(__file__).parent / "fixtures" / "data"


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="many kills, and real installations")
    parser.addoption("--small-disk", type=Path, help="a folder on a small disk that may be filled")


@pytest.fixture(scope="session")
def thorough(request):
    return request.config.getoption("--thorough")


def settings_in(home):
    """The user's cache, for Neo4j's jars and the vectors, and nothing else of theirs."""
    cache = Settings.from_environment().cache
    return Settings(home=home, cache=cache, data=DATA, sources=("folder",))


def environment(settings):
    """The variables that give a command these settings."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("NEO4J_", "FRAMEBRIDGE_"))}
    return kept | {
        "FRAMEBRIDGE_HOME": str(settings.home),
        "FRAMEBRIDGE_CACHE": str(settings.cache),
        "FRAMEBRIDGE_DATA": str(settings.data),
        "FRAMEBRIDGE_SOURCES": ",".join(settings.sources),
    }


def command(settings, *arguments, status=0, **variables):
    """Run framebridge as a user does, and check its exit status."""
    result = subprocess.run(
        [sys.executable, "-m", "framebridge", *map(str, arguments)],
        env=environment(settings) | variables,
        capture_output=True,
        encoding="utf-8",
        timeout=900,
    )
    assert "Traceback" not in result.stderr, result.stderr
    assert result.returncode == status, result.stderr
    return result


def _served(home):
    with Workspace(settings_in(home)) as workspace:
        yield workspace
    workspace.server.stop()


@pytest.fixture(scope="session")
def _scratch(tmp_path_factory):
    yield from _served(tmp_path_factory.mktemp("scratch"))


@pytest.fixture
def empty(_scratch):
    """A workspace with nothing in it, for tests that write."""
    _scratch.graph.write("MATCH (n) WHERE NOT n:FramebridgeStore DETACH DELETE n")
    for file in _scratch.settings.home.glob("*.tsv"):
        file.unlink()
    for folder in ("wordnets", "vectors"):
        shutil.rmtree(_scratch.settings.home / folder, ignore_errors=True)
    return _scratch


@pytest.fixture(scope="session")
def ready(tmp_path_factory):
    """A workspace after `framebridge up`. Tests leave it as they find it."""
    for workspace in _served(tmp_path_factory.mktemp("ready")):
        command(workspace.settings, "up", "--no-serve")
        yield workspace


@pytest.fixture
def fresh(tmp_path):
    """A workspace whose server has never run."""
    yield from _served(tmp_path / "a home with spaces")
