"""A connection that breaks, through a relay on loopback that drops one query."""

import socket
import threading
from contextlib import closing, suppress
from dataclasses import replace
from urllib.parse import urlsplit

import pytest

from framebridge.errors import DatabaseError
from framebridge.graph.connection import Graph


@pytest.fixture
def flaky(empty):
    """A graph whose connection is cut the first time that a query says 'cut here'."""
    address, cuts = empty.graph.address, [b"cut here"]

    def carry(source, sink):
        with source, sink, suppress(OSError):
            while data := source.recv(65536):
                if cuts and cuts[0] in data:
                    cuts.pop()
                    source.shutdown(socket.SHUT_RDWR)
                    break
                sink.sendall(data)

    def relay(listener):
        with suppress(OSError):
            while True:
                client, _ = listener.accept()
                server = socket.create_connection(("127.0.0.1", urlsplit(address.uri).port))
                for ends in ((client, server), (server, client)):
                    threading.Thread(target=carry, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=relay, args=(listener,), daemon=True).start()
        uri = f"bolt://127.0.0.1:{listener.getsockname()[1]}"
        with closing(Graph(replace(address, uri=uri))) as graph:
            yield graph
    assert not cuts


def test_a_read_is_tried_again(flaky):
    assert flaky.read("RETURN 'cut here' AS text") == [{"text": "cut here"}]


def test_a_write_is_never_repeated(flaky):
    with pytest.raises(DatabaseError, match="does not answer"):
        flaky.write("CREATE (:Note {text: 'cut here'})")
    assert flaky.read("MATCH (note:Note) RETURN note") == []


def test_the_routing_scheme_works(empty):
    address = empty.graph.address
    with closing(Graph(replace(address, uri=address.uri.replace("bolt", "neo4j")))) as graph:
        graph.write("CREATE (:Note {text: 'routed'})")
        assert graph.read("MATCH (note:Note) RETURN note.text AS text") == [{"text": "routed"}]
