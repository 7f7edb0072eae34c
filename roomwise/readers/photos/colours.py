"""The colours of a photo's walls, floor and things, as they would be under white light and out of the shade."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from roomwise.models.vision import siglip
from roomwise.readers.photos import words
from roomwise.readers.photos.things import Box, Seen

Array = NDArray[np.floating]

_SIDE = 168
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
_GLOWING = ("window", "lighting", "screen", "window-covering", "mirror")
_WARMTH = (-0.25, 1.3)  # log(red / blue) of the light, from an overcast sky to a dim bulb that the camera half undid
_WHITE, _MOST_GAIN = 0.88, 3.0
_SOFTENING = np.float32(0.5)  # one patch is weaker evidence than a whole picture
_LEAST_SHOWN = {"wall": 0.002, "floor": 0.007}  # of the picture, to have a colour; every room shows some wall
_BURNT_OUT = 0.9


class Colours:
    def __init__(self, picture: Image.Image, things: Sequence[Seen]) -> None:
        self._things = things
        pixels = _linear(np.asarray(picture.resize((_SIDE, _SIDE), Image.Resampling.BOX)) / 255)
        self.surfaces = _surfaces(picture, pixels, things)
        lit = 1 - _covered([thing.box for thing in things if thing.kind.is_a(*_GLOWING)])
        self._burnt = pixels.min(-1) > _BURNT_OUT
        self._pixels = pixels / _light(pixels, lit, self.surfaces["ceiling"])

    def of_surface(self, name: str) -> str | None:
        weights = self.surfaces[name]
        return _dominant(self._pixels, weights, 0.85 if name == "wall" else 0.6) if self.shows(name) else None

    def extent(self, surface: str) -> Box | None:
        """The box round most of it."""
        if not self.shows(surface):
            return None
        weights, places = self.surfaces[surface], np.arange(_SIDE) / _SIDE
        (left, right), (top, bottom) = ([_quantile(places, weights.sum(a), q) for q in (0.1, 0.9)] for a in (0, 1))
        return left, top, right + 1 / _SIDE, bottom + 1 / _SIDE

    def shows(self, surface: str) -> bool:
        return bool(self.surfaces[surface].mean() >= _LEAST_SHOWN[surface])

    def of_thing(self, thing: Seen) -> str:
        """From the middle of its box, less the smaller things in front of it and the wall or floor behind."""
        left, top, right, bottom = thing.box
        places = (np.arange(_SIDE) + 0.5) / _SIDE
        across, down = ((places - (a + b) / 2) / (b - a + 1 / _SIDE) for a, b in ((left, right), (top, bottom)))
        middle = np.exp(-8 * (across[None] ** 2 + down[:, None] ** 2)) * _covered([thing.box])
        front = _covered([other.box for other in self._things if other.area < thing.area])
        if thing.kind.is_a("window-covering"):  # the middle is often the window
            middle = _covered([thing.box]) * np.where(self._burnt, 0.05, 1)
        weights = middle * (1 - 0.95 * front)
        for name in ("wall", "floor"):
            if self.shows(name) and not thing.kind.is_a("rug"):
                behind = _mode(self._pixels, self.surfaces[name], shade=1.0)
                weights = weights * (1 - 0.6 * behind)
        return _dominant(self._pixels, weights + 1e-9 * middle, 0.6, shade=1.0)


def _surfaces(picture: Image.Image, pixels: Array, things: Sequence[Seen]) -> dict[str, Array]:
    """How likely each pixel is to be bare wall, floor and ceiling."""
    choices, patches = _surface_choices(), siglip.embed_patches(picture)
    chances = choices.chances(patches.reshape(-1, siglip.WIDTH) * _SOFTENING).reshape(*patches.shape[:2], -1)
    free = 1 - _covered([thing.box for thing in things])
    smooth = np.exp(-ndimage.gaussian_gradient_magnitude(np.log(pixels @ _LUMINANCE + 0.02), 1.0) / 0.1)
    height = np.linspace(0, 1, _SIDE)[:, None]
    likely = {
        "wall": np.interp(height, (0, 0.2, 0.55, 0.85), (0.5, 1, 1, 0.05)) * smooth,
        "floor": np.interp(height, (0.5, 0.75), (0, 1)),
        "ceiling": np.interp(height, (0.15, 0.35), (1, 0)) * smooth,
    }
    keys = np.array([key.partition("/")[0] for key in choices.keys])
    return {name: _enlarged(chances[..., keys == name].sum(-1)) ** 1.5 * prior * free for name, prior in likely.items()}


def _enlarged(grid: Array) -> Array:
    return np.asarray(ndimage.zoom(grid, _SIDE / len(grid), order=1, mode="nearest", grid_mode=True))


@cache
def _surface_choices() -> siglip.Choices:
    named = words()["surfaces"].items()
    return siglip.Choices({f"{key}/{name}": [f"a photo of {name}."] for key, names in named for name in names})


def _light(pixels: Array, lit: Array, ceiling: Array) -> Array:
    """What white looks like here. Only a warm or slightly cool cast is taken for the light's, so paint stays paint."""
    luminance = pixels @ _LUMINANCE
    logs = np.log(pixels + 1e-3)
    warmth, tint = logs[..., 0] - logs[..., 2], logs[..., 1] - (0.55 * logs[..., 0] + 0.45 * logs[..., 2])
    bright = _quantile(luminance, lit + 1e-6, 0.97)
    could_be_white = (warmth > _WARMTH[0]) & (warmth < _WARMTH[1]) & (np.abs(tint) < 0.2) & (pixels.min(-1) < 0.97)
    weights = could_be_white * lit * ((luminance / (bright + 1e-6)).clip(0, 1) ** 2 + 3 * ceiling)
    exposure = np.clip(bright / _WHITE, 1 / _MOST_GAIN, 1)
    if weights.mean() < 0.005:
        return np.full(3, exposure)
    cast, green = _quantile(warmth, weights, 0.3), np.clip(_quantile(tint, weights, 0.5), -0.025, 0.025)
    light = np.exp([0.45 * cast, green, -0.55 * cast])
    return np.asarray(exposure * light / (light @ _LUMINANCE))


