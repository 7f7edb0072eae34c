"""Predicts where people look in a picture. docs/models/gaze.md is its card."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from roomwise.models.vision import pretrained, siglip

Density = NDArray[np.float32]

SHIPPED = Path(__file__).parents[1] / "weights" / "gaze.safetensors"
DINO = "facebook/dinov2-small"
PATCHES = 768  # the working size, whatever the picture's shape: 448 × 336 pixels at 4:3
QUICK_PATCHES = 300

_PATCH = 14
_COARSE = 0.47  # SigLIP2's patches for each of DINOv2's, as they cost more
_DEPTH = 12
_TAPS = (3, 6, 9, 12)  # the layers that the heads read
_BOTTLENECK = 32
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
    patches, densities = QUICK_PATCHES if quick else PATCHES, []
    for picture in pictures:
        rows, columns = _grid(picture.height, picture.width, patches)
        pixels = pretrained.batch([picture], (columns * _PATCH, rows * _PATCH), ((0, 0, 0), (1, 1, 1)))
        maps = _shipped()(towers(), pixels, patches).mean(1, keepdim=True)
        densities.append(resized(maps, (picture.height, picture.width))[0, 0].numpy())
    return densities


def resized(maps: Tensor, size: Sequence[int]) -> Tensor:
    """(pictures, maps, height, width), each summing to 1."""
    maps = functional.interpolate(maps, tuple(size), mode="bilinear", antialias=size[-1] < maps.shape[-1])
    return maps / maps.sum((-2, -1), keepdim=True)


def blurred(maps: Tensor, sigma: float) -> Tensor:
    """By a Gaussian, over the last two axes."""
    rows, columns = (torch.arange(length, device=maps.device) for length in maps.shape[-2:])
    down, across = (torch.exp(-(((places - places[:, None]) / sigma) ** 2) / 2) for places in (rows, columns))
    return down @ maps @ across


@pretrained.once
def towers() -> nn.ModuleList:
    """The frozen networks. DINOv2 sees shapes and parts; SigLIP2 knows what things are, and reads."""
    from transformers import Dinov2Model

    return nn.ModuleList([pretrained.load(Dinov2Model, DINO), siglip.picture_tower()])


class Network(nn.Module):
    """All that is learnt. The towers are lent to it and stay as they are, since other models share them."""

    def __init__(self) -> None:
        super().__init__()
        widths = 384, siglip.WIDTH
        self.steering = nn.ModuleList(_Steering(width) for width in widths)
        self.heads = nn.ModuleList(_Head([width * len(_TAPS) for width in widths]) for _ in range(_HEADS))

    def forward(self, towers: Any, pixels: Tensor, patches: int = PATCHES) -> Tensor:
        """(pictures, heads, rows, columns) of densities, from (pictures, 3, height, width) between 0 and 1."""
        shapes, meanings = towers
        height, width = pixels.shape[-2:]
        fine, coarse = (_grid(height, width, count) for count in (patches, patches * _COARSE))
        with torch.autocast(pixels.device.type, torch.bfloat16, enabled=shapes.dtype == torch.bfloat16):
            tokens = shapes.embeddings(_input(pixels, fine, _PATCH, pretrained.IMAGENET))
            features = [self.steering[0](shapes.encoder.layer, tokens, fine)]
            tokens = meanings.embeddings(_input(pixels, coarse, 16, ((0.5,) * 3,) * 2), interpolate_pos_encoding=True)
            layers = [partial(layer, attention_mask=None) for layer in meanings.encoder.layers]
            features.append(self.steering[1](layers, tokens, coarse))
            logits = torch.cat([head(features) for head in self.heads], 1)
        maps = logits.float().flatten(2).softmax(-1).view(logits.shape)
        return blurred(maps, _SPREAD * _CELLS * patches**0.5)


class _Steering(nn.Module):
    """Runs a frozen tower with a convolutional adapter beside each layer, and returns the tapped layers' patches."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.down = nn.ModuleList(nn.Linear(width, _BOTTLENECK) for _ in range(_DEPTH))
        self.mix = nn.ModuleList(nn.Conv2d(_BOTTLENECK, _BOTTLENECK, 3, padding=1) for _ in range(_DEPTH))
        self.up = nn.ModuleList(nn.Linear(_BOTTLENECK, width) for _ in range(_DEPTH))
        for parameter in self.up.parameters():
            nn.init.zeros_(parameter)

    def forward(self, layers: Sequence[nn.Module], tokens: Tensor, grid: tuple[int, int]) -> Tensor:
        count, tapped = grid[0] * grid[1], []
        for depth, (layer, down, mix, up) in enumerate(zip(layers, self.down, self.mix, self.up, strict=True), 1):
            patches = tokens[:, -count:]  # DINOv2's class token comes first
            hidden = functional.gelu(down(_normal(patches))).unflatten(1, grid).movedim(-1, 1)
            hidden = functional.gelu(mix(hidden)).flatten(2).mT
            nudge = up(functional.dropout(hidden, _DROPOUT, self.training)) * patches.detach().std(-1, keepdim=True)
            tokens = layer(tokens) + functional.pad(nudge, (0, 0, tokens.shape[1] - count, 0))
            if depth in _TAPS:
                tapped.append(_normal(tokens[:, -count:]))
        return torch.cat(tapped, -1).unflatten(1, grid).movedim(-1, 1)


class _Head(nn.Module):
    """Logits from both towers' features. Attention lets things compete, and places give the bias to the centre."""

    def __init__(self, widths: Sequence[int]) -> None:
        super().__init__()
        self.reads = nn.ModuleList(nn.Conv2d(width, _WIDTH, 1) for width in widths)
        self.place = nn.Conv2d(4, _WIDTH, 1)
        self.before, self.after = _local(), _local()
        self.compete = nn.TransformerEncoderLayer(_WIDTH, 4, 2 * _WIDTH, 0.1, "gelu", batch_first=True, norm_first=True)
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


def _normal(tokens: Tensor) -> Tensor:
    return functional.layer_norm(tokens, tokens.shape[-1:])


def _grid(height: int, width: int, patches: float) -> tuple[int, int]:
    """Rows and columns of about that many patches, as near to square as they can be."""
    rows, columns = (
        round(min(max((patches * ratio) ** 0.5, 1), patches)) for ratio in (height / width, width / height)
    )
    return rows, columns


def _input(pixels: Tensor, grid: tuple[int, int], patch: int, scaling: Sequence[Sequence[float]]) -> Tensor:
    mean, deviation = pixels.new_tensor(scaling)[..., None, None]
    size = grid[0] * patch, grid[1] * patch
    return (functional.interpolate(pixels, size, mode="bilinear", antialias=True) - mean) / deviation


@pretrained.once
def _shipped() -> Network:
    network = Network()
    network.load_state_dict(load_file(SHIPPED))
    return network.eval()
