"""The parallel texts that settings are chosen on, and those that results are measured on."""

from pathlib import Path

from framebridge.cli.terminal import TerminalProgress
from framebridge.errors import FramebridgeError
from framebridge.jobs.corpus import Parallel
from framebridge.jobs.workspace import Workspace

WORKSPACE = Workspace(progress=TerminalProgress())
LABELS = Path(__file__).parent / "corpus_labels"
DEVELOPMENT = 116  # the first half of the talk's 232 pairs in English and Portuguese


def data(name: str) -> Path:
    if not WORKSPACE.settings.data:
        raise FramebridgeError(f"Set FRAMEBRIDGE_DATA to the folder that holds {name}.")
    return WORKSPACE.settings.data / name


def ted(language: str) -> Parallel:
    source, target = (data(f"ted-framenet/doc_ted_{code}.xml") for code in ("en", language))
    table = data(f"ted-framenet/EN-{language.upper()}.tsv")
    return Parallel(source, target, "en", language, table)


def pud() -> Parallel:
    source, target = (data(f"pud/{code}_pud-ud-test.conllu") for code in ("en", "zh"))
    return Parallel(source, target, "en", "zh")
