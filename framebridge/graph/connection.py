"""A connection to Neo4j, whose failures come out as messages that name the cause."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import neo4j
from neo4j import exceptions

from framebridge.errors import DatabaseError
from framebridge.settings import Address

Row = dict[str, Any]


class Graph:
    """Safe to share between threads.

    Nothing is retried. The driver would retry a transaction that ran out of memory for 30 s,
    and a job that fails leaves the graph as it was, so it can simply be run again.
    """

    def __init__(self, address: Address) -> None:
        self.address = address
        try:
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password),
                connection_timeout=10,
                liveness_check_timeout=1,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (exceptions.ConfigurationError, ValueError) as error:
            raise DatabaseError(f"NEO4J_URI is not a Neo4j address: {error}") from error
        # Shared bookmarks make a read on a cluster see the writes that came before it.
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()

    def close(self) -> None:
        self._driver.close()

    def read(self, query: str, **parameters: Any) -> list[Row]:
        with self.session(neo4j.READ_ACCESS) as session:
            result = session.run(query, parameters)
            keys = result.keys()
            return [dict(zip(keys, record, strict=True)) for record in result]

    def write(self, query: str, **parameters: Any) -> None:
        """Run one statement that commits by itself."""
        with self.session() as session:
            session.run(query, parameters).consume()

    @contextmanager
    def session(self, access: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
        try:
            with self._driver.session(
                database=self.address.database,
                default_access_mode=access,
                bookmark_manager=self._bookmarks,
            ) as session:
                yield session
        except exceptions.AuthError as error:
            raise DatabaseError(
                f"Neo4j at {self.address.uri} refused the password of '{self.address.username}'. "
                "For a server of your own, check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
            raise DatabaseError(
                f"Neo4j at {self.address.uri} does not answer. Check `framebridge db status`, "
                "then try again."
            ) from error
        except exceptions.Neo4jError as error:
            raise DatabaseError(f"Neo4j says: {error.message}") from error
