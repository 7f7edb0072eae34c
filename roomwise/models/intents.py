"""Picks a question's intent: a linear model over sentence embeddings and the words of its frame.

scikit-learn fits it (`roomwise train intents`); here it is one product of matrices, to keep start-up short.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save_file

from roomwise.models.encoder import Encoder, Vectors

SHIPPED = Path(__file__).parent / "weights" / "intents.safetensors"

_WORD_SCALE = 0.2  # against embeddings of length 1; chosen by cross-validation on the examples


@dataclass(frozen=True)
class Sentence:
    text: str
    frame: str  # the text with its names masked
    marks: Sequence[str] = ()  # what the parser found in it

    @property
    def features(self) -> set[str]:
        words = ["^", *re.findall(r"[^\W_]+", self.frame), "$"]
        return {*words, *map(" ".join, pairwise(words)), *self.marks}


def fingerprint(examples: Iterable[tuple[str, str]]) -> str:
    return hashlib.sha256(json.dumps(sorted(examples)).encode()).hexdigest()


@dataclass(frozen=True)
class IntentModel:
    intents: list[str]
    features: list[str]
    everyday: list[str]  # stems of the words that questions are made of, as against names of things
    trained_on: str  # the examples' fingerprint
    weights: Vectors  # (2 × embedding + features + 1, intents)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {feature: index for index, feature in enumerate(self.features)}

    def vector(self, sentence: Sentence, encoder: Encoder) -> Vectors:
        words = np.zeros(len(self.features), dtype=np.float32)
        words[[self._columns[feature] for feature in sentence.features if feature in self._columns]] = _WORD_SCALE
        return np.concatenate([encoder.embed(sentence.frame), encoder.embed(sentence.text) / 2, words])

    def rank(self, sentence: Sentence, encoder: Encoder) -> list[tuple[str, float]]:
        """Every intent with its probability, likeliest first."""
        vector = np.append(self.vector(sentence, encoder), np.float32(1))
        used = np.flatnonzero(vector)
        odds = np.exp(np.einsum("i,ij->j", vector[used], self.weights[used]))
        return sorted(zip(self.intents, (odds / odds.sum()).tolist(), strict=True), key=lambda pair: -pair[1])

    def save(self, path: Path) -> None:
        about = {name: getattr(self, name) for name in ("intents", "features", "everyday", "trained_on")}
        save_file({"weights": np.ascontiguousarray(self.weights, np.float16)}, path, {"about": json.dumps(about)})

    @classmethod
    def load(cls, path: Path = SHIPPED) -> Self:
        with safe_open(path, "np") as file:
            return cls(**json.loads(file.metadata()["about"]), weights=file.get_tensor("weights").astype(np.float32))
