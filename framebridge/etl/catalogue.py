"""What can be loaded by name, and where its files come from. The data is in catalogue.toml."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from typing import Any

from framebridge.model import Resource


@dataclass(frozen=True)
class Entry:
    resource: Resource
    title: str
    files: str  # the name of its FileSet
    format: str
    default: bool = False  # loaded by `up`
    sentences_later: bool = False  # `up` loads its annotated sentences after the alignments
    fallback: str = ""  # the entry to load when this one cannot be had
    align_with: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Publisher:
    """A GitHub repository at one commit: single files of it, or a folder of an archive."""

    repository: str
    commit: str
    paths: list[str] = field(default_factory=list)
    archive: str = ""  # a zip in the repository; without one, the repository's own archive
    inside: str = ""


@dataclass(frozen=True)
class Package:
    registry: str  # "conda-forge" or "pypi"
    name: str
    version: str
    filename: str
    size: int
    sha256: str


@dataclass(frozen=True)
class FileSet:
    """A folder of data. It has this name in FRAMEBRIDGE_DATA."""

    name: str
    include: list[str]  # patterns of the paths that belong to it
    digest: str  # of those files, as archives.digest computes it
    publisher: Publisher | None = None
    package: Package | None = None
    inside: str = ""  # where the folder is in the package


@cache
def _catalogue() -> dict[str, Any]:
    return tomllib.loads(resources.files(__package__).joinpath("catalogue.toml").read_text("utf-8"))


def entries() -> dict[str, Entry]:
    """
    >>> entries()["framenet-ko"].resource.language
    'ko'
    """
    return {
        name: Entry(**{**table, "resource": Resource(name, **table["resource"])})
        for name, table in _catalogue()["entries"].items()
    }


def file_sets() -> dict[str, FileSet]:
    packages = {name: Package(name=name, **t) for name, t in _catalogue()["packages"].items()}
    found = {}
    for name, table in _catalogue()["files"].items():
        publisher = Publisher(**table["publisher"]) if "publisher" in table else None
        origins = {"publisher": publisher, "package": packages.get(table.get("package"))}
        found[name] = FileSet(name, **{**table, **origins})
    return found
