"""What all pages and all visitors of one dashboard share."""

import hashlib
import threading
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

from framebridge.dashboard.activity import Activity
from framebridge.errors import DatabaseError
from framebridge.graph.browsing import read_stamps
from framebridge.graph.connection import Graph
from framebridge.jobs.workspace import Workspace

T = TypeVar("T")


class Site:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.activity = Activity(workspace.settings)
        self._slot: Any = lru_cache(maxsize=128)(lambda key: (threading.Lock(), []))

    @property
    def graph(self) -> Graph:
        return self.workspace.graph

    def state(self) -> str:
        """A text that changes whenever a resource or an alignment does."""
        try:
            stamps = read_stamps(self.graph)
        except DatabaseError:
            self._follow_server()
            raise
        return hashlib.sha256(repr(stamps).encode()).hexdigest()[:16]

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Compute once for all visitors. The key names all that the result depends on."""
        result: list[Any]
        lock, result = self._slot(key)
        with lock:
            if not result:
                result.append(compute())
        return result[0]

    def _follow_server(self) -> None:
        """Drop the connection if the embedded server has come back on another port."""
        if not self.workspace.settings.outside_server:
            address = self.workspace.server.address()
            if address and address != self.graph.address:
                self.workspace.close()
