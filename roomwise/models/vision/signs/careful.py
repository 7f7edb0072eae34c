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
_WORTH_CHECKING = 0.1
_CHECKED = 24  # boxes in a picture
_LEGIBLE = 64  # pixels; SigLIP2 has less say about a smaller box
_CLOSE_UP = 0.9  # how sure it must be, unaided, that the whole picture is a sign


def find_carefully(picture: Image.Image, threshold: float = THRESHOLD) -> list[Found]:
    """As `Detector.shipped().find` gives for one picture, in about a second."""
    proposed = proposals(picture)
    whole = (0.0, 0.0, float(picture.width), float(picture.height))
    *seen, overall = second_opinions(picture, [*(sign.box for sign in proposed), whole])
    found = [_weighed(sign, opinion) for sign, opinion in zip(proposed, seen, strict=True)]
    found = [sign for sign in found if sign.confidence >= threshold]
    if not found and overall.sum() > _CLOSE_UP and overall.max() >= threshold:  # words only, or an unusual drawing
        found = [_named(whole, overall.sum(), overall / overall.sum())]
    return surest(found)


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
    chances = _choices().chances(siglip.embed_pictures([_cut(picture, box) for box in regions]))
    return chances[:, : len(Detector.shipped().labels)]


def _weighed(sign: Found, opinion: boxes.Floats) -> Found:
    """Adds the two networks' evidence, as log odds."""
    say = min(1, max(sign.box[2] - sign.box[0], sign.box[3] - sign.box[1]) / _LEGIBLE)
    chances = (np.array(list(sign.chances.values())) + 0.01) * (opinion / opinion.sum() + 1e-4) ** say
    odds = _odds(sign.confidence) * _odds(opinion.sum()) ** say
    return _named(sign.box, odds / (1 + odds), chances / chances.sum())


def _named(box: boxes.Box, presence: float, chances: boxes.Floats) -> Found:
    labels = Detector.shipped().labels
    each = dict(zip(labels, chances.tolist(), strict=True))
    return Found(labels[chances.argmax()], float(presence * chances.max()), box, each)


def _odds(chance: float) -> float:
    return (chance + 0.005) / (1.005 - chance)


def _cut(picture: Image.Image, box: boxes.Box) -> Image.Image:
    """With a little of what is round it, and no more stretched than SigLIP2 is used to."""
    margin = 0.15 * max(box[2] - box[0], box[3] - box[1])
    x0, y0, x1, y1 = np.add(box, (-margin, -margin, margin, margin)).clip(0, picture.size * 2).tolist()
    return picture.resize((siglip.SIDE,) * 2, Image.Resampling.BICUBIC, (x0, y0, x1, y1))


@cache
def _choices() -> siglip.Choices:
    words = tomllib.loads(Path(__file__).with_name("meanings.toml").read_text(encoding="utf-8"))
    things = {label: words["signs"][label] for label in Detector.shipped().labels}
    things |= {thing: [thing] for thing in words["others"]["things"]}
    return siglip.Choices({key: [f"a photo of {text}." for text in texts] for key, texts in things.items()})
