"""The public alignments that the shipped networks learn from, and results are measured on."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from framebridge.alignment.encoder import Encoder
from framebridge.alignment.gold import Gold, equal_frames, make_gold
from framebridge.cli.terminal import TerminalProgress
from framebridge.errors import FramebridgeError
from framebridge.etl.gold import read_gold
from framebridge.etl.lexicons import read_named, read_path
from framebridge.model import Lexicon
from framebridge.settings import Settings

SETTINGS, PROGRESS = Settings.from_environment(), TerminalProgress()
ENCODER = Encoder(SETTINGS.encoder, SETTINGS.cache, PROGRESS)
ENGLISH = Encoder(SETTINGS.english_encoder, SETTINGS.cache, PROGRESS)
BRASIL = "framenet-pt"  # a table in FRAMEBRIDGE_DATA, not a release in the catalogue


def brasil_folder() -> Path:
    if not SETTINGS.data:
        raise FramebridgeError(f"Set FRAMEBRIDGE_DATA to the folder that holds {BRASIL}.")
    return SETTINGS.data / BRASIL


@cache
def lexicon(name: str) -> Lexicon:
    if name != BRASIL:
        return read_named(name, SETTINGS, PROGRESS)
    path = brasil_folder() / "lexicon.tsv"
    return read_path(path, name=name, language="pt", settings=SETTINGS, progress=PROGRESS)


@cache
def gold(source: str, target: str) -> Gold:
    here, there = lexicon(source), lexicon(target)
    if source == BRASIL:
        links = read_gold(brasil_folder() / "gold.tsv")
        return make_gold(here, there, links, "gold.tsv")
    links = [
        replace(link)
        for link in here.links + there.links
        if (link.source_resource, link.target_resource) == (source, target)
    ]
    if links:
        return make_gold(here, there, links, "links")
    return make_gold(here, there, equal_frames(here, there), "name")
