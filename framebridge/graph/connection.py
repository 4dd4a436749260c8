"""A connection to Neo4j, whose failures come out as messages that name the cause."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import neo4j
from neo4j import exceptions

from framebridge.errors import DatabaseError, FramebridgeError
from framebridge.settings import Address

Row = dict[str, Any]

_BOLT_URI = re.compile(r"(bolt|neo4j)(\+s|\+ssc)?://([\w.-]+|\[[\w:]+\])(:\d{1,5})?/?(\?[^@]*)?")

# Without a handler, the driver would print each failure before it raises it.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class DeadlockError(DatabaseError):
    """The server undid a transaction so that another could go on."""


class LostError(DatabaseError):
    """The connection broke, or none could be made."""


class HaltedError(DatabaseError):
    """The database refuses all work until it is restarted, as after a full disk."""


class Graph:
    """Safe to share between threads.

    The driver's retries are not used. They would repeat a transaction that ran out of memory for
    30 s, and a batch whose commit went through unheard. A read that loses its connection is tried
    once more, which on a cluster finds another member. A job that fails can be run again.
    """

    def __init__(self, address: Address) -> None:
        self.address = address
        if not _BOLT_URI.fullmatch(address.uri):  # It is not repeated: it may hold a password.
            raise DatabaseError(
                "NEO4J_URI must look like bolt://localhost:7687 or neo4j+s://HOST. "
                "The user and password go in NEO4J_USERNAME and NEO4J_PASSWORD."
            )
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
        return list(self.rows(query, parameters))

    def write(self, query: str, **parameters: Any) -> list[Row]:
        """Run one statement that commits by itself."""
        return list(self.rows(query, parameters, neo4j.WRITE_ACCESS))

    def rows(self, query: str, parameters: Row, access: str = neo4j.READ_ACCESS) -> Iterator[Row]:
        """Rows as they arrive, for results too large to hold."""
        for again in (access == neo4j.READ_ACCESS, False):
            try:
                with self.session(access, fetch_size=-1) as session:
                    result = session.run(neo4j.Query(query, {"framebridge": access}), parameters)
                    keys = result.keys()
                    for record in result:
                        again = False  # The caller has some rows already.
                        yield dict(zip(keys, record, strict=True))
                return
            except LostError:
                if not again:
                    raise

    def is_running(self, kind: str) -> bool:
        """Whether any framebridge has a transaction of this kind open: READ, WRITE or LOCK."""
        query = "SHOW TRANSACTIONS YIELD metaData WHERE metaData.framebridge = $kind RETURN 1"
        with self.session() as session:  # on a cluster, the member that writes
            return bool(session.run(query, kind=kind).values())

    @contextmanager
    def session(
        self, access: str = neo4j.WRITE_ACCESS, fetch_size: int = 1000
    ) -> Iterator[neo4j.Session]:
        try:
            with self._driver.session(
                database=self.address.database,
                default_access_mode=access,
                fetch_size=fetch_size,
                bookmark_manager=self._bookmarks,
            ) as session:
                yield session
        except exceptions.AuthError as error:
            raise DatabaseError(
                f"Neo4j at {self.address.uri} refused the password of '{self.address.username}'. "
                "For a server of your own, check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
            raise LostError(
                f"Neo4j at {self.address.uri} does not answer ({_root_cause(error)}). "
                "Check `framebridge db status`, then try again."
            ) from error
        except exceptions.Neo4jError as error:
            if error.code == "Neo.TransientError.Transaction.DeadlockDetected":
                raise DeadlockError(f"Neo4j says: {error.message}") from error
            broken = isinstance(error, exceptions.DatabaseError | exceptions.DatabaseUnavailable)
            if broken and (cause := self._why_halted()):
                raise HaltedError(
                    f"Neo4j has halted: {cause}. Put that right and try again. framebridge "
                    "restarts its own server; an outside one is yours to restart."
                ) from error
            raise DatabaseError(f"Neo4j says: {error.message}") from error
        except exceptions.DriverError as error:
            raise DatabaseError(f"Neo4j's driver says: {error}") from error
        except UnicodeEncodeError as error:  # how Python keeps an argument's undecodable bytes
            raise FramebridgeError(f"{error.object[:80]!a} is not UTF-8 text.") from error

    def _why_halted(self) -> str:
        """The errors of a halted database leave the cause out, and its status has it."""
        query = """SHOW DATABASES YIELD name, home, statusMessage
            WHERE name = $name OR ($name IS NULL AND home) RETURN statusMessage"""
        with (
            suppress(exceptions.Neo4jError, exceptions.DriverError),
            self._driver.session(database="system") as session,
        ):
            return " ".join(session.run(query, name=self.address.database).value()).strip(". ")
        return ""


def _root_cause(error: BaseException) -> str:
    """One line, such as that of a refused connection or certificate."""
    while error.__cause__:
        error = error.__cause__
    return str(error).partition("\n")[0]
