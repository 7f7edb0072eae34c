"""How a sentence feels about one of its aspects: the shipped DualGCN, run as ONNX."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from roomwise.errors import BadInput, TooLarge, Unavailable
from roomwise.limits import ASPECT_TOKENS
from roomwise.models.encoder import Encoder
from roomwise.models.runtime import load_onnx

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

SHIPPED = Path(__file__).parent / "weights" / "sentiment.onnx"
POLARITIES = ("positive", "neutral", "negative")
PADDING, FRAME, CONTEXT, ASPECT = range(4)  # a token's role; the frame is the marks and the aspect's repeat

Pair = tuple[str, int, int]  # a sentence, and its aspect's start and end in characters


class Reading(NamedTuple):
    """A pair as the network takes it: `[CLS] sentence [SEP] aspect [SEP]`."""

    ids: list[int]
    roles: list[int]
    offsets: list[tuple[int, int]]


def read(tokenizer: "Tokenizer", pairs: Sequence[Pair]) -> list[Reading]:
    for text, start, end in pairs:
        if not 0 <= start < end <= len(text):
            raise BadInput(f"The aspect at {start}:{end} isn't within its sentence of {len(text)} characters.")
    pairs = [(text.encode(errors="replace").decode(), start, end) for text, start, end in pairs]  # lone surrogates
    encodings = tokenizer.encode_batch([(text, f" {text[start:end]}") for text, start, end in pairs])
    readings = []
    for (_, start, end), encoding in zip(pairs, encodings, strict=True):
        offsets = encoding.offsets
        roles = [
            FRAME if part != 0 else ASPECT if first < end and last > start else CONTEXT
            for part, (first, last) in zip(encoding.sequence_ids, offsets, strict=True)
        ]
        readings.append(_windowed(Reading(encoding.ids, roles, offsets)))
    return readings


def _windowed(reading: Reading) -> Reading:
    """Keeps the aspect and the ASPECT_TOKENS tokens nearest to it."""
    ids, roles, offsets = reading
    size = roles.count(ASPECT)
    if not size:
        raise BadInput("The aspect has no words in it.")
    if size > ASPECT_TOKENS:
        raise TooLarge(f"The aspect is {size} tokens long; the limit is {ASPECT_TOKENS}. Name it in a few words.")
    if size + roles.count(CONTEXT) <= ASPECT_TOKENS:
        return reading
    middle = roles.index(ASPECT) + (size - 1) / 2
    nearest = sorted((i for i, role in enumerate(roles) if role != FRAME), key=lambda i: abs(i - middle))
    kept = sorted(nearest[:ASPECT_TOKENS] + [i for i, role in enumerate(roles) if role == FRAME])
    return Reading([ids[i] for i in kept], [roles[i] for i in kept], [offsets[i] for i in kept])


@dataclass(frozen=True)
class SentimentModel:
    """Safe to share between threads."""

    version: str  # changes whenever the weights do
    _tokenizer: "Tokenizer"
    _session: "InferenceSession"

    @classmethod
    def load(cls, encoder: Encoder | None = None, path: Path = SHIPPED) -> Self:
        """`encoder` lends its tokenizer: pass the workspace's, which knows the user's model folder."""
        if not path.is_file():
            raise Unavailable("The sentiment model's weights are missing. Run: roomwise train sentiment --data DIR")
        weights = path.read_bytes()
        version = f"dualgcn-{hashlib.sha256(weights).hexdigest()[:12]}"
        return cls(version, (encoder or Encoder()).tokenizer(), load_onnx(weights))

    def score(self, pairs: Sequence[Pair]) -> list[dict[str, float]]:
        """The probability of each polarity, for each pair. A long sentence is read in a window round its aspect."""
        scores = []
        for ids, roles, _ in read(self._tokenizer, pairs):
            inputs = {"ids": np.array([ids], np.int64), "roles": np.array([roles], np.int64)}
            ((probabilities,),) = self._session.run(None, inputs)
            scores.append(dict(zip(POLARITIES, probabilities.tolist(), strict=True)))
        return scores
