"""A workspace as one zip file: its graph, verdicts, wordnets and word vectors."""

import shutil
import tempfile
import zlib
from io import TextIOWrapper
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from framebridge.errors import FramebridgeError, InputError
from framebridge.etl.saving import replacing
from framebridge.etl.sssom import read_verdicts, verdicts_text
from framebridge.graph import lexicons, snapshot
from framebridge.graph.writer import writing
from framebridge.jobs import verdicts
from framebridge.jobs.workspace import Workspace

_GRAPH, _VERDICTS = "graph.jsonl", "verdicts.sssom.tsv"
_FOLDERS = ("wordnets", "vectors")
_DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, StopIteration, TypeError, ValueError)


def backup(workspace: Workspace, path: Path | str) -> None:
    """Write the file whole or not at all. The server keeps running, and no password is kept."""
    path, home, progress = Path(path).expanduser(), workspace.settings.home, workspace.progress
    if path.suffix.lower() != ".zip":
        raise InputError(path, "a backup's name must end in .zip")
    with (
        replacing(path) as file,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive,
        writing(workspace.graph, progress) as writer,
        progress.task("Writing the backup"),
    ):
        archive.writestr(_VERDICTS, verdicts_text(verdicts.verdicts(workspace)))
        for folder in _FOLDERS:
            for own in filter(Path.is_file, sorted((home / folder).rglob("*"))):
                archive.write(own, own.relative_to(home))
        with TextIOWrapper(archive.open(_GRAPH, "w", force_zip64=True), "utf-8") as member:
            member.writelines(f"{line}\n" for line in snapshot.dump(writer))


def restore(workspace: Workspace, path: Path | str, *, replace: bool = False) -> None:
    """Fill a workspace from a backup. One that has resources needs `replace`.

    The workspace keeps its own verdicts, and gets the backup's on other pairs.
    """
    path = Path(path).expanduser()
    try:
        with ZipFile(path) as archive:
            _restore(workspace, archive, replace)
    except _DAMAGE as error:
        raise InputError(path, f"is damaged, or is not a framebridge backup ({error})") from error
    verdicts.mirror(workspace)


def _restore(workspace: Workspace, archive: ZipFile, replace: bool) -> None:
    if damaged := archive.testzip():
        raise BadZipFile(f"{damaged} has the wrong checksum")
    with tempfile.TemporaryDirectory() as scratch:
        judged = read_verdicts(Path(archive.extract(_VERDICTS, scratch)))
    graph, progress = workspace.graph, workspace.progress
    with writing(graph, progress) as writer, progress.task("Restoring the graph"):
        if not replace and lexicons.list_resources(graph):
            raise FramebridgeError(
                "This workspace has resources. Give --replace to put the backup's in their "
                "place, or restore into another FRAMEBRIDGE_HOME."
            )
        with archive.open(_GRAPH) as lines:
            snapshot.replace_graph(writer, lines)
    verdicts.adopt(workspace, judged)
    for member in archive.infolist():
        folder, *parts = PurePosixPath(member.filename.replace("\\", "/")).parts
        own = workspace.settings.home.joinpath(folder, *parts)
        inside = own.resolve().is_relative_to((workspace.settings.home / folder).resolve())
        if folder in _FOLDERS and inside and not member.is_dir():
            own.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(member) as source, replacing(own) as target:
                shutil.copyfileobj(source, target)
