"""Many footprints at once, as arrays. A point or direction on the plan is a complex number, x + yj."""

import cmath
import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from roomwise.rooms.geometry import Box, Side, Vec2

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Columns = NDArray[np.intp]

# Lengths are rounded, and boxes grown by a hair, so that a tie falls the same way however the room is turned.
PLACES = 4
HAIR = 1e-6

_OUTWARD: dict[Side, complex] = {"front": 1j, "back": -1j, "left": -1, "right": 1}


def xy(point: complex) -> Vec2:
    return float(point.real), float(point.imag)


def edge(box: Box, side: Side) -> tuple[complex, complex, float]:
    """The middle of a side, the direction that it faces, and its length."""
    length, depth = box.size[:2] if side in ("front", "back") else box.size[1::-1]
    outward = _OUTWARD[side] * cmath.rect(1, math.radians(box.yaw))
    return complex(*box.xy) + outward * depth / 2, outward, length


def spread(length: float, step: float) -> Floats:
    """Offsets from -length/2 to length/2, at most a step apart, and always with 0 among them."""
    half = max(0, math.ceil(length / 2 / step - HAIR))
    return np.arange(-half, half + 1, dtype=np.float64) * (length / 2 / max(half, 1))


class Boxes:
    def __init__(self, boxes: Sequence[Box]) -> None:
        self.centres: Points = np.array([complex(*box.xy) for box in boxes], dtype=complex)
        self.axes: Points = np.exp(1j * np.radians([box.yaw for box in boxes]))
        self.half_width: Floats = np.array([box.size[0] / 2 for box in boxes])
        self.half_depth: Floats = np.array([box.size[1] / 2 for box in boxes])

    def __len__(self) -> int:
        return len(self.centres)

    @cached_property
    def corners(self) -> Points:
        """Shape (boxes, 4)."""
        x, y = self.half_width[:, None] * [-1, 1, 1, -1], self.half_depth[:, None] * [-1, -1, 1, 1]
        corners: Points = self.centres[:, None] + self.axes[:, None] * (x + 1j * y)
        return corners

    def local(self, points: Points) -> Points:
        """Each point in each box's own frame: shape (*points, boxes)."""
        return (points[..., None] - self.centres) * self.axes.conj()

    def towards(self, points: Points) -> Points:
        """The shortest step from each point to each box: shape (*points, boxes)."""
        local = self.local(points)
        x = np.minimum(np.maximum(local.real, -self.half_width), self.half_width)
        y = np.minimum(np.maximum(local.imag, -self.half_depth), self.half_depth)
        steps: Points = (x + 1j * y - local) * self.axes
        return steps

    def cast(self, origins: Points, directions: Points, grow: Floats | float = 0, behind: Floats | float = 0) -> Floats:
        """How far each ray goes before it meets each box, or infinity: shape (rays, boxes).

        A box that the ray left up to `behind` before its origin counts as met at once.
        """
        start, step = self.local(origins), directions[..., None] * self.axes.conj() + (1e-13 + 1e-13j)
        x, y = -start.real / step.real, -start.imag / step.imag
        across = (np.maximum(self.half_width + grow, 0) + HAIR) / np.abs(step.real)
        along = (np.maximum(self.half_depth + grow, 0) + HAIR) / np.abs(step.imag)
        enter, leave = np.maximum(x - across, y - along), np.minimum(x + across, y + along)
        return np.where((enter <= leave) & (leave + behind >= 0), np.maximum(enter, 0).round(PLACES), np.inf)

    @cached_property
    def overlaps(self) -> Floats:
        """The shortest move that would part each pair; negative where they are apart. Shape (boxes, boxes)."""
        offset, turn = self.local(self.centres), self.axes[:, None] * self.axes.conj()
        cos, sin = np.abs(turn.real), np.abs(turn.imag)
        width, depth = self.half_width[:, None], self.half_depth[:, None]
        across = self.half_width + width * cos + depth * sin - np.abs(offset.real)
        along = self.half_depth + width * sin + depth * cos - np.abs(offset.imag)
        least = np.minimum(across, along)
        overlaps: Floats = (np.minimum(least, least.T) + HAIR).round(PLACES)
        return overlaps
