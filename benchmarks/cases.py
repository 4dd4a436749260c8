"""Every command, each with the Python call that does the same."""

import shlex
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

import framebridge as fb
from benchmarks import sizes
from framebridge.corpus import formats
from framebridge.corpus.files import save
from framebridge.jobs import corpus
from framebridge.jobs.corpus import Parallel

PAIR = SOURCE, TARGET = "framenet-da", "framenet"
FRAMES = f"{SOURCE}:Commerce_buy", f"{TARGET}:Commerce_buy"
QUERY = "MATCH (f:Frame) RETURN f.resource, count(*)"
_WORDS = {"small": 2_000, "real": 20_000, "tenfold": 200_000}  # of made-up vectors and wordnets
_GRAPHS = 200  # of The Little Prince


class Case(NamedTuple):
    """Files are named from the workspace's folder. A `line` in brackets is no command."""

    line: str
    call: Callable[[], object] | None = None

    @property
    def arguments(self) -> list[str]:
        return [] if self.line.startswith("(") else shlex.split(self.line)


def filling(w: fb.Workspace, size: str) -> Iterator[Case]:
    """What the others need. The first alignment may have texts to encode."""
    if size == "largest":
        sizes.largest(w)
        yield from (Case(f"load {code}.tsv --name {code} --lang {code}") for code in ("fi", "en"))
        yield Case("align fi en --gold gold.tsv")
        return
    for name, language in ((TARGET, "en"), (SOURCE, "da")):
        if size == "tenfold":
            yield Case(f"load {sizes.tenfold(w, name).name} --name {name} --lang {language}")
        else:
            yield Case(f"load {name}")
    yield Case(f"align {SOURCE} {TARGET}")


def lexicons(w: fb.Workspace, size: str) -> Iterator[Case]:
    pair, danish = " ".join(PAIR), f"{SOURCE}.tsv"
    frames = w.lexicon(SOURCE).frames
    sizes.table(frames[1:], w.settings.home / "changed.tsv")
    sizes.table(frames, w.settings.home / danish)
    yield Case("--help")
    yield Case("db status")
    yield Case("doctor")
    yield Case(f"check {danish} --lang da")
    yield Case("resources", lambda: fb.resources(w))
    yield Case(f"cypher '{QUERY}'", lambda: fb.cypher(w, QUERY))
    yield Case("search købe", lambda: fb.search(w, "købe"))
    yield Case(f"audit {pair}", lambda: fb.audit(w, *PAIR))
    for name in ("a.tsv", "a.sssom.tsv"):
        yield Case(f"export {pair} -o {name}", lambda name=name: fb.export(w, *PAIR, name))
    yield Case(f"explain {' '.join(FRAMES)}", lambda: fb.explain(w, *FRAMES))
    yield Case(f"suggest købe --lang da --in {TARGET}", lambda: fb.suggest(w, "købe", "da", TARGET))
    yield Case(f"align {pair}", lambda: fb.align(w, *PAIR))
    yield Case(f"evaluate {pair}", lambda: fb.evaluate(w, *PAIR))
    yield Case("(runs)", lambda: fb.runs(w))
    yield Case("(frame_matches)", lambda: fb.frame_matches(w, *PAIR, "Commerce_buy"))
    yield Case("(role_matches)", lambda: fb.role_matches(w, *PAIR, "Commerce_buy"))
    yield Case("(record)", lambda: fb.record(w, *FRAMES, "accept"))
    yield Case("(verdicts)", lambda: fb.verdicts(w))
    yield Case("(retract)", lambda: fb.retract(w, *FRAMES))
    yield Case("backup a.zip", lambda: fb.backup(w, "a.zip"))
    yield Case("restore a.zip --replace", lambda: fb.restore(w, "a.zip", replace=True))
    yield Case(
        f"load changed.tsv --name {SOURCE} --lang da",
        lambda: fb.load_path(w, danish, name=SOURCE, language="da"),
    )


def ending(w: fb.Workspace, size: str) -> Iterator[Case]:
    """Last, since they take away what the others need."""
    yield Case(f"remove {SOURCE}")
    yield Case("(load)", lambda: fb.load(w, SOURCE))
    yield Case("(remove)", lambda: fb.remove(w, SOURCE))
    if size == "small":  # The real `up` is timed by its own output.
        yield Case("up --no-serve", lambda: fb.up(w))
    yield Case("db stop")
    yield Case("db start")


