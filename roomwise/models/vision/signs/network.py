"""A YOLO-style detector: each cell of three grids says whether a sign is centred near it, its box and its meaning.

The trunk does the seeing and is shared by all detectors. The head is small and reads one cell at a time, so a new
one can be fitted to stored features in seconds.
"""

from functools import lru_cache
from typing import NamedTuple

import timm
import torch
from torch import Tensor, nn

RESNET = "resnet18.a1_in1k"
STRIDES = (8, 16, 32)
FEATURES = 192

_PYRAMID = 128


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
        maps = self.resnet(((pixels - 114.0) / 58).to(next(self.parameters()).dtype).permute(0, 3, 1, 2))
        maps = [across(level) for across, level in zip(self.across, [*maps, self.deeper(maps[-1])], strict=True)]
        for level in (1, 0):
            height, width = maps[level].shape[2:]
            maps[level] = maps[level] + nn.functional.interpolate(maps[level + 1], scale_factor=2)[..., :height, :width]
        levels = [tower(level) for tower, level in zip(self.towers, maps, strict=True)]
        return torch.cat([level.permute(0, 2, 3, 1).flatten(1, 2) for level in levels], 1)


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
