"""SigLIP2 puts pictures and sentences in one space, so that a sentence can name what a picture shows."""

import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image
from platformdirs import user_cache_path

from roomwise import progress
from roomwise.models import hub
from roomwise.models.encoder import Vectors
from roomwise.models.vision import pretrained

WIDTH = 768
SIDE = 224
SCALE = 112.7  # the model's own factor from a cosine to a logit
SCALING = (0.5, 0.5, 0.5), (0.5, 0.5, 0.5)

_TOKENS = 64  # it was trained on texts padded to this, and reads the last


def embed_pictures(pictures: Sequence[Image.Image]) -> Vectors:
    """(len(pictures), WIDTH), of unit length."""
    # One at a time: on a processor, a batch of 16 takes a quarter longer for each picture.
    inputs = (pretrained.batch([one], (SIDE, SIDE), SCALING).to(pretrained.PRECISION) for one in pictures)
    return np.array([_pooled(picture_tower(), pixels) for pixels in inputs], np.float32).reshape(-1, WIDTH)


@torch.inference_mode()
def embed_patches(picture: Image.Image) -> Vectors:
    """(14, 14, WIDTH), of unit length: each patch pooled on its own, so that sentences can name it too."""
    tower, pixels = picture_tower(), pretrained.batch([picture], (SIDE, SIDE), SCALING)
    patches = tower(pixels.to(pretrained.PRECISION)).last_hidden_state.transpose(0, 1)
    return torch.nn.functional.normalize(tower.head(patches).float()).numpy().reshape(14, 14, WIDTH)


def embed_texts(texts: Sequence[str]) -> Vectors:
    """(len(texts), WIDTH), of unit length. Each is kept on disk, so the 1 GB text tower is seldom loaded."""
    return np.array([_embed_text(text.lower()) for text in progress.track(texts, "Learning the words for pictures")])


class Choices:
    """Picks among keys, each of which stands for the mean of its sentences."""

    def __init__(self, sentences: Mapping[str, Sequence[str]]) -> None:
        self.keys = list(sentences)
        starts = np.cumsum([0, *map(len, sentences.values())])[:-1]
        sums = np.add.reduceat(embed_texts([text for texts in sentences.values() for text in texts]), starts)
        self.vectors: Vectors = sums / np.linalg.norm(sums, axis=1, keepdims=True)

    def logits(self, pictures: Vectors) -> Vectors:
        """(pictures, keys), from the pictures' embeddings."""
        return SCALE * pictures @ self.vectors.T

    def chances(self, pictures: Vectors) -> Vectors:
        return torch.from_numpy(self.logits(pictures)).softmax(-1).numpy()


@pretrained.once
def picture_tower() -> Any:
    from transformers import SiglipVisionModel

    return pretrained.load(SiglipVisionModel, hub.SIGLIP)


@pretrained.once
def _text_tower() -> tuple[Any, Any]:
    from tokenizers import Tokenizer
    from transformers import SiglipTextModel

    tokenizer = Tokenizer.from_file(str(hub.fetch(hub.SIGLIP) / "tokenizer.json"))
    tokenizer.enable_padding(length=_TOKENS)
    tokenizer.enable_truncation(_TOKENS)
    return tokenizer, pretrained.load(SiglipTextModel, hub.SIGLIP)


@cache
def _embed_text(text: str) -> Vectors:
    kept = user_cache_path("roomwise") / hub.SIGLIP / sha256(text.encode(errors="replace")).hexdigest()
    with suppress(OSError, ValueError):
        return np.fromfile(kept, np.float32).reshape(WIDTH)
    tokenizer, tower = _text_tower()
    vector: Vectors = _pooled(tower, torch.tensor([tokenizer.encode(text).ids]))[0]
    with suppress(OSError):  # without the cache it is only slower
        kept.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=kept.parent, delete=False) as file:
            file.write(vector.tobytes())
        Path(file.name).replace(kept)
    return vector


@torch.inference_mode()
def _pooled(tower: Any, inputs: torch.Tensor) -> Vectors:
    return torch.nn.functional.normalize(tower(inputs).pooler_output.float()).numpy()
