"""Labels a node from its text and its neighbours. `training.classifier` makes the weights; this runs them."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from roomwise.errors import BadInput
from roomwise.models.classifier.reading import Example, Reading, read_all, weighted_terms
from roomwise.models.encoder import WIDTH, Encoder, Vectors

__all__ = ["Classifier", "Example", "Prediction", "Task", "shipped_path"]

Task = Literal["category", "room-type", "style"]


class Prediction(NamedTuple):
    label: str
    confidence: float  # calibrated: of the labels given 0.8, about four in five are right


def shipped_path(task: Task) -> Path:
    return Path(__file__).parents[1] / "weights" / f"{task}.safetensors"


class Classifier:
    """One fully connected layer over three branches: the convolutions, the averaged vectors and the hashed words."""

    def __init__(self, labels: Sequence[str], weights: Mapping[str, NDArray[Any]]) -> None:
        self.labels = list(labels)
        self._stored = dict(_packed(weights))
        # Read back from what is stored, so that saving changes no prediction.
        self._weights = {
            name: array * self._stored[f"{name}.scale"] if array.ndim == 2 else array
            for name, array in self._stored.items()
        }

    @staticmethod
    @cache
    def shipped(task: Task) -> "Classifier":
        """Its labels are the ids of the ontology's kinds, room types or styles."""
        return Classifier.from_bytes(shipped_path(task).read_bytes())

    @classmethod
    def from_bytes(cls, data: bytes) -> "Classifier":
        try:
            weights = load(data)
            return cls(json.loads(weights.pop("labels").tobytes()), weights)
        except (SafetensorError, KeyError, ValueError):
            raise BadInput("The stored classifier is damaged. Learn it again.") from None

    def to_bytes(self) -> bytes:
        labels = np.frombuffer(json.dumps(self.labels).encode(), np.uint8)
        return save({"labels": labels, **self._stored})

    @cached_property
    def version(self) -> str:
        return hashlib.sha256(self.to_bytes()).hexdigest()[:12]

    def predict(self, examples: Sequence[Example], encoder: Encoder) -> list[Prediction]:
        odds = self.probabilities(examples, encoder)
        return [Prediction(self.labels[row.argmax()], float(row.max())) for row in odds]

    def probabilities(self, examples: Sequence[Example], encoder: Encoder) -> Vectors:
        """(examples, labels). A row doesn't depend on the other examples."""
        rows = [self.scores(reading) for reading in read_all(examples, encoder, "Labelling")]
        scores = np.array(rows, np.float32).reshape(len(rows), len(self.labels))
        odds: Vectors = np.exp(scores - scores.max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
        return odds

    def scores(self, reading: Reading) -> Vectors:
        weights = self._weights
        places, values = weighted_terms(reading, weights["vocabulary"], weights["rarity"])
        scores: Vectors = (
            self._pooled(reading) @ weights["output.pooled"]
            + reading.meaning @ weights["output.meaning"]
            + values @ weights["output.terms"][places]
            + weights["output.bias"]
        )
        return scores

    def _pooled(self, reading: Reading) -> Vectors:
        """Each filter's strongest response, in the title, the text and the neighbours, and its mean in the last."""
        weights, tokens = self._weights, reading.tokens.astype(np.float32)
        text = np.hstack([tokens[:-2], tokens[1:-1], tokens[2:]]) @ weights["text.filters"] + weights["text.bias"]
        near = np.reshape(reading.neighbours, (-1, WIDTH)) @ weights["near.filters"] + weights["near.bias"]
        strongest = [part.max(axis=0, initial=0) for part in (text[: reading.title], text, near)]
        return np.concatenate([*strongest, near.clip(min=0).sum(axis=0) / max(len(near), 1)])


def _packed(weights: Mapping[str, NDArray[Any]]) -> Iterator[tuple[str, NDArray[Any]]]:
    """A matrix takes one byte a weight, and a scale for each column."""
    for name, array in weights.items():
        if array.dtype.kind != "f":
            yield name, array
        elif array.ndim == 1:
            yield name, array.astype(np.float32)
        else:
            scale = np.abs(array).max(axis=0).astype(np.float32).clip(min=1e-6) / 127
            yield name, np.rint(array / scale).astype(np.int8, order="C")
            yield f"{name}.scale", scale
