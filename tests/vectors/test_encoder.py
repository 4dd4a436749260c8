import os
import subprocess
import sys

import numpy as np
import pytest

from framebridge.alignment.encoder import MAX_TOKENS, QUANTIZED, Encoder, load_model
from framebridge.alignment.vector_cache import VectorCache
from framebridge.errors import FramebridgeError, UnavailableError
from framebridge.progress import Progress
from framebridge.settings import DEFAULT_ENGLISH_ENCODER as SMALL

TEXTS = [
    "buy",
    "give up",
    "købe",
    "구입하다",
    "Покупать",
    "购买",
    "A Buyer gets Goods from a Seller, and pays Money for them.",
    "Um agente deixa algo para trás.",
    "and so on " * MAX_TOKENS,
]


class Steps(Progress):
    def __init__(self):
        self.seen = []

    def task(self, description, total=None):
        self.seen.append(description)
        return super().task(description, total)


@pytest.mark.parametrize("name", QUANTIZED)
def test_integer_vectors_are_those_of_sentence_transformers(name, tmp_path):
    model = load_model(name)
    model.max_seq_length = MAX_TOKENS
    exact = model.encode(TEXTS, normalize_embeddings=True)
    cosines = (Encoder(name, tmp_path).encode(TEXTS) * exact).sum(axis=1)
    assert cosines.mean() > 0.99
    assert cosines.min() > 0.98


def test_a_vector_does_not_depend_on_the_texts_beside_it(tmp_path):
    alone = Encoder(SMALL, tmp_path / "a").encode(["buy"])
    among = Encoder(SMALL, tmp_path / "b").encode(["sell", "buy", ".", *TEXTS])
    assert alone[0] @ among[1] == pytest.approx(1, abs=1e-3)


def test_a_folder_is_a_model_and_its_vectors_go_when_it_changes(tmp_path):
    folder, steps = tmp_path / "model", Steps()
    load_model(SMALL).save(str(folder))
    vectors = Encoder(str(folder), tmp_path).encode(TEXTS)
    assert ((vectors * Encoder(SMALL, tmp_path).encode(TEXTS)).sum(axis=1) > 0.98).all()
    Encoder(str(folder), tmp_path, steps).encode(TEXTS)
    assert steps.seen == []
    os.utime(folder / "model.safetensors", (0, 0))
    Encoder(str(folder), tmp_path, steps).encode(TEXTS)
    assert f"Encoding {len(TEXTS)} texts" in steps.seen


def test_only_new_texts_are_encoded(tmp_path):
    before, steps = Encoder(SMALL, tmp_path).encode(["buy", "sell"]), Steps()
    after = Encoder(SMALL, tmp_path, steps).encode(["sell", "lend", "buy", "lend", "owe"])
    assert steps.seen[-1] == "Encoding 2 texts"
    assert (after[[2, 0]] == before).all()
    assert (after[1] == after[3]).all()
    assert np.linalg.norm(after, axis=1) == pytest.approx(1, abs=1e-3)


def test_no_texts_give_no_rows_of_the_right_width(tmp_path):
    assert Encoder(SMALL, tmp_path).encode([]).shape == (0, 384)


def test_an_interruption_keeps_what_was_encoded(tmp_path):
    def interrupted(texts):
        yield texts[:1], np.ones((1, 2))
        raise KeyboardInterrupt

    cache = VectorCache(tmp_path, "model", None)
    with pytest.raises(KeyboardInterrupt):
        cache.vectors(["a", "b"], interrupted)
    vectors = cache.vectors(["a", "b"], lambda texts: [(texts, np.zeros((len(texts), 2)))])
    assert vectors.tolist() == [[1, 1], [0, 0]]


def test_a_damaged_cache_names_the_file_to_delete(tmp_path):
    Encoder(SMALL, tmp_path).encode(["buy"])
    (file,) = tmp_path.glob("vectors/*")
    file.write_bytes(b"not a database" * 100)
    with pytest.raises(FramebridgeError, match=f"safe to delete .*{file.name}"):
        Encoder(SMALL, tmp_path).encode(["buy"])


def test_a_missing_model_names_the_setting(tmp_path):
    with pytest.raises(UnavailableError, match=r"gone' cannot be loaded.*FRAMEBRIDGE_ENCODER"):
        Encoder(str(tmp_path / "gone"), tmp_path).encode(["buy"])


def _encode_in_a_new_process(cache, **variables):
    code = f"""if True:
        import pathlib, sys
        from framebridge.alignment.encoder import Encoder
        Encoder({SMALL!r}, pathlib.Path(sys.argv[1])).encode(["buy"])
        print("torch" in sys.modules)"""
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    environment.pop("ORT_DISABLE_TELEMETRY", None)
    command = [sys.executable, "-c", code, cache]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_a_default_model_that_cannot_be_downloaded_is_named(tmp_path):
    result = _encode_in_a_new_process(tmp_path, HF_HUB_CACHE=tmp_path, HF_HUB_OFFLINE=1)
    assert f"UnavailableError: The model '{SMALL}' cannot be loaded" in result.stderr


def test_default_models_need_no_torch_and_leave_no_telemetry(tmp_path):
    from huggingface_hub.constants import HF_HUB_CACHE

    Encoder(SMALL, tmp_path / "first").encode(["buy"])
    home = tmp_path / "home"
    home.mkdir()
    result = _encode_in_a_new_process(
        tmp_path, HOME=home, XDG_CACHE_HOME=home, HF_HUB_CACHE=HF_HUB_CACHE, PATH=home
    )
    assert result.stdout.strip() == "False", result.stderr
    assert [file for file in home.rglob("*") if file.is_file()] == []
