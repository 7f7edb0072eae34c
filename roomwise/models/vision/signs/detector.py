"""A detector is the shipped trunk under a head and a reader: the shipped ones, or ones learnt for a design."""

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
_READ = 40  # boxes of one picture
_AFAR = 3  # a picture is also seen this many times smaller, for signs too large for the grids
_HEAD_SAY = 0.5  # in a meaning, beside the reader's 1


class Found(NamedTuple):
    label: str
    confidence: float  # that a sign is there and has this label
    box: boxes.Box
    chances: dict[str, float]  # of each label, if it is a sign; what is short of 1 is "some other sign"


class Detector:
    def __init__(self, labels: Sequence[str], head: network.Head, reader: network.Reader) -> None:
        self.labels = tuple(labels)
        self.head = head.eval().requires_grad_(False)
        self.reader = reader.eval().requires_grad_(False)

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
        """About 400 kB of safetensors."""
        return packed(
            nn.ModuleDict({"head": self.head, "reader": self.reader}), self.labels, made_for=_shipped().fingerprint
        )

    def find(
        self, pictures: Sequence[Image.Image], threshold: float = THRESHOLD, longest: int = LONGEST
    ) -> list[list[Found]]:
        """The signs in each RGB picture, surest first, with boxes in that picture's own pixels."""
        return [find_with([self], picture, threshold, longest)[0] for picture in pictures]

    def _find(self, picture: Image.Image, seen: Tensor, cells: Tensor, threshold: float) -> list[Found]:
        corners, presence, meaning = self._locate(seen, cells, threshold, picture.size)
        if not len(corners):
            return []
        read = self.reader(trunk().details(network.cut(picture, corners)).float())
        found = []
        for box, sure, row in zip(corners, presence, (read + _HEAD_SAY * meaning).softmax(-1), strict=True):
            chances = dict(zip(self.labels, row[:-1].tolist(), strict=True))
            label = max(chances, key=chances.__getitem__)
            found.append(Found(label, float(sure) * chances[label], boxes.bounds(box.reshape(2, 2)), chances))
        return surest([sign for sign in found if sign.confidence >= threshold])

    def _locate(
        self, seen: Tensor, cells: Tensor, threshold: float, size: tuple[int, int]
    ) -> tuple[boxes.Floats, Tensor, Tensor]:
        """The boxes that may hold a sign, the chance that each does, and the head's logits for its meaning."""
        guess = self.head(seen)
        presence, best = guess.presence.sigmoid().topk(min(_CANDIDATES, len(cells)))
        corners = network.to_boxes(guess.shape[best], cells[best]).numpy().clip(0, size * 2)
        likely = (presence.numpy() >= threshold) & (corners[:, 2:] - corners[:, :2] > 2).all(1)
        presence, best, corners = presence[likely], best[likely], corners[likely]
        kept = boxes.distinct(corners, presence.numpy(), nested=True)[:_READ]
        votes = (boxes.overlaps(corners[kept], corners) > 0.6) * presence.numpy()  # their mean is steadier
        return votes @ corners / votes.sum(1, keepdims=True), presence[kept], guess.meaning[best[kept]]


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
    (near, near_cells), (far, far_cells) = _seen(picture, shrink), _seen(picture, shrink / _AFAR)
    # Each look answers for its own sizes: the near one would see a large sign in pieces.
    small, large = near_cells[:, 2] < near_cells[-1, 2], far_cells[:, 2] > far_cells[0, 2]
    seen, cells = torch.cat([near[small], far[large]]), torch.cat([near_cells[small], far_cells[large]])
    return [detector._find(picture, seen, cells, threshold) for detector in detectors]


def surest(found: Sequence[Found]) -> list[Found]:
    """One for each sign, surest first. A whole sign beats its parts, such as an arrow, unless they are far surer."""
    corners, sure = np.reshape([sign.box for sign in found], (-1, 4)), np.array([sign.confidence for sign in found])
    inside = boxes.covered(corners, corners)
    part = (inside > 0.7) & (inside.T > 0.03) & (inside.T < 0.5) & (sure > 0.6 * sure[:, None])
    wholes = np.flatnonzero(~part.any(1))
    return [found[wholes[index]] for index in boxes.distinct(corners[wholes], sure[wholes])]


def trunk() -> network.Trunk:
    return _shipped().trunk


def _seen(picture: Image.Image, scale: float) -> tuple[Tensor, Tensor]:
    """The features of each cell at that scale, and the cells in the picture's own pixels."""
    width, height = (max(1, round(side * scale)) for side in picture.size)
    pixels = np.array(picture.resize((width, height), Image.Resampling.BILINEAR))
    return trunk()(torch.from_numpy(pixels)[None])[0].float(), network.cells(height, width) / scale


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
    head, reader = network.Head(len(labels)), network.Reader(len(labels))
    head.load_state_dict(_within("head.", tensors))
    reader.load_state_dict(_within("reader.", tensors))
    return Detector(labels, head, reader)


def _within(prefix: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name.removeprefix(prefix): tensor for name, tensor in tensors.items() if name.startswith(prefix)}


def _text(tensor: Tensor) -> str:
    return tensor.numpy().tobytes().decode()
