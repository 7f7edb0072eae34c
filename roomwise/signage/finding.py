"""Finds the signs in one picture or video, with boxes in its own upright pixels."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from roomwise.errors import BadInput
from roomwise.media import encoding, marks
from roomwise.models.vision.signs.boxes import Box
from roomwise.models.vision.signs.detector import Detector, Found, surest
from roomwise.readers.file import File
from roomwise.readers.pictures import open_picture
from roomwise.readers.videos import open_video
from roomwise.signage import walks

_SIDES = (1280, 640)  # a picture's longer side, for small signs and for large


class Findings(NamedTuple):
    signs: list[dict[str, Any]]
    annotated: Callable[[], bytes]
    walk: walks.Walk | None = None


def find(file: File, detectors: Sequence[Detector]) -> Findings:
    """With no detectors, the shipped one looks."""
    if not (file.is_picture or file.is_video):
        raise BadInput("this is no picture or video that can be read; give a JPEG, PNG, WebP, HEIC, MP4, MOV or WebM")
    return _in_video(file, detectors or [Detector.shipped()]) if file.is_video else _in_picture(file, detectors)


def _in_picture(file: File, detectors: Sequence[Detector]) -> Findings:
    from roomwise.models.vision.signs.careful import find_carefully

    picture = open_picture(file, _SIDES[0])
    found = _at_every_size(picture, detectors[0]) if detectors else find_carefully(picture)
    signs = [_sign(one.label, one.confidence, one.box, picture.size, picture.info["size"]) for one in found]
    shown = [marks.Mark(one.box, f"{one.label} {one.confidence:.0%}") for one in found]
    return Findings(signs, lambda: encoding.png(marks.over(picture, shown)))


def _at_every_size(picture: Image.Image, detector: Detector) -> list[Found]:
    sides = sorted({min(side, max(picture.size)) for side in _SIDES})
    found = [sign for side in sides for sign in detector.find([picture], longest=side)[0]]
    return surest(found)


def _in_video(file: File, detectors: Sequence[Detector]) -> Findings:
    """Each sign once, in the frame where it was read most surely."""
    walk = walks.walk(walks.footage(file), detectors)
    seen, whole = (next(iter(frames)).picture.size for frames in (walk.footage, open_video(file)))
    signs = []
    for path, track in zip(walk.paths, walk.tracks, strict=True):
        readings = (pair for seed in track.seeds for pair in zip(seed, path.boxes.values(), strict=True))
        best, box = max(readings, key=lambda pair: (pair[0].label == path.meaning, pair[0].confidence))
        times = {"seconds": best.seconds, "start": track.seeds[0][0].seconds, "end": track.seeds[0][-1].seconds}
        signs.append(
            _sign(path.meaning, best.confidence, box, seen, whole) | {k: round(t, 2) for k, t in times.items()}
        )
    return Findings(signs, walk.annotated, walk)


def _sign(label: str, confidence: float, box: Box, seen: tuple[int, int], whole: tuple[int, int]) -> dict[str, Any]:
    corners = np.multiply(box, np.divide(whole * 2, seen * 2)).clip(0, whole * 2)
    return {"label": label, "confidence": round(confidence, 3), "box": corners.round().astype(int).tolist()}
