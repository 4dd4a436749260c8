"""Commands for the graph, its server and the workspace."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from framebridge.cli.terminal import AsJson, open_workspace, print_json, print_table
from framebridge.errors import FramebridgeError

if TYPE_CHECKING:
    from framebridge.jobs.workspace import Workspace

app = typer.Typer()
db = typer.Typer(help="Start, stop or inspect the embedded Neo4j server.", no_args_is_help=True)
app.add_typer(db, name="db")


@app.command()
def cypher(
    query: Annotated[str, typer.Argument(metavar="QUERY")],
    as_json: AsJson = False,
    timeout: Annotated[float, typer.Option(min=1, help="Seconds the query may take.")] = 120,
) -> None:
    """Run a read-only Cypher query."""
    from framebridge.jobs import queries

    with open_workspace() as workspace:
        rows = queries.cypher(workspace, query, seconds=timeout)
    if as_json:
        print_json(rows)
    elif rows:
        print_table(list(rows[0]), (list(row.values()) for row in rows))
    else:
        workspace.progress.say("No rows.")


@app.command()
def backup(file: Annotated[Path, typer.Argument(metavar="FILE.zip")]) -> None:
    """Save the graph, verdicts, wordnets and word vectors in one file."""
    from framebridge.jobs import backup

    with open_workspace() as workspace:
        backup.backup(workspace, file)
    print(f"Wrote {file}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE.zip")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Discard the resources and alignments that are here.")
    ] = False,
) -> None:
    """Fill the workspace from a backup. Verdicts that are here stay."""
    from framebridge.jobs import backup

    with open_workspace() as workspace:
        backup.restore(workspace, file, replace=replace)
    print(f"Restored {file}.")


@app.command()
def doctor(as_json: AsJson = False) -> None:
    """Say what is missing or wrong. Nothing is started, downloaded or changed."""
    from framebridge.jobs import doctor

    checks = doctor.doctor(open_workspace())
    if as_json:
        print_json([check._asdict() for check in checks])
    else:
        print_table(doctor.Check._fields, checks)
    if any(check.state == "fault" for check in checks):
        raise typer.Exit(1)


@db.command()
def start() -> None:
    """Start the server, fetching it first if need be."""
    with open_workspace() as workspace:
        workspace.graph.read("RETURN 1")
        _print_connection(workspace)


@db.command()
def stop() -> None:
    """Stop the server. Its data stays."""
    workspace = open_workspace()
    if workspace.settings.outside_server:
        raise FramebridgeError("NEO4J_URI names an outside server, which framebridge never stops.")
    print("Neo4j is stopped." if workspace.server.stop() else "Neo4j was not running.")


@db.command()
def status() -> None:
    """Say whether the server runs, and how to connect another client."""
    workspace = open_workspace()
    if outside := workspace.settings.outside_server:
        from framebridge.graph.connection import Graph

        with closing(Graph(outside)) as graph:
            graph.read("RETURN 1")
    _print_connection(workspace)


def _print_connection(workspace: "Workspace") -> None:
    outside = workspace.settings.outside_server
    address = outside or workspace.server.address()
    if not address:
        print("Neo4j is not running. Start it with `framebridge db start`.")
        return
    password = "NEO4J_PASSWORD" if outside else workspace.server.password_file
    print(
        f"Neo4j is running{' outside framebridge' if outside else ''}.\n"
        f"  Address:   {address.uri}\n"
        f"  User:      {address.username}\n"
        f"  Password:  in {password}\n"
        f"  Workspace: {workspace.settings.home}\n"
        "Give these to any Bolt client, for example:\n"
        f"  cypher-shell -a {address.uri} -u {address.username}"
    )
