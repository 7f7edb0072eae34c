"""Sentence embeddings from all-MiniLM-L6-v2, run as ONNX."""

import threading
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomwise.models import hub
from roomwise.models.runtime import load_onnx

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

WIDTH = 384
# The export's names for its hidden states. The last is tuned to sum up a sentence; earlier ones keep more grammar.
LAYERS = (
    "/embeddings/LayerNorm/Add_1_output_0",
    *(f"/encoder/layer.{layer}/output/LayerNorm/Add_1_output_0" for layer in range(5)),
    "last_hidden_state",
)

Vectors = NDArray[np.float32]
Span = tuple[int, int]  # start and end, as in a slice


class Tokens(NamedTuple):
    """A text's first 128 tokens, counting the marks for its start and its end."""

    vectors: Vectors  # (tokens, len(LAYERS), WIDTH), each in its context
    offsets: list[Span]  # in characters; (0, 0) for the two marks

    def covering(self, characters: Span) -> Span:
        """The tokens that overlap these characters: (0, 0) if none does."""
        inside = [i for i, (start, end) in enumerate(self.offsets) if start < characters[1] and end > characters[0]]
        return (inside[0], inside[-1] + 1) if inside else (0, 0)


class Encoder:
    """Loads at first use, from `folder` or else from the model hub's cache, downloading only what isn't there."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._loading = threading.Lock()
        self._parts: tuple[Tokenizer, InferenceSession] | None = None
        self.embed = lru_cache(maxsize=8192)(self._embed)

    def embed_all(self, texts: Sequence[str]) -> Vectors:
        """(len(texts), WIDTH). One at a time: in a batch, quantisation lets a sentence's neighbours change it."""
        return np.array([self.embed(text) for text in texts], dtype=np.float32).reshape(len(texts), WIDTH)

    def _embed(self, text: str) -> Vectors:
        """(WIDTH,), of unit length."""
        (last,), _ = self._run(text, LAYERS[-1:])
        vector: Vectors = last.mean(axis=0)
        return vector / np.linalg.norm(vector)

    def tokens(self, text: str) -> Tokens:
        layers, offsets = self._run(text, LAYERS)
        return Tokens(np.stack(layers, axis=1), offsets)

    def tokenizer(self) -> "Tokenizer":
        """A new one, which neither pads nor cuts."""
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(self._file("tokenizer.json")))
        tokenizer.no_padding()
        tokenizer.no_truncation()
        return tokenizer

    def _run(self, text: str, layers: Sequence[str]) -> tuple[list[Vectors], list[Span]]:
        tokenizer, session = self._load()
        encoding = tokenizer.encode(text)
        ids = np.array([encoding.ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return [batch[0] for batch in session.run(list(layers), inputs)], encoding.offsets

    def _load(self) -> "tuple[Tokenizer, InferenceSession]":
        with self._loading:
            if not self._parts:
                tokenizer, weights = self.tokenizer(), self._file("onnx/model_quantized.onnx")
                tokenizer.enable_truncation(128)
                model = weights.read_bytes() + b"".join(map(_as_output, LAYERS[:-1]))
                self._parts = tokenizer, load_onnx(model)
            return self._parts

    def _file(self, name: str) -> Path:
        return hub.fetch(hub.SENTENCES, folder=self._folder) / name


def _as_output(name: str) -> bytes:
    """A protobuf of `graph { output { name } }`. Protobufs merge when joined, so this adds an output to a model."""
    message = name.encode()
    for field in (1, 12, 7):  # name, output, graph; each is under 128 bytes, so its length takes one
        message = bytes([field << 3 | 2, len(message)]) + message
    return message


class Meanings:
    """Finds how near a text comes to any of the sentences that stand for each key."""

    def __init__(self, sentences: Mapping[str, Sequence[str]], encoder: Encoder) -> None:
        self._keys, self._encoder = list(sentences), encoder
        self._starts = np.cumsum([0, *map(len, sentences.values())])[:-1]
        self._vectors = encoder.embed_all([text for texts in sentences.values() for text in texts])

    def nearness(self, text: str) -> dict[str, float]:
        """Cosine similarities."""
        best = np.maximum.reduceat(np.einsum("ij,j->i", self._vectors, self._encoder.embed(text)), self._starts)
        return dict(zip(self._keys, best.tolist(), strict=True))