def words(w: fb.Workspace, size: str) -> Iterator[Case]:
    vectors = np.random.default_rng(0).normal(size=(_WORDS[size], 100)).round(4).tolist()
    for code in ("en", "sv"):
        save(f"{code}.vec", (f"{code}{n} {' '.join(map(str, v))}\n" for n, v in enumerate(vectors)))
    save("sv-en.txt", (f"sv{n} en{n}\n" for n in range(len(vectors))))
    synsets = list(w.lexicon(TARGET).synsets)
    save("sv.tab", (f"{synsets[n % len(synsets)]}\tlemma\tsv{n}\n" for n in range(len(vectors))))
    yield Case("load sv.tab --lang sv", lambda: fb.add_wordnet(w, "sv.tab", "sv"))
    yield Case("vectors add en.vec --lang en")
    yield Case(
        "vectors add sv.vec --lang sv --dictionary sv-en.txt",
        lambda: fb.add_vectors(w, "sv.vec", "sv", dictionary="sv-en.txt"),
    )
    yield Case("vectors list")
    yield Case("vectors remove sv")


def texts(w: fb.Workspace, size: str) -> Iterator[Case]:
    _write_texts(w, size)
    both, plain = Parallel("en.xml", "pt.xml", "en", "pt"), Parallel("en.xml", "pt.txt", "en", "pt")
    files, same = "en.xml pt.txt", ("pt.xml", "projected.xml")
    yield Case("load propbank verbatlas")
    yield Case(f"corpus sentences {files}", lambda: corpus.align_sentences(w, plain))
    yield Case(f"corpus words {files}", lambda: corpus.align_words(w, plain))
    yield Case(
        "corpus divergences en.xml pt.xml --target-lang pt --name talk",
        lambda: corpus.divergences(w, both, "talk"),
    )
    yield Case(
        f"corpus project {files} --target-lang pt -o {same[1]}",
        lambda: corpus.project(w, plain, same[1]),
    )
    yield Case(f"corpus check {files}", lambda: corpus.check_translations(w, plain))
    yield Case("corpus rerank en.xml nbest.txt", lambda: corpus.rerank(w, "en.xml", "nbest.txt"))
    yield Case(f"corpus score {' '.join(same)}", lambda: corpus.score(*same))
    yield Case(f"corpus agree {' '.join(same)}", lambda: corpus.agree(*same))
    yield Case(
        "corpus convert en.xml -o en.conllu --format conllu",
        lambda: corpus.convert("en.xml", "en.conllu", "conllu"),
    )
    yield Case("corpus amr en.amr", lambda: corpus.convert_amr(w, "en.amr"))
    graphs = Parallel("en.amr", "en.amr")
    yield Case("corpus smatch en.amr en.amr", lambda: corpus.compare_amr(w, graphs))
    yield Case("corpus list", lambda: corpus.studies(w))
    yield Case("(store)", lambda: corpus.store(w, "scores", corpus.score(*same)))
    yield Case("corpus remove talk", lambda: corpus.remove(w, "scores"))
    if size == "real":  # Fewer pairs are refused, and copies of a pair count once.
        yield Case(f"vectors finetune {files} -o tuned")


def _write_texts(w: fb.Workspace, size: str) -> None:
    """Copies lie too far apart to share a batch of the encoder."""
    if size == "small":
        files = sizes.TESTS / "corpus" / "files"
        talk, amr = Parallel(files / "en.xml", files / "en.xml"), files / "en.amr"
    else:
        from scripts.corpus_data import data, ted

        talk, amr = ted("pt"), data("little-prince/amr-bank-struct-v3.0.txt")
    copies = 10 if size == "tenfold" else 1
    pairs = [pair for pair in talk.paired(w) if pair.complete] * copies
    formats.write((pair.source for pair in pairs), "en.xml", "framenet")
    formats.write((pair.target for pair in pairs), "pt.xml", "framenet")
    formats.write((pair.target for pair in pairs), "pt.txt", "text")
    lines = Path("pt.txt").read_text("utf-8").splitlines()
    save("nbest.txt", (f"{n} ||| {text}\n" for n, x in enumerate(lines) for text in (x[9:], x)))
    save("en.amr", [m.written() for m in islice(formats.Text(amr).meanings(), _GRAPHS)] * copies)


GROUPS = {group.__name__: group for group in (lexicons, words, texts, ending)}
