"""Damage the sample of each format at random, and read it.

Run `python -m scripts.fuzz [SECONDS] [FIRST_SEED]`. A reader must give a sound lexicon or a
FramebridgeError, within the memory cap and two seconds. Anything else is printed with its seed.
"""

import io
import random
import re
import shutil
import sys
import time
import traceback
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import count, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

from framebridge.errors import FramebridgeError
from framebridge.etl.gold import read_gold
from framebridge.etl.wordnets import add_wordnet
from framebridge.model import Lexicon
from tests.etl import samples

MEMORY_CAP = 2 * 2**30
SLOW = 2  # seconds

_PIECES = [
    *(bytes([byte]) for byte in b"\0\t\n\r\"',;|<>&#%:[]{}()-._ \xff"),
    *(text.encode() for text in ("-1", "0", "9" * 30, "9" * 5000, "²", "\u0301", "\ufeff", "İ")),
    *(b"null", b"[]", b"{}", b"1e999", b'"\\ud800"', b"&#0;", b"NULL", b"../", b"a" * 20_000),
]
_TOKEN = re.compile(rb'"[^"\n]*"|\w+')

Reader = Callable[[Path], object]


def damaged(data: bytes, chance: random.Random) -> bytes:
    """Most changes are to whole tokens and lines, so that the syntax often survives."""
    for _ in range(chance.randint(1, 3)):
        tokens = list(_TOKEN.finditer(data))
        lines = data.splitlines(keepends=True)
        at, kind = chance.randrange(len(data) + 1), chance.randrange(8)
        if kind < 4 and tokens:
            old = chance.choice(tokens)
            new = chance.choice([b"", chance.choice(_PIECES), chance.choice(tokens)[0].strip(b'"')])
            new = b'"%s"' % new if old[0].startswith(b'"') and kind else new
            data = data[: old.start()] + new + data[old.end() :]
        elif kind < 6 and lines:
            lines[chance.randrange(len(lines))] = chance.choice(lines) * chance.randrange(3)
            data = b"".join(lines)
        elif kind == 6:
            data = data[:at] + chance.choice(_PIECES) + data[at + chance.randrange(2) :]
        else:
            data = data[:at]
    return data


def damaged_zip(data: bytes, chance: random.Random) -> bytes:
    """One byte of the archive, or else the content of a member."""
    if chance.random() < 0.4:
        at = chance.randrange(len(data))
        return data[:at] + chance.randbytes(1) + data[at + 1 :]
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(result, "w") as new:
        victim = chance.choice(old.namelist())
        for name in old.namelist():
            new.writestr(
                name, damaged(old.read(name), chance) if name == victim else old.read(name)
            )
    return result.getvalue()


def check(lexicon: Lexicon) -> None:
    """What the graph's writer relies on."""
    frames = {frame.name: [role.name for role in frame.roles] for frame in lexicon.frames}
    assert len(frames) == len(lexicon.frames) and all(frames)
    assert all(all(roles) and len(set(roles)) == len(roles) for roles in frames.values())
    for unit in (unit for frame in lexicon.frames for unit in frame.units):
        assert unit.lemma and all(sense.synset in lexicon.synsets for sense in unit.senses)
    for relation in lexicon.relations:
        child, parent = frames[relation.child], frames[relation.parent]
        assert all(mine in child and theirs in parent for mine, theirs in relation.roles)
    for sentence in lexicon.sentences:
        for each in sentence.annotations:
            spans = [*each.target, *(span for label in each.labels for span in label.spans)]
            assert each.frame in frames
            assert all(0 <= start < end <= len(sentence.text) for start, end in spans)


def _targets(folder: Path) -> list[tuple[Path, Reader]]:
    """A copy of each sample, with its reader."""
    settings = samples.settings_in(folder)

    def read(path: Path, language: str = "sv", format: str | None = None) -> None:
        check(samples.read(path, settings, language, format))

    def copy(path: Path) -> Path:
        return Path((shutil.copytree if path.is_dir() else shutil.copy)(path, folder / path.name))

    book = openpyxl.Workbook()
    for line in samples.TABLE.read_text("utf-8").splitlines():
        book.active.append(line.split("\t"))
    book.save(folder / "book.xlsx")
    archive = shutil.make_archive(str(folder / "salsa"), "zip", samples.FORMATS / "salsa")
    wordnet = partial(add_wordnet, language="fi", settings=settings)
    return [
        *(
            (copy(path), partial(read, language=language, format=format))
            for path, (format, language, _) in samples.SAMPLES.items()
        ),
        *((copy(path), wordnet) for path in sorted(samples.FORMATS.glob("wordnets/*"))),
        (copy(samples.GOLD), read_gold),
        (copy(samples.TABLE), read),
        (folder / "book.xlsx", read),
        (Path(archive), read),
    ]


def run(folder: Path, seeds: Iterable[int]) -> Counter[str]:
    """How often each outcome came: "read", "refused", or a description of a fault."""
    targets, outcomes = _targets(folder), Counter[str]()
    for seed in seeds:
        chance = random.Random(seed)
        path, reader = targets[seed % len(targets)]
        file = chance.choice(sorted(path.rglob("*.*"))) if path.is_dir() else path
        original = file.read_bytes()
        file.write_bytes((damaged_zip if zipfile.is_zipfile(file) else damaged)(original, chance))
        start = time.process_time()
        outcome = _outcome(reader, path)
        if outcome not in ("read", "refused", *outcomes) or time.process_time() - start > SLOW:
            print(f"seed {seed}, {file.name}, {time.process_time() - start:.1f} s: {outcome}")
        outcomes[outcome] += 1
        file.write_bytes(original)
    return outcomes


def _outcome(reader: Reader, path: Path) -> str:
    try:
        reader(path)
    except FramebridgeError:
        return "refused"
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # A panic in a Rust library is not an Exception.
        place = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
    return "read"


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    seconds, first = [*map(int, sys.argv[1:]), *(180, 0)[len(sys.argv) - 1 :]]
    end = time.monotonic() + seconds
    with TemporaryDirectory() as scratch:
        found = run(Path(scratch), takewhile(lambda _: time.monotonic() < end, count(first)))
    print(dict(found))
    sys.exit(bool(found.keys() - {"read", "refused"}))
