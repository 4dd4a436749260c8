import os
import socket
import stat
from urllib.parse import urlsplit

import psutil
import pytest

from framebridge.errors import DatabaseError
from framebridge.graph.lexicons import list_resources
from framebridge.graph.writer import writing
from framebridge.jobs.workspace import Workspace
from tests import trade
from tests.conftest import command
from tests.stored import contents


def test_the_server_listens_on_loopback_alone_and_reports_nothing(empty):
    sockets = empty.server.process().net_connections()
    listening = [s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN]
    assert [ip.removeprefix("::ffff:") for ip in listening] == ["127.0.0.1"]
    query = "SHOW SETTINGS 'dbms.usage_report.enabled' YIELD value"
    assert empty.graph.read(query) == [{"value": "false"}]


def test_only_the_user_can_read_the_password(empty):
    server, password = empty.server, empty.graph.address.password
    if os.name == "posix":
        assert stat.S_IMODE(server.password_file.stat().st_mode) == 0o600
        assert stat.S_IMODE(server.home.stat().st_mode) == 0o700
    status = command(empty.settings, "db", "status").stdout
    assert empty.graph.address.uri in status and str(server.password_file) in status
    assert password not in status + " ".join(server.process().cmdline()) + repr(server.address())


def test_an_unknown_format_is_refused_untouched(empty):
    graph = trade.fill(empty).graph
    graph.write("MATCH (n:FramebridgeStore) SET n.format = 2 CREATE (:Framebridge:Leftover)")
    try:
        before = contents(graph)
        refusal = command(empty.settings, "remove", "shop", status=1).stderr
        assert "has format version 2" in refusal
        assert contents(graph) == before
    finally:
        graph.write("MATCH (n:FramebridgeStore) SET n.format = 1")


def test_a_second_workspace_outlives_a_kill_a_stale_lock_and_a_busy_port(empty, fresh):
    assert "not running" in command(fresh.settings, "db", "status").stdout
    command(fresh.settings, "db", "start")
    trade.fill(fresh)
    assert list_resources(empty.graph) == []
    assert fresh.graph.address.password != empty.graph.address.password
    before, port = contents(fresh.graph), urlsplit(fresh.graph.address.uri).port

    with pytest.raises(DatabaseError, match="does not answer"), writing(fresh.graph) as writer:
        writer.stage("CREATE (:Framebridge:StagedFrame {id: row})", ["shop:Half"])
        (process := fresh.server.process()).kill()
        process.wait()
        writer.commit()
    assert (fresh.server.home / "data/databases/store_lock").exists()
    assert "not running" in command(fresh.settings, "db", "status").stdout

    with socket.create_server(("127.0.0.1", port)), Workspace(fresh.settings) as again:
        assert contents(again.graph) == before
        assert urlsplit(again.graph.address.uri).port != port

    assert "is stopped" in command(fresh.settings, "db", "stop").stdout
    assert fresh.server.process() is None
    assert "was not running" in command(fresh.settings, "db", "stop").stdout
    assert empty.server.process()
