"""The miniature resources, read without a database."""

from functools import cache
from pathlib import Path

from framebridge.alignment.encoder import Encoder
from framebridge.alignment.pair import Pair
from framebridge.etl.lexicons import read_named
from framebridge.progress import SILENT
from tests.conftest import settings_in

SETTINGS = settings_in(Path("no workspace"))
MODELS = [Encoder(name, SETTINGS.cache) for name in (SETTINGS.encoder, SETTINGS.english_encoder)]


@cache
def lexicon(name):
    return read_named(name, SETTINGS, SILENT)


def pair(source, target="framenet", **options):
    sides = (lexicon(side) if isinstance(side, str) else side for side in (source, target))
    return Pair(*sides, *MODELS, **options)
