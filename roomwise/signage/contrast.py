"""The contrast between a sign's ink and its plate."""

import cv2
import numpy as np
from PIL import Image

from roomwise.rooms import colour

_RIM = 0.1  # of each side, left out: a frame or a wall isn't what is read


def contrast(sign: Image.Image) -> float | None:
    """From 1 to 21, as for text on a screen: the lighter tone's luminance over the darker's, each plus 0.05."""
    top, left = round(sign.height * _RIM), round(sign.width * _RIM)
    inner = np.asarray(sign.convert("RGBA"))[top : sign.height - top, left : sign.width - left]
    solid = inner[inner[..., 3] > 127][:, :3]
    if not len(solid):
        return None
    greys = cv2.cvtColor(solid[None], cv2.COLOR_RGB2GRAY)
    light = cv2.threshold(greys, 0, 1, cv2.THRESH_OTSU)[1][0] > 0
    tones = (np.median(part, axis=0).astype(np.uint8) for part in (solid[light], solid[~light]) if len(part))
    luminances = [colour.reflectance(f"#{tone.tobytes().hex()}") + 0.05 for tone in tones]
    return round(max(luminances) / min(luminances), 2)
