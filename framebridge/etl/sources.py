"""Find a set of files: in the user's folder, at its publisher, or in a package."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from filelock import FileLock

from framebridge.errors import InputError, UnavailableError
from framebridge.etl import archives, catalogue
from framebridge.etl.catalogue import FileSet, Package
from framebridge.etl.download import download
from framebridge.progress import Progress
from framebridge.settings import Settings

FILE_URL = "https://raw.githubusercontent.com/{repository}/{commit}/{path}"
ARCHIVE_URL = "https://github.com/{repository}/archive/{commit}.zip"

Fetch = Callable[[FileSet, Path, Progress], list[FileSet]]
"""Puts a file set, and any that come with it, in folders of their names. Returns those sets."""


def locate(name: str, settings: Settings, progress: Progress) -> Path:
    """The folder of a file set, from the first of `settings.sources` that can supply it."""
    files = catalogue.file_sets()[name]
    reasons = []
    for source in settings.sources:
        try:
            if source == "folder" and settings.data:
                return _in_folder(name, settings.data)
            if source == "publisher" and files.publisher:
                return _cached(files, _from_publisher, settings, progress)
            if source == "packages" and files.package:
                return _cached(files, _from_package, settings, progress)
        except (UnavailableError, InputError) as error:
            reasons.append(" ".join(str(error).split()).rstrip("."))
    raise UnavailableError(_advice(files, reasons, settings))


def _advice(files: FileSet, reasons: list[str], settings: Settings) -> str:
    offered = {"publisher": files.publisher, "packages": files.package}
    barred = [name for name, origin in offered.items() if origin and name not in settings.sources]
    if "folder" not in settings.sources:
        barred.insert(0, "folder")
    if barred:
        reasons = [*reasons, f"FRAMEBRIDGE_SOURCES leaves out {' and '.join(barred)}"]
    origin = f" from {files.publisher.repository} on GitHub" if files.publisher else ""
    return (
        f"{files.name} is not available ({'; '.join(reasons)}). Put its files{origin} in a "
        f"folder '{files.name}' inside the folder that FRAMEBRIDGE_DATA names."
    )


def _in_folder(name: str, data: Path) -> Path:
    if not any((data / name).glob("*")):
        raise UnavailableError(f"not in {data}")
    return data / name


def _cached(files: FileSet, fetch: Fetch, settings: Settings, progress: Progress) -> Path:
    """A folder gets its name in the cache by one rename, once it is whole and verified."""
    cache = settings.cache / "resources"

    def place(file_set: FileSet) -> Path:
        return cache / f"{file_set.name}-{file_set.digest[:12]}"

    if place(files).is_dir():
        return place(files)
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "lock"):
        if place(files).is_dir():
            return place(files)
        staging = cache / "staging"
        shutil.rmtree(staging, ignore_errors=True)  # left by a process that was killed
        staging.mkdir()
        try:
            for fetched in fetch(files, staging, progress):
                if not place(fetched).exists():
                    (staging / fetched.name).rename(place(fetched))
        finally:
            shutil.rmtree(staging, ignore_errors=True)
    return place(files)


def _from_publisher(files: FileSet, staging: Path, progress: Progress) -> list[FileSet]:
    publisher, folder = files.publisher, staging / files.name
    assert publisher
    address = {"repository": publisher.repository, "commit": publisher.commit}
    folder.mkdir()
    with progress.task(f"Downloading {files.name}") as advance:
        for path in publisher.paths:
            url = FILE_URL.format(path=quote(path), **address)
            download(url, folder / PurePosixPath(path).name, None, advance)
        if not publisher.paths:
            if publisher.archive:
                url, top = FILE_URL.format(path=quote(publisher.archive), **address), ""
            else:
                url = ARCHIVE_URL.format(**address)
                top = f"{publisher.repository.split('/')[1]}-{publisher.commit}"
            inside = PurePosixPath(top, publisher.inside).as_posix()
            archive = download(url, staging / "archive.zip", None, advance)
            archives.unpack(archive, [archives.Wanted(inside, files.include, folder)])
    # GitHub does not promise the same bytes for an archive twice, so the contents are checked.
    if archives.digest(folder, files.include) != files.digest:
        raise UnavailableError("the publisher's files do not match the catalogue's checksum")
    return [files]


def _from_package(files: FileSet, staging: Path, progress: Progress) -> list[FileSet]:
    package = files.package
    assert package
    together = [other for other in catalogue.file_sets().values() if other.package == package]
    with progress.task(f"Downloading {package.name}", package.size) as advance:
        # Outside the staging folder, so that an interrupted unpacking keeps the download.
        archive = staging.parent / PurePosixPath(package.filename).name
        download(_package_url(package), archive, package.sha256, advance)
    wanted = [archives.Wanted(each.inside, each.include, staging / each.name) for each in together]
    with progress.task(f"Unpacking {package.name}", package.size) as advance:
        archives.unpack(archive, wanted, advance)
    archive.unlink()
    return together


def _package_url(package: Package) -> str:
    if package.registry != "pypi":
        from rattler import Channel

        return f"{Channel(package.registry).base_url}{package.filename}"

    import httpx
    from unearth import PackageFinder

    finder = PackageFinder(index_urls=os.getenv("PIP_INDEX_URL", "").split())
    try:
        for match in finder.find_matches(f"{package.name}=={package.version}", allow_yanked=True):
            if match.link.filename == package.filename:
                return match.link.url_without_fragment
    except httpx.HTTPError as error:
        raise UnavailableError(f"the package index cannot be reached: {error}") from error
    raise UnavailableError(f"the package index does not offer {package.filename}")
