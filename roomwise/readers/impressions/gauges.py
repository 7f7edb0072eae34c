"""Measurements of a picture's pixels, which the ontology's dimensions name."""

import io
import math
from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

_AREA = 256 * 192  # every picture is measured at this many pixels, so that a camera's resolution doesn't count

Pixels = NDArray[np.uint8]


class Gauge(NamedTuple):
    what: str
    take: Callable[[Pixels], float]
    middle: float  # of ordinary rooms: see docs/models/impressions.md
    spread: float


def standard(picture: Image.Image) -> Pixels:
    scale = (_AREA / (picture.width * picture.height)) ** 0.5
    size = max(8, round(picture.width * scale)), max(8, round(picture.height * scale))
    return np.asarray(picture.resize(size, Image.Resampling.LANCZOS))


def _lab(pixels: Pixels) -> NDArray[np.float32]:
    return np.asarray(cv2.cvtColor(pixels.astype(np.float32) / 255, cv2.COLOR_RGB2Lab), np.float32)


def _lightness(pixels: Pixels) -> float:
    return float(_lab(pixels)[..., 0].mean())


def _detail(pixels: Pixels) -> float:
    """The log of the bits a pixel that it takes to store."""
    Image.fromarray(pixels).save(saved := io.BytesIO(), "JPEG", quality=75)
    return math.log(8 * saved.tell() / _AREA)


def _alignment(pixels: Pixels) -> float:
    """The structure tensor's coherence, weighted by contrast: 1 where every edge runs the way of its neighbours."""
    grey = _lab(pixels)[..., 0]
    dx, dy = cv2.Scharr(grey, -1, 1, 0), cv2.Scharr(grey, -1, 0, 1)
    xx, xy, yy = (cv2.GaussianBlur(product, (0, 0), 4) for product in (dx * dx, dx * dy, dy * dy))
    total = float((xx + yy).sum())
    return float(np.hypot(xx - yy, 2 * xy).sum()) / total if total > 1 else 1.0


def _natural_colours(pixels: Pixels) -> float:
    """The root of the share in the browns of wood and the greens of leaves, since a little of either goes far."""
    hue, saturation, value = np.moveaxis(cv2.cvtColor(pixels.astype(np.float32) / 255, cv2.COLOR_RGB2HSV), 2, 0)
    wood = (hue > 15) & (hue < 42) & (saturation > 0.35) & (saturation < 0.8) & (value > 0.2) & (value < 0.85)
    leaves = (hue > 60) & (hue < 150) & (saturation > 0.25) & (value > 0.12)
    return float(np.sqrt(wood.mean() + 3 * leaves.mean()))


GAUGES = {
    "lightness": Gauge("mean lightness", _lightness, 49, 12),
    "detail": Gauge("size as a JPEG", _detail, 0.25, 0.22),
    "alignment": Gauge("how well edges line up", _alignment, 0.63, 0.075),
    "natural-colours": Gauge("share of wood and leaf colours", _natural_colours, 0.27, 0.18),
}
