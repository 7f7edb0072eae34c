"""Lays a heat map over a picture."""

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image


def over(picture: Image.Image, heat: NDArray[np.floating]) -> Image.Image:
    """What is cold is dimmed, and what is hot glows. `heat` may have any size and scale."""
    levels = np.asarray(255 * (heat / (heat.max() or 1)) ** 0.6, np.uint8)  # the root brings out lesser peaks
    colours = Image.fromarray(cv2.applyColorMap(levels, cv2.COLORMAP_INFERNO)[..., ::-1])
    return Image.blend(picture, colours.resize(picture.size, Image.Resampling.BILINEAR), 0.6)
