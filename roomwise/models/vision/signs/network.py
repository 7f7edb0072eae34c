"""A YOLO-style detector: each cell of three grids says whether a sign is centred near it, its box and its meaning.

A reader then looks at each box enlarged, through the same ResNet, to tell like meanings apart. The trunk does the
seeing and is shared by all detectors. Heads and readers are small, so new ones are fitted in seconds.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import timm
import torch
from numpy.typing import ArrayLike
from PIL import Image
from torch import Tensor, nn

RESNET = "resnet18.a1_in1k"
STRIDES = (8, 16, 32)
FEATURES = 192

_PYRAMID = 128
_CLOSE_UP = 64  # pixels, square
_PARTS = 4  # across a close-up
_DETAILS = 48 + 128 + 256  # features of a part


class Guess(NamedTuple):
    """What the head says of each cell."""

    presence: Tensor  # a logit
    shape: Tensor  # the centre's offset and the logarithms of the sides, in strides
    meaning: Tensor  # a logit for each label, and a last one for "some other sign"


class Trunk(nn.Module):
    """ResNet-18's first three stages and a lighter fourth, under a feature pyramid."""

    def __init__(self) -> None:
        super().__init__()
        self.resnet = timm.create_model(RESNET, features_only=True, out_indices=(2, 3))
        self.deeper = nn.Sequential(_block(256, 256, stride=2), _block(256, 256))
        self.across = nn.ModuleList(nn.Conv2d(width, _PYRAMID, 1) for width in (128, 256, 256))
        self.towers = nn.ModuleList(
            nn.Sequential(_block(_PYRAMID, _PYRAMID), _block(_PYRAMID, FEATURES)) for _ in STRIDES
        )

    def forward(self, pixels: Tensor) -> Tensor:
        """(pictures, cells, FEATURES), from RGB bytes as (pictures, height, width, 3)."""
        maps = self.resnet(self._scaled(pixels))
        maps = [across(level) for across, level in zip(self.across, [*maps, self.deeper(maps[-1])], strict=True)]
        for level in (1, 0):
            height, width = maps[level].shape[2:]
            maps[level] = maps[level] + nn.functional.interpolate(maps[level + 1], scale_factor=2)[..., :height, :width]
        levels = [tower(level) for tower, level in zip(self.towers, maps, strict=True)]
        return torch.cat([level.permute(0, 2, 3, 1).flatten(1, 2) for level in levels], 1)

    def details(self, close_ups: Tensor) -> Tensor:
        """(close-ups, parts, details): each part's colours, and what two stages of the ResNet see in it."""
        pixels = self._scaled(close_ups)
        fine, coarse = self.resnet(pixels)
        colours = nn.functional.pixel_unshuffle(nn.functional.avg_pool2d(pixels, 4), 4)
        return torch.cat([colours, nn.functional.avg_pool2d(fine, 2), coarse], 1).flatten(2).mT.contiguous()

    def _scaled(self, pixels: Tensor) -> Tensor:
        return ((pixels - 114.0) / 58).to(next(self.parameters()).dtype).permute(0, 3, 1, 2)


class Head(nn.Module):
    def __init__(self, labels: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(FEATURES, FEATURES)
        self.place = nn.Linear(FEATURES, 5)
        self.meaning = nn.Linear(FEATURES, labels + 1)
        nn.init.constant_(self.place.bias[:1], -5)  # nearly every cell is empty

    def forward(self, features: Tensor) -> Guess:
        hidden = self.hidden(features).relu()
        place = self.place(hidden).float()
        return Guess(place[..., 0], place[..., 1:], self.meaning(hidden).float())


class Reader(nn.Module):
    """From a close-up's details to a logit for each label, and a last one for anything else."""

    def __init__(self, labels: int) -> None:
        super().__init__()
        self.level = nn.BatchNorm1d(_DETAILS, affine=False)
        self.each = nn.Sequential(nn.Linear(_DETAILS, 64), nn.ReLU())
        self.whole = nn.Sequential(nn.Linear(64 * _PARTS**2, 128), nn.ReLU(), nn.Linear(128, labels + 1))

    def forward(self, details: Tensor) -> Tensor:
        logits: Tensor = self.whole(self.each(self.level(details.flatten(0, 1))).view(len(details), -1))
        return logits.float()


def cut(picture: Image.Image, boxes: ArrayLike) -> Tensor:
    """Close-ups as RGB bytes, (boxes, side, side, 3), each with a little of what is round its box."""
    corners = np.reshape(boxes, (-1, 4))
    corners = corners + np.tile(corners[:, 2:] - corners[:, :2], 2) * (-0.08, -0.08, 0.08, 0.08)
    close_ups = np.empty((len(corners), _CLOSE_UP, _CLOSE_UP, 3), np.uint8)
    for close_up, box in zip(close_ups, corners.clip(0, picture.size * 2).tolist(), strict=True):
        close_up[:] = np.asarray(picture.resize((_CLOSE_UP, _CLOSE_UP), Image.Resampling.BILINEAR, tuple(box)))
    return torch.from_numpy(close_ups)


@lru_cache(16)
def cells(height: int, width: int) -> Tensor:
    """Each cell's x, y and stride, in the trunk's order."""
    grids = [
        torch.cartesian_prod(torch.arange(0.0, height, stride), torch.arange(0.0, width, stride), torch.tensor([1.0]))
        * torch.tensor([1, 1, stride])
        for stride in STRIDES
    ]
    return torch.cat(grids)[:, [1, 0, 2]]


def to_boxes(shapes: Tensor, cells: Tensor) -> Tensor:
    centres, halves = cells[:, :2] + shapes[:, :2] * cells[:, 2:], shapes[:, 2:].exp() * cells[:, 2:] * 2
    return torch.cat([centres - halves, centres + halves], 1)


def to_shapes(boxes: Tensor, cells: Tensor) -> Tensor:
    centres, halves = (boxes[:, :2] + boxes[:, 2:]) / 2, (boxes[:, 2:] - boxes[:, :2]) / 2
    return torch.cat([(centres - cells[:, :2]) / cells[:, 2:], (halves / cells[:, 2:] / 2).log()], 1)


def _block(before: int, after: int, stride: int = 1) -> nn.Module:
    return nn.Sequential(nn.Conv2d(before, after, 3, stride, 1, bias=False), nn.BatchNorm2d(after), nn.ReLU(True))
