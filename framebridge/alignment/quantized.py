"""The default encoders in 8-bit integers on ONNX Runtime, with neither torch nor transformers.

Those two take longer to import than most jobs take to encode. The stock quantizers are of no use
either: they give a whole batch one scale, and LaBSE has a few tokens with values so large that
the rest round to nothing (a cosine of .88 with the true vectors). Here each token has its own
scale, which also keeps a text's vector independent of the texts beside it.
"""

import json
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import chain, groupby
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open
from tokenizers import Tokenizer

# ONNX Runtime reports its use to Microsoft unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

onnxruntime.disable_telemetry_events()  # some Windows builds heed only this

_BATCH_TOKENS = 384  # keeps a batch's activations in one core's cache
_MAX_THREADS = 16
_PIECES_AT_ONCE = 1000


class QuantizedBert:
    """A BERT sentence model: LaBSE's kind, with a dense head on the first token, or a mean."""

    def __init__(self, folder: Path, max_tokens: int) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(max_tokens)
        self._file = folder / "model.safetensors"
        weights = safe_open(self._file, "np")
        self._places = weights.get_tensor("embeddings.position_embeddings.weight")
        self._places += weights.get_tensor("embeddings.token_type_embeddings.weight")[0]
        self._session = _network(folder, weights)

    def encode(self, texts: list[str]) -> Iterator[tuple[list[str], np.ndarray]]:
        """The texts in batches, each with its vectors. A batch has one length, so no padding."""
        encodings = self._tokenizer.encode_batch_fast(texts)
        pieces = {text: encoding.ids for text, encoding in zip(texts, encodings, strict=True)}
        del encodings
        used = np.unique(np.fromiter(chain.from_iterable(pieces.values()), int))
        table, batches = self._table(used), []
        ordered = sorted(texts, key=lambda text: len(pieces[text]))
        for length, group in groupby(ordered, lambda text: len(pieces[text])):
            alike, size = list(group), max(1, _BATCH_TOKENS // length)
            batches += [alike[start : start + size] for start in range(0, len(alike), size)]

        def run(batch: list[str]) -> tuple[list[str], np.ndarray]:
            rows = table[np.searchsorted(used, [pieces[text] for text in batch])]
            return batch, self._session.run(None, {"x": rows + self._places[: rows.shape[1]]})[0]

        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS)) as pool:
            yield from pool.map(run, batches)

    def _table(self, pieces: np.ndarray) -> np.ndarray:
        """The vectors of some pieces. The whole table is most of the file, and 1.5 GB of LaBSE."""
        table = np.empty((len(pieces), self._places.shape[1]), np.float32)
        for row, piece in enumerate(pieces.tolist()):
            if row % _PIECES_AT_ONCE == 0:  # What was read stays in memory until it is closed.
                stored = safe_open(self._file, "np").get_slice("embeddings.word_embeddings.weight")
            table[row] = stored[piece : piece + 1]
        return table


def _network(folder: Path, weights: Any) -> onnxruntime.InferenceSession:
    """From embedded tokens (text, token, dimension) to a vector for each text."""
    config = json.loads((folder / "config.json").read_bytes())
    graph = _BertGraph(weights, config["layer_norm_eps"])
    head = folder / "2_Dense" / "model.safetensors"
    depth, heads = config["num_hidden_layers"], config["num_attention_heads"]
    x = graph.normalized("x", "embeddings")
    for number in range(depth):
        layer, context = f"encoder.layer.{number}", x
        if head.exists() and number == depth - 1:
            x = graph.add("Gather", x, np.array([0]), axis=1)  # no other token is read again
        attended = graph.add(
            "com.microsoft:MultiHeadAttention",
            graph.linear(x, f"{layer}.attention.self.query"),
            graph.linear(context, f"{layer}.attention.self.key"),
            graph.linear(context, f"{layer}.attention.self.value"),
            num_heads=heads,
        )
        x = graph.merged(x, attended, f"{layer}.attention.output")
        wide = graph.add("com.microsoft:Gelu", graph.linear(x, f"{layer}.intermediate.dense"))
        x = graph.merged(x, wide, f"{layer}.output")
    x = graph.add("ReduceMean", x, axes=[1], keepdims=0)
    if head.exists():
        dense = safe_open(head, "np").get_tensor
        x = graph.add("Gemm", x, dense("linear.weight"), dense("linear.bias"), transB=1)
        x = graph.add("Tanh", x)
    return graph.session(x, config["hidden_size"])


@cache
def _largest_weight() -> int:
    """127, or 64 on x86 processors without VNNI, which add pairs of products in 16 bits."""
    graph, width = _Graph(), 64
    rows = graph.add("Cast", "x", to=TensorProto.UINT8)
    sums = graph.add("MatMulInteger", rows, np.full((width, width), 127, np.int8))
    mean = graph.add(
        "ReduceMean", graph.add("Cast", sums, to=TensorProto.FLOAT), axes=[1], keepdims=0
    )
    found = graph.session(mean, width).run(None, {"x": np.full((1, 8, width), 255, np.float32)})[0]
    return 127 if np.allclose(found, 255 * 127 * width) else 64


class _Graph:
    """ONNX nodes over one input, "x". A method adds some, and returns the name of their result."""

    def __init__(self) -> None:
        self._nodes: list[Any] = []
        self._constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """An input is another node's name, or a constant."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        domain, _, kind = operator.rpartition(":")
        result = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [result], domain=domain, **attributes))
        return result

    def session(self, result: str, width: int) -> onnxruntime.InferenceSession:
        given = helper.make_tensor_value_info("x", TensorProto.FLOAT, ["text", "token", width])
        made = helper.make_tensor_value_info(result, TensorProto.FLOAT, ["text", width])
        graph = helper.make_graph(self._nodes, "bert", [given], [made], self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, ir_version=8, opset_imports=versions)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # batches run side by side instead, and never wait
        return onnxruntime.InferenceSession(
            model.SerializeToString(),
            options,
            providers=["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # far slower than its two parts
        )

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name


class _BertGraph(_Graph):
    """BERT's parts, by the names of their weights."""

    def __init__(self, weights: Any, epsilon: float) -> None:
        super().__init__()
        self._weight, self._epsilon = weights.get_tensor, epsilon

    def linear(self, x: str, name: str) -> str:
        """x W + b in integers, with a scale for each token of x and each column of W."""
        weight = self._weight(f"{name}.weight")
        scales = np.abs(weight).max(axis=1) / _largest_weight()
        columns = np.rint(weight / scales[:, None]).astype(np.int8).T
        peaks = self.add("ReduceMax", self.add("Abs", x), axes=[-1])
        step, zero = np.float32(1 / 127), np.uint8(128)
        rows = self.add("QuantizeLinear", self.add("Div", x, peaks), step, zero)
        sums = self.add("com.microsoft:MatMulIntegerToFloat", rows, columns, step, scales, zero)
        return self.add("Add", self.add("Mul", sums, peaks), self._weight(f"{name}.bias"))

    def normalized(self, x: str, name: str) -> str:
        gain, bias = (self._weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.add("LayerNormalization", x, gain, bias, epsilon=self._epsilon)

    def merged(self, x: str, branch: str, name: str) -> str:
        return self.normalized(self.add("Add", self.linear(branch, f"{name}.dense"), x), name)
