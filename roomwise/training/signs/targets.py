"""What each cell of the grids should say about a scene, and the loss when it doesn't."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from roomwise.models.vision.signs import network
from roomwise.models.vision.signs.boxes import Box

EMPTY = -1

_LENGTHS = torch.tensor([(0, 64), (40, 160), (100, 1e9)])  # of the signs that each grid answers for


class Targets(NamedTuple):
    """One row for each cell."""

    label: Tensor  # of the sign that it lies on, or EMPTY
    central: Tensor  # it must announce that sign; the sign's other cells may or may not
    shape: Tensor


def targets(boxes: Sequence[Box], labels: Sequence[int], side: int) -> Targets:
    cells = network.cells(side, side)
    label, central = torch.full((len(cells),), EMPTY), torch.zeros(len(cells), dtype=torch.bool)
    shape = torch.zeros(len(cells), 4)
    if boxes:
        corners = torch.tensor(boxes, dtype=torch.float32)
        sides = corners[:, 2:] - corners[:, :2]
        offsets = (cells[:, None, :2] - (corners[:, :2] + sides / 2)).abs()
        distance = (offsets / torch.maximum(sides / 2, cells[:, None, 2:] * 1.1)).amax(-1)
        lengths, longest = _LENGTHS[(cells[:, 2] / network.STRIDES[0]).log2().round().long()], sides.amax(1)
        distance[(longest < lengths[:, :1]) | (longest > lengths[:, 1:])] = torch.inf
        nearest, sign = distance.min(1)
        on, central = nearest < 0.9, nearest < 0.5
        label[on], shape[on] = torch.tensor(labels)[sign[on]], network.to_shapes(corners[sign[on]], cells[on])
    return Targets(label, central, shape)


def loss(guess: network.Guess, wanted: Targets, weights: Tensor | float = 1) -> Tensor:
    """For each central cell. A label past the head's own is "some other sign". `weights` count a cell as several."""
    on, other = wanted.label != EMPTY, guess.meaning.shape[-1] - 1
    presence = functional.binary_cross_entropy_with_logits(guess.presence, wanted.central.float(), reduction="none")
    shape = functional.smooth_l1_loss(guess.shape, wanted.shape, reduction="none", beta=0.1).sum(-1)
    meaning = functional.cross_entropy(guess.meaning, wanted.label.clamp(0, other), reduction="none")
    each = presence * (wanted.central | ~on) + (shape + meaning) * (0.2 * on + 0.8 * wanted.central)
    return (each * weights).sum() / wanted.central.sum().clamp(1)
