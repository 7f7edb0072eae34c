"""Predicts where people look in a picture. docs/models/gaze.md is its card."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from roomwise.models import hub
from roomwise.models.vision import pretrained, siglip

Density = NDArray[np.float32]

SHIPPED = Path(__file__).parents[1] / "weights" / "gaze.safetensors"
PATCHES = 768  # the working size, whatever the picture's shape: 448 × 336 pixels at 4:3
QUICK_PATCHES = 300

_COARSE = 0.47  # SigLIP2's patches for each of DINOv2's, as they cost more
_TAPS = (3, 6, 9, 12)  # the layers that the heads read
_WIDTH = 128
_HEADS = 2
_CELLS = 4  # of the map, along a patch's side
_SPREAD = 0.02  # the last blur, as a share of the picture's side
_DROPOUT = 0.2


@torch.inference_mode()
def predict(pictures: Sequence[Image.Image], quick: bool = False) -> list[Density]:
    """For each RGB picture, the share of fixations expected on each pixel: (height, width), summing to 1.

    `quick` works at a smaller size, for the frames of a video.
    """
    densities = []
    for picture in pictures:
        small = _shipped()(features(picture, QUICK_PATCHES if quick else PATCHES)).mean(1, keepdim=True)
        density = _resized(small, (picture.height, picture.width))[0, 0]
        densities.append((density / density.sum()).numpy())
    return densities


def blurred(maps: Tensor, sigma: float) -> Tensor:
    """By a Gaussian, over the last two axes."""
    rows, columns = (torch.arange(length, device=maps.device) for length in maps.shape[-2:])
    down, across = (torch.exp(-(((places - places[:, None]) / sigma) ** 2) / 2) for places in (rows, columns))
    return down @ maps @ across


@torch.no_grad()
def features(picture: Image.Image, patches: int = PATCHES) -> list[Tensor]:
    """(1, channels, rows, columns) from each frozen tower: DINOv2 sees shapes, and SigLIP2 knows what things are."""
    picture = picture.reduce(max(1, min(picture.size) // 768))  # a camera's pixels would fill the memory as floats
    pixels = pretrained.batch([picture], picture.size, ((0, 0, 0), (1, 1, 1)))
    return [
        _tapped(_dino(), pixels, patches, pretrained.IMAGENET),
        _tapped(siglip.picture_tower(), pixels, patches * _COARSE, siglip.SCALING, interpolate_pos_encoding=True),
    ]


class Network(nn.Module):
    """All that is learnt: heads that read the same features, and whose maps are averaged."""

    def __init__(self) -> None:
        super().__init__()
        self.heads = nn.ModuleList(_Head([384 * len(_TAPS), siglip.WIDTH * len(_TAPS)]) for _ in range(_HEADS))

    def forward(self, features: Sequence[Tensor]) -> Tensor:
        """(pictures, heads, rows, columns) of densities, at no particular scale."""
        with torch.autocast(features[0].device.type, torch.bfloat16, enabled=features[0].dtype == torch.bfloat16):
            logits = torch.cat([head(features) for head in self.heads], 1)
        maps = logits.float().flatten(2).softmax(-1).view(logits.shape)
        return blurred(maps, _SPREAD * maps.shape[-2:].numel() ** 0.5)


class _Head(nn.Module):
    """Logits from both towers' features. Attention lets things compete, and places give the bias to the centre."""

    def __init__(self, widths: Sequence[int]) -> None:
        super().__init__()
        self.reads = nn.ModuleList(nn.Conv2d(width, _WIDTH, 1) for width in widths)
        self.place = nn.Conv2d(4, _WIDTH, 1)
        self.before, self.after = _local(), _local()
        self.compete = nn.TransformerEncoderLayer(_WIDTH, 4, 2 * _WIDTH, 0.1, "gelu", batch_first=True, norm_first=True)
        self.compete.self_attn.dropout = 0  # or a CPU can't use the fast attention kernel
        self.cells = nn.Sequential(nn.GELU(), nn.Conv2d(_WIDTH, _CELLS**2, 3, padding=1), nn.PixelShuffle(_CELLS))

    def forward(self, features: Sequence[Tensor]) -> Tensor:
        grid = features[0].shape[-2:]
        axes = [torch.linspace(-1, 1, length, device=features[0].device) for length in grid]
        places = torch.stack(torch.meshgrid(axes, indexing="ij"))[None]
        hidden = self.place(torch.cat([places, places**2], 1))
        for read, feature in zip(self.reads, features, strict=True):
            feature = functional.dropout2d(feature, _DROPOUT, self.training)
            hidden = hidden + functional.interpolate(read(feature), grid, mode="bilinear")
        hidden = hidden + self.before(hidden)
        hidden = self.compete(hidden.flatten(2).mT).mT.unflatten(2, grid)
        logits: Tensor = self.cells(hidden + self.after(hidden))
        return logits


def _local() -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(_WIDTH, _WIDTH, 5, padding=2, groups=_WIDTH),
        nn.GroupNorm(1, _WIDTH),
        nn.Conv2d(_WIDTH, 3 * _WIDTH, 1),
        nn.GELU(),
        nn.Conv2d(3 * _WIDTH, _WIDTH, 1),
    )


def _tapped(tower: Any, pixels: Tensor, patches: float, scaling: Sequence[Sequence[float]], **options: bool) -> Tensor:
    """The tapped layers' tokens, on a grid of the picture's own shape with about that many patches."""
    height, width = pixels.shape[-2:]
    grid = [round(min(max((patches * ratio) ** 0.5, 1), patches)) for ratio in (height / width, width / height)]
    mean, deviation = torch.tensor(scaling)[..., None, None]
    pixels = (_resized(pixels, [side * tower.config.patch_size for side in grid]) - mean) / deviation
    layers = tower(pixels.to(tower.dtype), output_hidden_states=True, **options).hidden_states
    tokens = [layers[tap][:, -grid[0] * grid[1] :] for tap in _TAPS]  # DINOv2's class token comes first
    normal = torch.cat([functional.layer_norm(each, each.shape[-1:]) for each in tokens], -1)
    return torch.unflatten(normal, 1, grid).movedim(-1, 1)


def _resized(maps: Tensor, size: Sequence[int]) -> Tensor:
    return functional.interpolate(maps, tuple(size), mode="bilinear", antialias=True)


@pretrained.once
def _dino() -> Any:
    from transformers import Dinov2Model

    return pretrained.load(Dinov2Model, hub.DINO)


@pretrained.once
def _shipped() -> Network:
    network = Network()
    network.load_state_dict(load_file(SHIPPED))
    return network.eval()
