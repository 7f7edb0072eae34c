"""Boxes are x0, y0, x1, y1 in pixels, from a picture's top left corner."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Box = tuple[float, float, float, float]
Floats = NDArray[np.floating]


def overlaps(these: ArrayLike, those: ArrayLike) -> Floats:
    """(these, those): intersection over union."""
    shared, first, second = _areas(these, those)
    return shared / (first + second - shared)


def covered(these: ArrayLike, those: ArrayLike) -> Floats:
    """(these, those): the share of each of these that lies in each of those."""
    shared, first, _ = _areas(these, those)
    return shared / first


def bounds(points: Floats) -> Box:
    (x0, y0), (x1, y1) = points.min(0).tolist(), points.max(0).tolist()
    return x0, y0, x1, y1


def distinct(boxes: ArrayLike, scores: ArrayLike, nested: bool = False) -> list[int]:
    """The best box of each sign, best first. Unless `nested`, one inside another is its part, like an exit's arrow."""
    inside = covered(boxes, boxes) > (np.inf if nested else 0.7)
    same = (overlaps(boxes, boxes) > 0.4) | inside | inside.T
    kept: list[int] = []
    for index in np.argsort(-np.asarray(scores), kind="stable"):
        if not same[index, kept].any():
            kept.append(int(index))
    return kept


def _areas(these: ArrayLike, those: ArrayLike) -> tuple[Floats, Floats, Floats]:
    first, second = np.reshape(these, (-1, 1, 4)).astype(float), np.reshape(those, (1, -1, 4)).astype(float)
    shared = np.minimum(first[..., 2:], second[..., 2:]) - np.maximum(first[..., :2], second[..., :2])
    areas = [(boxes[..., 2:] - boxes[..., :2]).prod(-1).clip(1e-9) for boxes in (first, second)]
    return shared.clip(0).prod(-1), areas[0], areas[1]
