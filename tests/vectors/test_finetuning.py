import json
from itertools import product

import pytest

from framebridge.alignment.context_encoder import ContextEncoder
from framebridge.alignment.encoder import Encoder
from framebridge.errors import FramebridgeError
from framebridge.jobs.corpus.parallel import Parallel
from framebridge.jobs.finetuning import finetune
from framebridge.settings import DEFAULT_ENGLISH_ENCODER as SMALL
from tests.conftest import command

NOUNS = {"dog": "cão", "man": "homem", "child": "criança", "king": "rei", "fish": "peixe"}
VERBS = {"sees": "vê", "eats": "come", "buys": "compra", "finds": "acha"}


def parallel(folder, size=100):
    """Three-word sentences, linked word for word."""
    english = list(product(NOUNS, VERBS, NOUNS))[:size]
    lines = {
        "en.txt": map(" ".join, english),
        "pt.txt": (" ".join((NOUNS | VERBS)[word] for word in words) for words in english),
        "links": ["0-0 1-1 2-2"] * size,
    }
    for name, text in lines.items():
        (folder / name).write_text("\n".join(text) + "\n", encoding="utf-8")
    return Parallel(folder / "en.txt", folder / "pt.txt", links=folder / "links")


def test_training_draws_translations_together_and_writes_an_encoder(fresh, tmp_path):
    text, output = parallel(tmp_path), tmp_path / "models" / "tuned"
    arguments = text.source, text.target, "--links", text.links, "--model", SMALL, "-o", output
    report = json.loads(command(fresh.settings, "vectors", "finetune", *arguments, "--json").stdout)
    assert (report["trained_on"], report["held_out"], report["held_out_links"]) == (90, 10, 30)
    assert report["after"] >= report["before"]
    assert list(output.parent.iterdir()) == [output]

    words = ["king [eats] fish", "rei [come] peixe"]
    before, after = (ContextEncoder(str(name), tmp_path).encode(words) for name in (SMALL, output))
    assert after[0] @ after[1] > before[0] @ before[1] + 0.01
    assert after[0] @ before[0] > 0.95
    sentence = [Encoder(str(name), tmp_path).encode(["a king"])[0] for name in (SMALL, output)]
    assert sentence[0] @ sentence[1] > 0.95


def test_an_existing_folder_is_never_written_to(fresh, tmp_path):
    with pytest.raises(FramebridgeError, match="exists"):
        finetune(fresh, parallel(tmp_path), tmp_path, SMALL)


def test_too_little_text_is_refused_and_leaves_nothing(fresh, tmp_path):
    with pytest.raises(FramebridgeError, match="has 4 sentence pairs"):
        finetune(fresh, parallel(tmp_path, 4), tmp_path / "out" / "model", SMALL)
    assert list((tmp_path / "out").iterdir()) == []
