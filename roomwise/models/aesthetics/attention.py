"""Where a person looked, as one small map a second."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

WIDTH, HEIGHT = 32, 18
Maps = NDArray[np.float32]

_DEGREE = 1 / 50  # of the video's width: a 27-inch screen, 65 cm away, spans about 50°


def maps(seconds: NDArray[np.float64], gaze: NDArray[np.float64], length: int, aspect: float) -> Maps:
    """(length, HEIGHT, WIDTH): each second's gaze points, blurred by a degree. Empty where none was on the video.

    `gaze` is x and y as shares of the video's width and height, and `aspect` the one over the other.
    """
    on_video = ((gaze >= 0) & (gaze <= 1)).all(axis=1)
    across = _blurred(gaze[on_video, 0], WIDTH, _DEGREE)
    down = _blurred(gaze[on_video, 1], HEIGHT, _DEGREE * aspect)
    windows = (np.floor(seconds[on_video]) == second for second in range(length))
    return _scaled(np.array([down[window].T @ across[window] for window in windows]))


def from_densities(densities: Iterable[NDArray[np.floating]]) -> Maps:
    """Predicted gaze, in the same form."""
    pictures = (Image.fromarray(np.asarray(density, np.float32)) for density in densities)
    return _scaled(np.array([picture.resize((WIDTH, HEIGHT), Image.Resampling.BOX) for picture in pictures]))


def _blurred(points: NDArray[np.float64], cells: int, sigma: float) -> NDArray[np.float64]:
    centres = (np.arange(cells) + 0.5) / cells
    return np.exp(-0.5 * ((centres - points[:, None]) / max(sigma, 0.5 / cells)) ** 2)


def _scaled(heat: NDArray[np.floating]) -> Maps:
    peaks = heat.max(axis=(1, 2), keepdims=True)
    return np.asarray(heat / np.where(peaks > 0, peaks, 1), np.float32)
