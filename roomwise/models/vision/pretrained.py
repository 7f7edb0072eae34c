"""What the picture networks share: loading a pretrained one once, and turning pictures into its input."""

import threading
from collections.abc import Callable, Sequence
from functools import cache, wraps
from typing import Any, TypeVar

import numpy as np
import torch
from PIL import Image

from roomwise.models import hub

T = TypeVar("T")
Channels = tuple[float, float, float]

IMAGENET: tuple[Channels, Channels] = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)  # mean, deviation
# Faster where the processor has it, and far slower where it has to be emulated.
PRECISION = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32

_loading = threading.RLock()


def once(load: Callable[[], T]) -> Callable[[], T]:
    """Caches a loader. Requests that arrive together wait for one copy: transformers can't load two at a time."""
    cached = cache(load)

    @wraps(load)
    def locked() -> T:
        with _loading:
            return cached()

    return locked


def load(architecture: Any, repository: str) -> Any:
    """A transformers model, frozen, in PRECISION."""
    from transformers.utils import logging

    folder = hub.fetch(repository)
    logging.set_verbosity_error()  # loading one tower of two would list the other's weights
    logging.disable_progress_bar()
    # While it loads, transformers makes `dtype` the default of every thread, which would break their work.
    model = architecture.from_pretrained(folder, dtype=torch.float32)
    return model.to(PRECISION).eval().requires_grad_(False)


def batch(
    pictures: Sequence[Image.Image], size: tuple[int, int], scaling: tuple[Channels, Channels] = IMAGENET
) -> torch.Tensor:
    """(len(pictures), 3, height, width), from RGB pictures stretched to `size`, which is width and height."""
    pixels = np.stack([np.asarray(picture.resize(size, Image.Resampling.BILINEAR)) for picture in pictures])
    mean, deviation = (torch.tensor(channels) for channels in scaling)
    return ((torch.from_numpy(pixels) / 255 - mean) / deviation).permute(0, 3, 1, 2)
