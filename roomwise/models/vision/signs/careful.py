"""A slower, surer look at a still picture: the shipped detector proposes at several scales, and SigLIP2 checks."""

import tomllib
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from roomwise.models.vision import siglip
from roomwise.models.vision.signs import boxes
from roomwise.models.vision.signs.detector import THRESHOLD, Detector, Found, find_with, surest

_SCALES = (1280, 640, 320)  # a picture's longer side
_ZOOM = 1.5  # the most that a picture is enlarged
_WORTH_CHECKING = 0.15
_CHECKED = 24  # boxes in a picture
_CLOSE_UP = 0.6  # how sure SigLIP2 must be, unaided, that the whole picture is a sign
_DOUBTS = 0.005, 0.002  # added to the detector's chances and to SigLIP2's, so that neither has a veto
_LEGIBLE, _DEFERENCE = 128, 0.1  # from so many pixels, the detector doubts its meaning this much more
_STRICTNESS = 0.4  # SigLIP2 too readily calls a far sign a blur


def find_carefully(picture: Image.Image, threshold: float = THRESHOLD) -> list[Found]:
    """As `Detector.shipped().find` gives for one picture, in about a second."""
    proposed = proposals(picture)
    weighed = map(_weighed, proposed, second_opinions(picture, [sign.box for sign in proposed]))
    found = surest([sign for sign in weighed if sign.confidence >= threshold])
    # A close-up of words or of an unusual drawing gives no box, or only one round its arrow.
    if all(sign.label.startswith("arrow") and sign.box[2] - sign.box[0] > picture.width / 8 for sign in found):
        whole = (0.0, 0.0, float(picture.width), float(picture.height))
        (opinion,) = second_opinions(picture, [whole])
        sign = _named(whole, opinion.sum(), opinion / opinion.sum())
        if (
            opinion.sum() > _CLOSE_UP
            and sign.confidence >= threshold
            and not (found and sign.label.startswith("arrow"))
        ):
            return [sign]
    return found


def proposals(picture: Image.Image) -> list[Found]:
    sides = {min(side, round(max(picture.size) * _ZOOM)) for side in _SCALES}
    found = [
        sign
        for side in sorted(sides)
        for sign in find_with([Detector.shipped()], picture, _WORTH_CHECKING, side, _ZOOM)[0]
    ]
    return surest(found)[:_CHECKED]


def second_opinions(picture: Image.Image, regions: list[boxes.Box]) -> boxes.Floats:
    """(regions, labels): SigLIP2's chances. What is short of 1 is the chance of anything else."""
    choices, owners = _choices()
    return choices.chances(siglip.embed_pictures([_cut(picture, box) for box in regions])) @ owners


def _weighed(sign: Found, opinion: boxes.Floats) -> Found:
    """Multiplies the two networks' chances of each label, and of none, so that they must agree on the meaning."""
    own = np.array(list(sign.chances.values())) * sign.confidence / sign.chances[sign.label]
    first, second = (
        np.append(each, 1 - each.sum()) + doubt for each, doubt in zip((own, opinion), _DOUBTS, strict=True)
    )
    labels, none = (first * second)[:-1], first[-1] * second[-1] * _STRICTNESS
    legible = min(1, max(sign.box[2] - sign.box[0], sign.box[3] - sign.box[1]) / _LEGIBLE) ** 2
    meanings = (first[:-1] + _DEFERENCE * legible) * second[:-1]
    return _named(sign.box, labels.sum() / (labels.sum() + none), meanings / meanings.sum())


def _named(box: boxes.Box, presence: float, chances: boxes.Floats) -> Found:
    labels = Detector.shipped().labels
    each = dict(zip(labels, chances.tolist(), strict=True))
    return Found(labels[chances.argmax()], float(presence * chances.max()), box, each)


def _cut(picture: Image.Image, box: boxes.Box) -> Image.Image:
    """With a little of what is round it."""
    margin = 0.15 * max(box[2] - box[0], box[3] - box[1])
    x0, y0, x1, y1 = np.add(box, (-margin, -margin, margin, margin)).clip(0, picture.size * 2).tolist()
    return picture.resize((siglip.SIDE,) * 2, Image.Resampling.BICUBIC, (x0, y0, x1, y1))


@cache
def _choices() -> tuple[siglip.Choices, boxes.Floats]:
    """And which label each choice counts for, as (choices, labels)."""
    told = tomllib.loads(Path(__file__).with_name("meanings.toml").read_text(encoding="utf-8"))
    options = [
        *told["signs"].items(),
        *((label, [f'a sign that says "{word}"']) for label, words in told["words"].items() for word in words),
        *((None, [thing]) for thing in told["others"]["things"]),
    ]
    choices = siglip.Choices({texts[0]: [f"a photo of {text}." for text in texts] for _, texts in options})
    return choices, np.array([[owner == label for label in Detector.shipped().labels] for owner, _ in options], float)
