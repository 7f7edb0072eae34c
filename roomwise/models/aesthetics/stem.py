"""The frozen first layers that every frame goes through once, so that training never touches pixels."""

from collections.abc import Sequence
from typing import Any

import timm
import torch
from PIL import Image
from safetensors.torch import load_file
from torch.nn import functional

from roomwise.models import hub
from roomwise.models.vision import pretrained

SIZE = 224, 128  # of a frame, which gives a grid of 14 by 8
CHANNELS = 256 + 3

_BATCH = 16


def features(pictures: Sequence[Image.Image]) -> torch.Tensor:
    """(len(pictures), CHANNELS, 8, 14): ResNet-18's third stage, and each cell's colour, which it plays down."""
    parts = []
    for start in range(0, len(pictures), _BATCH):
        pixels = pretrained.batch(pictures[start : start + _BATCH], SIZE)
        (deep,) = _resnet().forward_intermediates(
            pixels.to(pretrained.PRECISION), indices=[3], stop_early=True, intermediates_only=True
        )
        parts.append(torch.cat([deep.float(), functional.adaptive_avg_pool2d(pixels, deep.shape[2:])], dim=1).half())
    return torch.cat(parts).contiguous(memory_format=torch.channels_last)


@pretrained.once
def _resnet() -> Any:
    network = timm.create_model("resnet18")
    network.load_state_dict(load_file(hub.fetch(hub.RESNET) / "model.safetensors"))
    return network.to(pretrained.PRECISION).eval().requires_grad_(False)
