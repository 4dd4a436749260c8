"""The inputs that commands are timed on, and a workspace that holds them.

small     the test fixtures
real      the published Danish FrameNet and FrameNet, the TED talk and The Little Prince
tenfold   ten copies of each; a copy's frames have other names and shuffled words
largest   20,000 synsets of WordNet as frames, in Finnish and in English, with FrameNet's roles
"""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from benchmarks.measure import scratch_workspace
from framebridge.etl.lexicons import read_named
from framebridge.etl.saving import save_text, tab_separated
from framebridge.etl.wordnets.shelf import Shelf
from framebridge.jobs.workspace import Workspace
from framebridge.model import Frame, LexicalUnit
from framebridge.settings import Settings

TESTS = Path(__file__).parent.parent / "tests"
LARGEST = 20_000


@contextmanager
def workspace_for(size: str) -> Iterator[Workspace]:
    """It is empty, and its server runs."""
    settings = Settings.from_environment()
    if size == "small":
        settings = replace(settings, data=TESTS / "fixtures" / "data")
    with scratch_workspace(settings) as workspace:
        workspace.graph.read("RETURN 1")
        yield workspace


def tenfold(workspace: Workspace, name: str) -> Path:
    frames = read_named(name, workspace.settings, workspace.progress).frames
    chance = random.Random(0)
    copies = [
        replace(frame, name=f"{frame.name}_{copy}", units=chance.choice(frames).units)
        for copy in range(1, 10)
        for frame in frames
    ]
    return table(frames + copies, workspace.settings.home / f"{name}.tsv")


def largest(workspace: Workspace) -> None:
    """Write fi.tsv, en.tsv, and gold.tsv for 3,000 of their frames."""
    settings, chance = workspace.settings, random.Random(1)
    shelf = Shelf(settings, workspace.progress)
    framenet = read_named("framenet", settings, workspace.progress)
    english, finnish = shelf.english, shelf.vocabulary("fi")
    ids = filter(None, (shelf.resolve(f"i{number}") for number in range(1, 117_660)))
    synsets = map(english.synset, chance.sample(list(filter(finnish.lemmas, ids)), LARGEST))
    lemmas = {"fi": finnish.lemmas, "en": lambda id: english.synset(id).lemmas["en"]}
    frames = {"fi": [], "en": []}
    for number, synset in enumerate(synsets):
        kin = [synset.id, *synset.relatives[:3], *synset.hypernyms[:1]]
        roles = chance.choice(framenet.frames).roles
        for code, words in lemmas.items():
            units = [LexicalUnit(word, id[-1]) for id in kin for word in words(id)[:3]]
            definition = synset.gloss if code == "en" else ", ".join(words(synset.id))
            name = f"{code}{number} {units[0].lemma}"
            frames[code].append(Frame(name, definition, roles=roles, units=units))
    pairs = [(a.name, b.name) for a, b in zip(*frames.values(), strict=True)]
    save_text(settings.home / "gold.tsv", tab_separated(pairs[:3000]))
    for code, own in frames.items():
        table(own, settings.home / f"{code}.tsv")


def table(frames: list[Frame], path: Path) -> Path:
    rows = [("frame", "lemma", "pos", "role", "core", "definition")]
    for frame in frames:
        rows.append((frame.name, "", "", "", "", frame.definition))
        rows += [(frame.name, u.lemma, u.pos, "", "", u.definition) for u in frame.units]
        rows += [(frame.name, "", "", r.name, r.core, r.definition) for r in frame.roles]
    save_text(path, tab_separated(rows))
    return path
