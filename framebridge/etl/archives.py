"""Take files out of archives, never outside the folder given and never past the limits."""

import hashlib
import lzma
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import IO, Any, NamedTuple

from framebridge.errors import InputError

MAX_BYTES = 4 * 2**30  # FrameNet 1.7 unpacks to 0.85 GB
MAX_FILES = 200_000

# RuntimeError is how zipfile refuses an encrypted member or an unknown compression.
DAMAGED = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    RuntimeError,
    ValueError,
    OSError,
)


class Wanted(NamedTuple):
    """The members below `inside` that match a pattern go into `folder`."""

    inside: str
    include: list[str]
    folder: Path


class _Member(NamedTuple):
    name: str
    open: Callable[[], Any]


def unpack(
    archive: Path, wanted: list[Wanted], advance: Callable[[int], None] = lambda amount: None
) -> None:
    """Unpack in one pass, which is all that a compressed tar allows. Links are left out.

    `advance` is told how many bytes of the archive have been read.
    """
    with archive.open("rb") as stream:
        done = 0
        try:
            for member in _members(archive, stream):
                for target in _targets(archive, member.name, wanted):
                    target.parent.mkdir(parents=True, exist_ok=True)
                    with member.open() as source, target.open("wb") as sink:
                        shutil.copyfileobj(source, sink)
                if stream.tell() > done:
                    advance(stream.tell() - done)
                    done = stream.tell()
        except DAMAGED as error:
            raise InputError(archive, f"cannot be unpacked: {error}") from error


@contextmanager
def opened(path: Path, scratch: Path) -> Iterator[Path]:
    """A user's file or folder. A zip is unpacked below `scratch`, since /tmp may be memory."""
    if not path.exists():
        raise InputError(path, "there is no such file or folder")
    if path.is_file() and path.suffix.lower() in (".gz", ".tgz", ".xz", ".bz2", ".tar", ".7z"):
        raise InputError(path, "is a kind of archive that is not read; unpack it first")
    if path.is_dir() or path.suffix.lower() != ".zip":
        yield path
        return
    scratch.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="unzipped-", dir=scratch) as folder:
        unpack(path, [Wanted("", ["*"], Path(folder))])
        try:
            yield Path(folder)
        except InputError as error:
            error.args = (str(error).replace(folder, str(path)),)
            raise


def check_size(archive: Path, members: list[zipfile.ZipInfo], limit: int = MAX_BYTES) -> None:
    """zipfile reads no more of a member than its stated size, so this bounds what is unpacked."""
    if len(members) > MAX_FILES:
        raise InputError(archive, f"holds more than {MAX_FILES:,} files")
    if sum(member.file_size for member in members) > limit:
        raise InputError(archive, f"unpacks to more than {limit // 2**20:,} MB")


def digest(folder: Path, include: list[str]) -> str:
    """SHA-256 of the paths and contents of the matching files, however they were packed."""
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    total = hashlib.sha256()
    for name in sorted(name for name in names if _matches(name, include)):
        total.update(
            f"{hashlib.sha256((folder / name).read_bytes()).hexdigest()} {name}\n".encode()
        )
    return total.hexdigest()


def _members(archive: Path, stream: IO[bytes]) -> Iterator[_Member]:
    if archive.suffix.lower() == ".zip":
        with zipfile.ZipFile(stream) as bundle:
            check_size(archive, bundle.infolist())
            for info in bundle.infolist():
                if not info.is_dir():
                    yield _Member(info.filename, partial(bundle.open, info))
    else:  # Only packages come as tars, and their checksums have been verified.
        with tarfile.open(fileobj=stream) as tar:
            for item in tar:
                if item.isfile():
                    yield _Member(item.name, partial(tar.extractfile, item))


def _targets(archive: Path, name: str, wanted: list[Wanted]) -> Iterator[Path]:
    name = name.replace("\\", "/")
    for inside, include, folder in wanted:
        relative = name.removeprefix(f"{inside}/") if inside else name
        if (inside and relative == name) or not _matches(relative, include):
            continue
        if PureWindowsPath(relative).anchor or ".." in PurePosixPath(relative).parts:
            raise InputError(archive, f"'{name}' would be written outside the archive's folder")
        yield folder / relative


def _matches(name: str, patterns: list[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)