def _mode(pixels: Array, weights: Array, shade: float) -> Array:
    """How near each pixel is to the commonest colour. `shade` is how much lightness counts beside hue."""
    logs = np.log(pixels + 0.02)
    lightness = logs.mean(-1, keepdims=True)
    points = np.concatenate([(logs - lightness) / 0.14, shade * lightness / 0.5], axis=-1)
    shares = np.cumsum(weights.ravel()) / weights.sum()
    sample = points.reshape(-1, 4)[np.searchsorted(shares, np.linspace(0.002, 0.998, 250))]
    crowds = np.exp(-((sample[:, None] - sample[None]) ** 2).sum(-1) / 2).sum(1)
    return np.asarray(np.exp(-((points - sample[crowds.argmax()]) ** 2).sum(-1) / 2))


def _dominant(pixels: Array, weights: Array, lit: float, shade: float = 0.4) -> str:
    """The commonest colour, as bright as the quantile `lit` of its pixels."""
    weights = weights * _mode(pixels, weights, shade)
    mean = np.tensordot(weights, pixels, 2) / weights.sum()
    colour = mean * _quantile(pixels @ _LUMINANCE, weights, lit) / (mean @ _LUMINANCE + 1e-9)
    colour = colour / max(1.0, colour.max())
    encoded = np.where(colour < 0.0031308, 12.92 * colour, 1.055 * colour ** (1 / 2.4) - 0.055)
    return "#" + bytes(np.rint(255 * encoded).astype(np.uint8)).hex()


def _linear(encoded: Array) -> Array:
    return np.where(encoded < 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def _quantile(values: Array, weights: Array, share: float) -> float:
    return float(np.quantile(values, share, weights=weights, method="inverted_cdf"))


def _covered(boxes: Sequence[Box]) -> Array:
    mask = np.zeros((_SIDE, _SIDE))
    for box in np.multiply(boxes, _SIDE):
        (left, top), (right, bottom) = np.floor(box[:2]).astype(int), np.ceil(box[2:]).astype(int)
        mask[top:bottom, left:right] = 1
    return mask
