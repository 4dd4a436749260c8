"""Where things are kept and fetched from, as the environment says."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import platformdirs

from framebridge.errors import FramebridgeError

SOURCES = ("folder", "publisher", "packages")
DEFAULT_ENCODER = "sentence-transformers/LaBSE"
DEFAULT_ENGLISH_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


@dataclass(frozen=True)
class Address:
    """How to reach a Neo4j database."""

    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None = None


@dataclass(frozen=True)
class Settings:
    """One field for each environment variable in docs/settings.md."""

    home: Path
    cache: Path
    data: Path | None = None
    sources: tuple[str, ...] = SOURCES
    encoder: str = DEFAULT_ENCODER
    english_encoder: str = DEFAULT_ENGLISH_ENCODER
    context_encoder: str = DEFAULT_ENCODER
    maven_mirror: str | None = None
    outside_server: Address | None = None
    password: str | None = field(default=None, repr=False)

    @classmethod
    def from_environment(cls) -> Self:
        encoder = os.getenv("FRAMEBRIDGE_ENCODER") or DEFAULT_ENCODER
        return cls(
            home=_folder("FRAMEBRIDGE_HOME") or platformdirs.user_data_path("framebridge", False),
            cache=_folder("FRAMEBRIDGE_CACHE") or platformdirs.user_cache_path("framebridge"),
            data=_folder("FRAMEBRIDGE_DATA"),
            sources=_sources(),
            encoder=encoder,
            english_encoder=os.getenv("FRAMEBRIDGE_ENGLISH_ENCODER") or DEFAULT_ENGLISH_ENCODER,
            context_encoder=os.getenv("FRAMEBRIDGE_CONTEXT_ENCODER") or encoder,
            maven_mirror=os.getenv("FRAMEBRIDGE_MAVEN_MIRROR") or None,
            outside_server=_outside_server(),
            password=os.getenv("FRAMEBRIDGE_PASSWORD") or None,
        )


def _folder(variable: str) -> Path | None:
    value = os.getenv(variable)
    return Path(value).expanduser().resolve() if value else None


def _sources() -> tuple[str, ...]:
    names = tuple(os.getenv("FRAMEBRIDGE_SOURCES", "").lower().replace(",", " ").split())
    for name in names:
        if name not in SOURCES:
            raise FramebridgeError(
                f"FRAMEBRIDGE_SOURCES names '{name}'. Choose from {', '.join(SOURCES)}."
            )
    return names or SOURCES


def _outside_server() -> Address | None:
    uri = os.getenv("NEO4J_URI")
    if not uri:
        return None
    return Address(
        uri,
        os.getenv("NEO4J_USERNAME") or "neo4j",
        os.getenv("NEO4J_PASSWORD", ""),
        os.getenv("NEO4J_DATABASE") or None,
    )
