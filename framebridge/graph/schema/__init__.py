"""The store's format version, constraints and indexes.

Every node that framebridge makes has the label Framebridge besides its own, and every change
matches on it, so a server can hold other people's Frames and Resources too.
"""

import re
from importlib.resources import files

from framebridge.errors import DatabaseError
from framebridge.graph.connection import Graph

FORMAT_VERSION = 1
_OLDEST_SERVER = (5, 26)


def server_version(graph: Graph) -> str:
    query = (
        "CALL dbms.components() YIELD name, versions WHERE name = 'Neo4j Kernel' RETURN versions"
    )
    return str(graph.read(query)[0]["versions"][0])


def ensure_schema(graph: Graph) -> None:
    """Set up an empty store. Refuse one of an unknown format before anything is written."""
    if has_schema(graph):
        return
    if tuple(map(int, re.findall(r"\d+", server := server_version(graph)))) < _OLDEST_SERVER:
        raise DatabaseError(f"framebridge needs Neo4j 5.26 or later, and this is {server}.")
    # The version goes last: it says that all before it is in place.
    for name in ("indexes.cypher", "version.cypher"):
        script = files(__package__).joinpath(name).read_text("utf-8")
        for statement in script.split(";")[:-1]:
            graph.write(statement, format=FORMAT_VERSION)


def has_schema(graph: Graph) -> bool:
    stores = graph.read("MATCH (store:FramebridgeStore) RETURN store.format AS format")
    for store in stores:
        check_format(store["format"], "database")
    return bool(stores)


def check_format(found: object, what: str) -> None:
    if found != FORMAT_VERSION:
        raise DatabaseError(
            f"This {what} has format version {found}, and this framebridge reads version "
            f"{FORMAT_VERSION}. Nothing was changed. Upgrade framebridge, or use another {what}."
        )
