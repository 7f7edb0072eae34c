"""A detector is the shipped trunk under a head: the shipped head, or one learnt for a design."""

import json
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from safetensors import SafetensorError
from safetensors.torch import load, save
from torch import Tensor, nn

from roomwise.errors import BadInput
from roomwise.models.vision import pretrained
from roomwise.models.vision.signs import boxes, network

WEIGHTS = Path(__file__).parents[2] / "weights" / "signs.safetensors"
LONGEST = 640  # a larger picture is shrunk to this
THRESHOLD = 0.5

_CANDIDATES = 400  # cells of one picture


class Found(NamedTuple):
    label: str
    confidence: float  # that a sign is there and has this label
    box: boxes.Box
    chances: dict[str, float]  # of each label, if it is a sign; what is short of 1 is "some other sign"


class Detector:
    def __init__(self, labels: Sequence[str], head: network.Head) -> None:
        self.labels = tuple(labels)
        self.head = head.eval().requires_grad_(False)

    @staticmethod
    def shipped() -> "Detector":
        return _shipped().detector

    @staticmethod
    def from_bytes(data: bytes) -> "Detector":
        try:
            tensors = load(data)
            if _text(tensors["made_for"]) != _shipped().fingerprint:
                raise BadInput("This sign detector was learnt with another version of Roomwise. Learn it again.")
            return _unpacked(tensors)
        except (SafetensorError, KeyError, ValueError, TypeError, RuntimeError):
            raise BadInput("This is not a sign detector that Roomwise learnt, or it is damaged.") from None

    def to_bytes(self) -> bytes:
        """About 80 kB of safetensors."""
        return packed(nn.ModuleDict({"head": self.head}), self.labels, made_for=_shipped().fingerprint)

    def find(
        self, pictures: Sequence[Image.Image], threshold: float = THRESHOLD, longest: int = LONGEST
    ) -> list[list[Found]]:
        """The signs in each RGB picture, surest first, with boxes in that picture's own pixels."""
        return [find_with([self], picture, threshold, longest)[0] for picture in pictures]

    def _read(self, seen: Tensor, cells: Tensor, threshold: float, scale: Tensor, size: tuple[int, int]) -> list[Found]:
        guess = self.head(seen)
        chances = guess.meaning.softmax(-1)[:, :-1]
        confidence, best = (guess.presence.sigmoid() * chances.amax(-1)).topk(min(_CANDIDATES, len(cells)))
        best, sure = best[confidence >= threshold], confidence[confidence >= threshold].numpy()
        corners = network.to_boxes(guess.shape[best], cells[best]).mul(scale).numpy().clip(0, size * 2)
        found = []
        for index in boxes.distinct(corners, sure):
            agreeing = (boxes.overlaps(corners[index], corners)[0] > 0.6) * sure  # their mean is steadier
            if agreeing.any():  # an empty box doesn't overlap even itself
                x0, y0, x1, y1 = np.average(corners, 0, agreeing).tolist()
                each = dict(zip(self.labels, chances[best[index]].tolist(), strict=True))
                found.append(Found(max(each, key=each.__getitem__), float(sure[index]), (x0, y0, x1, y1), each))
        return found


@torch.no_grad()
def find_with(
    detectors: Sequence[Detector],
    picture: Image.Image,
    threshold: float = THRESHOLD,
    longest: int = LONGEST,
    zoom: float = 1,
) -> list[list[Found]]:
    """What each detector finds in one picture, for little more than the cost of one. `zoom` may enlarge it."""
    shrink = min(zoom, longest / max(picture.size))
    width, height = (max(1, round(side * shrink)) for side in picture.size)
    pixels = np.array(picture.resize((width, height), Image.Resampling.BILINEAR))
    seen, cells = features(torch.from_numpy(pixels)[None])[0].float(), network.cells(height, width)
    scale = torch.tensor([picture.width / width, picture.height / height] * 2)
    return [detector._read(seen, cells, threshold, scale, picture.size) for detector in detectors]


def features(pixels: Tensor) -> Tensor:
    """What the shipped trunk sees in each cell of each picture."""
    seen: Tensor = _shipped().trunk(pixels)
    return seen


def packed(parts: nn.Module, labels: Sequence[str], **notes: str) -> bytes:
    """Texts are stored as tensors, because safetensors reads metadata only from files."""
    tensors = {name: part.half().contiguous() for name, part in parts.state_dict().items() if part.is_floating_point()}
    texts = {"labels": json.dumps(list(labels)), **notes}
    return save(tensors | {name: torch.tensor(list(text.encode()), dtype=torch.uint8) for name, text in texts.items()})


class _Shipped(NamedTuple):
    trunk: network.Trunk
    detector: Detector
    fingerprint: str


@pretrained.once
def _shipped() -> _Shipped:
    data, trunk = WEIGHTS.read_bytes(), network.Trunk()
    tensors = load(data)
    trunk.load_state_dict(_within("trunk.", tensors))
    trunk.eval().requires_grad_(False).to(pretrained.PRECISION).to(memory_format=torch.channels_last)
    return _Shipped(trunk, _unpacked(tensors), sha256(data).hexdigest()[:16])


def _unpacked(tensors: dict[str, Tensor]) -> Detector:
    labels = json.loads(_text(tensors["labels"]))
    head = network.Head(len(labels))
    head.load_state_dict(_within("head.", tensors))
    return Detector(labels, head)


def _within(prefix: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name.removeprefix(prefix): tensor for name, tensor in tensors.items() if name.startswith(prefix)}


def _text(tensor: Tensor) -> str:
    return tensor.numpy().tobytes().decode()
