"""One `framebridge up` on the small fixtures serves all these tests, as it would a user."""

import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import pytest
import requests

from framebridge.jobs.verdicts import retract, verdicts
from framebridge.jobs.workspace import Workspace
from tests.conftest import environment, settings_in
from tests.dashboard.browsing import browser, open_tab, tab  # noqa: F401


class Up:
    def __init__(self, home):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        self.workspace = Workspace(settings_in(home / "workspace"))
        self.log = home / "up.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "framebridge", "up", "--port", str(port)],
                env=environment(self.workspace.settings) | {"BROWSER": "true"},
                stdout=log,
                stderr=log,
            )

    def wait_until(self, condition):
        deadline = time.monotonic() + 900  # a first run downloads Neo4j and the models
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(requests.ConnectionError):
                if condition():
                    return
            time.sleep(0.2)
        pytest.fail(self.log.read_text("utf-8"))


@pytest.fixture(scope="package")
def up(tmp_path_factory):
    """The command, from the moment that its dashboard answers."""
    up = Up(tmp_path_factory.mktemp("up"))
    try:
        up.wait_until(lambda: requests.get(up.url).ok)
        yield up
    finally:
        up.process.send_signal(signal.SIGINT)
        up.process.wait()
        up.workspace.close()
        up.workspace.server.stop()
    assert "Traceback" not in up.log.read_text("utf-8")


@pytest.fixture
def workspace(up):
    """The dashboard's workspace once `up` has done its work, and without verdicts."""
    up.wait_until(lambda: "Ready at" in up.log.read_text("utf-8"))
    yield up.workspace
    for verdict in verdicts(up.workspace):
        retract(up.workspace, verdict.source_id, verdict.target_id)


@pytest.fixture
def url(up, workspace):
    return up.url
