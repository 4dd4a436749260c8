"""Who may reach the dashboard. None of this needs a database."""

import socket
from dataclasses import replace

import pytest
import requests

from framebridge.dashboard.server import Dashboard, listen
from framebridge.errors import FramebridgeError
from framebridge.jobs.workspace import Workspace
from tests.conftest import settings_in


@pytest.fixture
def serve(tmp_path):
    started = []

    def serve_with(password=None, host="127.0.0.1", port=0):
        workspace = Workspace(replace(settings_in(tmp_path), password=password))
        started.append(Dashboard(workspace, listen(workspace.settings, host, port)))
        return started[-1].url

    yield serve_with
    for dashboard in started:
        dashboard.stop()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:8050"}, 200),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        ({"Host": "rebound.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "script"}, 403),
    ],
)
def test_other_websites_are_refused(serve, headers, status):
    assert requests.get(f"{serve()}/_dash-layout", headers=headers).status_code == status


def test_a_password_guards_every_address(serve):
    url = serve("sésame")
    for path in ("/", "/status", "/_dash-layout", "/assets/logo.svg"):
        assert requests.get(url + path).status_code == 401
        assert requests.get(url + path, auth=("me", "wrong")).status_code == 401
    assert requests.post(f"{url}/_dash-update-component").status_code == 401
    assert requests.get(url, auth=(b"me", "sésame".encode()), headers={"Host": "lab.example"}).ok


def test_serving_beyond_loopback_needs_a_password(serve):
    with pytest.raises(FramebridgeError, match="FRAMEBRIDGE_PASSWORD"):
        serve(host="0.0.0.0")


def test_a_busy_port_is_named(serve):
    with (
        socket.create_server(("127.0.0.1", 0)) as busy,
        pytest.raises(FramebridgeError, match="is in use"),
    ):
        serve(port=busy.getsockname()[1])
