"""One user's database, settings and verdicts, which every job works in."""

import threading
from functools import cached_property
from types import TracebackType
from typing import TYPE_CHECKING, Self

from filelock import FileLock

from framebridge.etl.neo4j_jars import server_jars
from framebridge.graph import lexicons
from framebridge.graph.connection import Graph, HaltedError
from framebridge.graph.schema import ensure_schema
from framebridge.graph.server import EmbeddedServer
from framebridge.graph.writer import clear_leftovers
from framebridge.model import Lexicon
from framebridge.progress import SILENT, Progress
from framebridge.settings import Settings

if TYPE_CHECKING:
    from framebridge.alignment.encoder import Encoder


class Workspace:
    """Opening one costs nothing. The embedded server is started when the graph is first used."""

    def __init__(self, settings: Settings | None = None, progress: Progress = SILENT) -> None:
        self.settings = settings or Settings.from_environment()
        self.progress = progress
        self._graph: Graph | None = None
        self._connecting = threading.Lock()

    @cached_property
    def server(self) -> EmbeddedServer:
        return EmbeddedServer(self.settings.home / "neo4j")

    @property
    def graph(self) -> Graph:
        with self._connecting:
            if self._graph is None:
                self._graph = self._connect()
            return self._graph

    def lexicon(self, name: str) -> Lexicon:
        """A loaded resource, as the graph holds it."""
        return lexicons.read_lexicon(self.graph, name)

    def encoder(self, name: str | None = None) -> "Encoder":
        """The multilingual encoder of the settings, or another."""
        from framebridge.alignment.encoder import Encoder

        return Encoder(name or self.settings.encoder, self.settings.cache, self.progress)

    def close(self) -> None:
        """Drop the connection; the next use makes a new one. The server keeps running."""
        with self._connecting:
            if self._graph:
                self._graph.close()
            self._graph = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: type | BaseException | TracebackType | None) -> None:
        self.close()

    def _connect(self) -> Graph:
        try:
            return self._open()
        except HaltedError:
            if self.settings.outside_server:
                raise
            self.server.stop()
            return self._open()

    def _open(self) -> Graph:
        address = self.settings.outside_server or self.server.start(
            lambda: server_jars(self.settings, self.progress), self.progress
        )
        graph = Graph(address)
        try:
            # Two first commands would deadlock as they made the same indexes.
            with FileLock(self.settings.home / "schema.lock"):
                ensure_schema(graph)
            clear_leftovers(graph)
        except BaseException:
            graph.close()
            raise
        return graph
