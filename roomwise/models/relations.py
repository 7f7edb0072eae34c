"""The relation CNN, run as ONNX: how two stretches of a sentence are related."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from roomwise.models.encoder import Encoder, Span, Tokens, Vectors
from roomwise.models.runtime import load_onnx

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

SHIPPED = Path(__file__).parent / "weights" / "relations.onnx"
NAME = "relation-cnn"


class Label(NamedTuple):
    relation: str | None
    backward: bool = False  # the later stretch is the subject


def _directed(*relations: str) -> list[Label]:
    return [Label(relation, backward) for relation in relations for backward in (False, True)]


# The network's outputs, and what the columns of each mean.
HEADS = {
    "interiors": [Label(None), Label("goesWith"), *_directed("partOf", "madeOf", "typicalOf", "usedIn")],
    "semeval": [
        Label("Other"),
        *_directed("Cause-Effect", "Component-Whole", "Content-Container", "Entity-Destination", "Entity-Origin"),
        *_directed("Instrument-Agency", "Member-Collection", "Message-Topic", "Product-Producer"),
    ],
}

Pair = tuple[Span, Span]  # in the order of the text


def probabilities(sentence: str, pairs: Sequence[Pair], encoder: Encoder, head: str = "interiors") -> Vectors:
    """(len(pairs), len(HEADS[head])). A pair past the encoder's last token is unrelated."""
    tokens = encoder.tokens(sentence)
    spans = token_spans(tokens, pairs)
    inputs = {"tokens": tokens.vectors[None], "spans": spans, "length": np.array([len(tokens.vectors)], np.int64)}
    found: Vectors = np.exp(_session().run([head], inputs)[0])
    found[spans[:, 2] == spans[:, 3]] = np.eye(len(HEADS[head]))[0]
    return found


def token_spans(tokens: Tokens, pairs: Sequence[Pair]) -> np.ndarray:
    """(len(pairs), 4): where each stretch starts and ends, counted in tokens."""
    return np.array([[*tokens.covering(first), *tokens.covering(second)] for first, second in pairs], np.int64)


@cache
def _session() -> "InferenceSession":
    return load_onnx(SHIPPED)
