"""Follows each sign by where it is, so that a misreading doesn't break its track, and settles what it means."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image
from scipy.optimize import linear_sum_assignment

from roomwise.models.vision.signs import boxes
from roomwise.models.vision.signs.boxes import Box, Floats
from roomwise.models.vision.signs.detector import THRESHOLD, Found

STILL = np.eye(2, 3)

_LOST_S = 1.5  # a sign that is unseen for longer starts a new track
_FRAMES = 3  # a track with fewer is a flicker
_REACH = 1.5  # how far a sign may be from where it is expected, in its own lengths
_SLACK = 24  # pixels; a smaller sign gets the reach of one this long
_GROWTH = 0.5, 6  # of a sign's area, while it is out of view
_MOTION_SIDE = 320


class Glimpse(NamedTuple):
    """One frame."""

    seconds: float
    found: Sequence[Sequence[Found]]  # by each seed
    motion: Floats = STILL  # takes a point of the frame before to this one


class Path(NamedTuple):
    """One sign, and its box in each frame that shows it, by the frame's number."""

    meaning: str
    boxes: dict[int, Box]


@dataclass
class _Trail:
    expected: Floats  # two corners
    seconds: float
    seen: dict[int, list[Found]] = field(default_factory=dict)  # the surest first


def follow(glimpses: Sequence[Glimpse]) -> list[Path]:
    """In the order of their first frames."""
    trails: list[_Trail] = []
    live: list[_Trail] = []
    for number, glimpse in enumerate(glimpses):
        live = [trail for trail in live if glimpse.seconds - trail.seconds <= _LOST_S]
        for trail in live:
            centre = trail.expected.mean(0)
            zoom = np.hypot(*glimpse.motion[0, :2])
            trail.expected = glimpse.motion @ (*centre, 1) + (trail.expected - centre) * zoom
        signs = _agreed(glimpse.found)
        matched = _matched([np.reshape(sign[0].box, (2, 2)) for sign in signs], [trail.expected for trail in live])
        for index, sign in enumerate(signs):
            corners = np.reshape(sign[0].box, (2, 2))
            if index not in matched:
                trails.append(_Trail(corners, glimpse.seconds))
                live.append(trails[-1])
            trail = live[matched.get(index, -1)]
            trail.expected, trail.seconds, trail.seen[number] = corners, glimpse.seconds, sign
    paths = [
        Path(_meaning(trail), {number: sign[0].box for number, sign in trail.seen.items()})
        for trail in trails
        if len(trail.seen) >= min(_FRAMES, len(glimpses)) and _presence(trail) >= THRESHOLD
    ]
    return _rejoined(paths, glimpses)


def motion(before: Image.Image | None, after: Image.Image) -> Floats:
    """How the whole view moved. A hand-held camera swings by many times a sign's length between frames."""
    if before is None or before.size != after.size:
        return STILL
    shrink = -(-max(after.size) // _MOTION_SIDE)
    first, second = (np.asarray(picture.convert("L").reduce(shrink)) for picture in (before, after))
    corners = cv2.goodFeaturesToTrack(first, 120, 0.01, 8)
    if corners is None:
        return STILL
    moved, kept, _ = cv2.calcOpticalFlowPyrLK(first, second, corners, corners.copy(), maxLevel=4)
    if kept.sum() < 8:
        return STILL
    matrix, _ = cv2.estimateAffinePartial2D(corners[kept > 0], moved[kept > 0])
    return STILL if matrix is None else np.asarray(matrix * (1, 1, shrink), float)


def area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _agreed(found: Sequence[Sequence[Found]]) -> list[list[Found]]:
    """For each sign in a frame, what the seeds made of it."""
    pooled = sorted((sign for seed in found for sign in seed), key=lambda sign: -sign.confidence)
    places = [sign.box for sign in pooled]
    near = boxes.overlaps(places, places) > 0.4
    best = boxes.distinct(places, [sign.confidence for sign in pooled])
    return [[pooled[index], *(pooled[n] for n in np.flatnonzero(near[index]) if n != index)] for index in best]


def _matched(seen: Sequence[Floats], expected: Sequence[Floats]) -> dict[int, int]:
    """Pairs that are near in place and in size."""
    these, those = np.reshape(seen, (-1, 1, 2, 2)), np.reshape(expected, (1, -1, 2, 2))
    own, other = (np.ptp(corners, axis=2).max(-1).clip(1) for corners in (these, those))
    apart = np.linalg.norm(these.mean(2) - those.mean(2), axis=-1) / np.maximum(own, other).clip(_SLACK)
    costs = (apart + np.abs(np.log(own / other))).clip(max=_REACH)
    return {int(a): int(b) for a, b in zip(*linear_sum_assignment(costs), strict=True) if costs[a, b] < _REACH}


def _rejoined(paths: Sequence[Path], glimpses: Sequence[Glimpse]) -> list[Path]:
    """A sign that swings out of view soon comes back, as large or a little larger. The next one along is smaller."""

    def carries_on(earlier: Path, later: Path) -> bool:
        last, first = max(earlier.boxes), min(later.boxes)
        gap, growth = (
            glimpses[first].seconds - glimpses[last].seconds,
            area(later.boxes[first]) / area(earlier.boxes[last]),
        )
        return earlier.meaning == later.meaning and 0 < gap <= _LOST_S and _GROWTH[0] <= growth <= _GROWTH[1]

    joined: list[Path] = []
    for path in paths:
        if earlier := next((one for one in reversed(joined) if carries_on(one, path)), None):
            earlier.boxes.update(path.boxes)
        else:
            joined.append(path)
    return joined


def _meaning(trail: _Trail) -> str:
    """As in the paper, a sign is what it reads as from near by: in the third of its frames where it is largest."""
    nearest = sorted(trail.seen.values(), key=lambda sign: -area(sign[0].box))[: max(_FRAMES, len(trail.seen) // 3)]
    votes: dict[str, float] = defaultdict(float)
    for found in (found for sign in nearest for found in sign):
        votes[found.label] += found.confidence
    return max(votes, key=votes.__getitem__)


def _presence(trail: _Trail) -> float:
    """How sure the detector was, in its second best frame, that this is one of its signs, whichever."""
    each = (sign[0] for sign in trail.seen.values())
    return sorted(one.confidence / one.chances[one.label] * sum(one.chances.values()) for one in each)[-2:][0]
