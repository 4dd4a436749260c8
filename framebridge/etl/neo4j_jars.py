"""Fetch the Neo4j Community server (GPL 3), which framebridge runs and does not ship."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path, PurePosixPath

from framebridge.errors import UnavailableError
from framebridge.etl.download import download
from framebridge.progress import Progress
from framebridge.settings import Settings


def server_jars(settings: Settings, progress: Progress) -> Path:
    """The folder of the jars listed in neo4j-jars.txt, each fetched unless it is there."""
    listing = files(__package__).joinpath("neo4j-jars.txt").read_text("utf-8")
    # A folder for each list, so that its jars are never on a class path with another list's.
    folder = settings.cache / "neo4j" / hashlib.sha256(listing.encode()).hexdigest()[:12]
    pins = {
        folder / PurePosixPath(coordinates).name: (coordinates, sha256)
        for coordinates, sha256 in map(str.split, listing.splitlines())
    }
    if missing := [jar for jar in pins if not jar.exists()]:
        from jgo import MAVEN_CENTRAL_URL

        repository = (settings.maven_mirror or MAVEN_CENTRAL_URL).rstrip("/")

        def fetch(jar: Path) -> None:
            coordinates, sha256 = pins[jar]
            download(f"{repository}/{coordinates}", jar, sha256)

        folder.mkdir(parents=True, exist_ok=True)
        try:
            with (
                progress.task("Downloading Neo4j", len(missing)) as advance,
                ThreadPoolExecutor(8) as pool,
            ):
                for _ in pool.map(fetch, missing):
                    advance(1)
        except UnavailableError as error:
            raise UnavailableError(
                f"Neo4j cannot be downloaded: {error}. Set FRAMEBRIDGE_MAVEN_MIRROR to a mirror "
                "of Maven Central, or NEO4J_URI to a server of your own."
            ) from error
    return folder
