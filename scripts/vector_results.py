"""Print the figures of docs/vectors.md: python -m scripts.vector_results EUROPARL_RAW [PART...]

EUROPARL_RAW is NLTK's folder of that name. The dictionary is read from FRAMEBRIDGE_DATA.
"""

import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import fasttext

import framebridge
from framebridge.jobs.corpus import Parallel
from framebridge.jobs.finetuning import finetune
from scripts.corpus_data import WORKSPACE, data

LANGUAGES = {"en": "english", "pt": "portuguese"}
DAY, LINES = "ep-00-01-17", 350


def mapping(workspace: framebridge.Workspace, europarl: Path, scratch: Path) -> None:
    for code, name in LANGUAGES.items():
        files, text = sorted((europarl / name).iterdir()), scratch / f"{code}.txt"
        text.write_text("".join(file.read_text("utf-8").lower() for file in files), "utf-8")
        model = fasttext.train_unsupervised(
            str(text), epoch=15, bucket=100_000, thread=2, verbose=0
        )
        model.save_model(str(scratch / f"{code}.bin"))
        print(f"{code}: {len(model.words):,} words")
    framebridge.add_vectors(workspace, scratch / "en.bin", "en")
    for dictionary in (data("muse-dictionaries/pt-en.txt"), None):
        print(framebridge.add_vectors(workspace, scratch / "pt.bin", "pt", dictionary=dictionary))


def finetuning(workspace: framebridge.Workspace, europarl: Path, scratch: Path) -> None:
    for code, name in LANGUAGES.items():
        lines = (europarl / name / f"{DAY}.{code}").read_text("utf-8").splitlines(keepends=True)
        (scratch / code).write_text("".join(lines[:LINES]), "utf-8")
    text = Parallel(scratch / "en", scratch / "pt", find_pairs=True)
    print(finetune(workspace, text, scratch / "model"))


PARTS = {part.__name__: part for part in (mapping, finetuning)}

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        settings = replace(WORKSPACE.settings, home=Path(folder))
        for name in sys.argv[2:] or PARTS:
            workspace = framebridge.Workspace(settings, WORKSPACE.progress)
            PARTS[name](workspace, Path(sys.argv[1]), Path(folder))
