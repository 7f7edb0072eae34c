"""Sums a map of predicted gaze up: the spots that draw the eye, and the share that each thing gets."""

from collections.abc import Sequence

import cv2
import numpy as np
from scipy import ndimage

from roomwise.models.vision.gaze import Density
from roomwise.rooms.model import Region, Spot

_SIDE = 128
_REACH = 0.12  # of the picture's side: about what one fixation takes in, in the study that the model learnt from
_FAINTEST = 0.05  # the share of gaze that makes a spot


def spots(density: Density, regions: Sequence[Region] = ()) -> tuple[Spot, ...]:
    """Strongest first. Each peak takes the gaze that is within reach of it and nearer to no other."""
    small = _small(density)
    reach = _REACH * small.size**0.5
    peaks = (small == ndimage.maximum_filter(small, 2 * round(reach) + 1)) & (small > 1.5 * small.mean())
    if not peaks.any():
        return ()
    distance, nearest = ndimage.distance_transform_edt(~peaks, return_indices=True)
    shares = np.zeros_like(small)
    np.add.at(shares, tuple(nearest), small * (distance <= reach))
    owners, (height, width) = _owners(small, regions), small.shape
    found = [
        Spot(
            x=round((column + 0.5) / width, 3),
            y=round((row + 0.5) / height, 3),
            attention=_share(shares[row, column]),
            region=int(owners[row, column]) - 1 if owners[row, column] else None,
        )
        for row, column in np.argwhere(shares >= _FAINTEST)
    ]
    return tuple(sorted(found, key=lambda spot: -spot.attention))


def attended(density: Density, regions: Sequence[Region]) -> tuple[Region, ...]:
    small = _small(density)
    _, *shares = np.bincount(_owners(small, regions).ravel(), small.ravel(), minlength=len(regions) + 1)
    return tuple(r.model_copy(update={"attention": _share(share)}) for r, share in zip(regions, shares, strict=True))


def _small(density: Density) -> Density:
    scale = _SIDE / density.size**0.5
    size = [max(1, round(side * scale)) for side in density.shape[::-1]]
    small = np.asarray(cv2.resize(density, size, interpolation=cv2.INTER_AREA), np.float32)
    return small / float(small.sum())


def _owners(density: Density, regions: Sequence[Region]) -> np.ndarray:
    """For each pixel, one more than the index of the smallest region on it: a cushion's gaze isn't the sofa's."""
    owners = np.zeros(density.shape, int)
    boxes = np.array([region.box for region in regions]).reshape(-1, 2, 2) * density.shape[::-1]
    for index in np.argsort(-np.diff(boxes, axis=1).prod(axis=(1, 2))):
        (left, top), (right, bottom) = boxes[index].round().astype(int)
        owners[top:bottom, left:right] = index + 1
    return owners


def _share(value: float) -> float:
    return min(1.0, round(float(value), 3))
