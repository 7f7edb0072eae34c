"""A made-up corridor or hall that can be seen from anywhere inside it.

Lengths are metres: x runs right from the centre line, y up from the floor, and z from the near end to the far one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from roomwise.models.vision.signs.boxes import Floats, bounds, covered
from roomwise.training.signs import distractors
from roomwise.training.signs import graphics as g
from roomwise.training.signs.graphics import Pixels, pick
from roomwise.training.signs.scenes import CORNERS, Scene, paste

_TEXELS = 48  # to a metre


@dataclass(frozen=True)
class Camera:
    """Angles are degrees. With none, it looks along z; yaw turns it right, and pitch up."""

    position: tuple[float, float, float]
    yaw: float = 0
    pitch: float = 0
    roll: float = 0
    field: float = 65  # of view, along the picture's longer side
    size: tuple[int, int] = (640, 360)

    @property
    def matrix(self) -> Floats:
        """From an offset in the interior to a pixel's x and y times its depth, and that depth."""
        (width, height), (yaw, pitch, roll) = self.size, np.radians((self.yaw, self.pitch, self.roll))
        focal = max(self.size) / 2 / np.tan(np.radians(self.field) / 2)
        matrix: Floats = np.array([(focal, 0, width / 2), (0, -focal, height / 2), (0, 0, 1)])
        for turn in ((0, 0, roll), (pitch, 0, 0), (0, -yaw, 0)):
            matrix = matrix @ cv2.Rodrigues(np.array(turn, float))[0]
        return matrix


class Panel(NamedTuple):
    """An upright face. It looks back along z; a yaw of 90 lays it on the right wall, and -90 on the left."""

    face: Pixels
    centre: tuple[float, float, float]
    height: float
    yaw: float = 0
    label: str = ""  # a panel with one gets a box


class Interior:
    """Walls with doors and pictures, a tiled floor, a ceiling with lamps, and things that stand about."""

    def __init__(self, rng: Generator, width: float = 3.0, length: float = 20.0, height: float = 2.8) -> None:
        self.width, self.length, self.height = width, length, height
        paint = g.hsv(pick(rng, (rng.uniform(0.05, 0.15), rng.random())), rng.beta(1.2, 5), rng.uniform(0.55, 0.95))
        sides = [_wall(rng, span, height, paint) for span in (length, length, width, width)]
        floor = _tiled(rng, length, width, g.hsv(rng.uniform(0, 0.7), rng.beta(1.2, 4), rng.uniform(0.2, 0.8)))
        surfaces = [*sides[:2], floor, _ceiling(rng, length, width), *sides[2:]]  # low and high x, y, then z
        widest = max(surface.shape[1] for surface in surfaces)
        self._tops = np.cumsum([0, *map(len, surfaces)]).astype(np.float32)
        self._atlas = np.vstack([np.pad(s, ((0, 0), (0, widest - s.shape[1]), (0, 0)), "edge") for s in surfaces])
        self._soft = cv2.blur(self._atlas, (9, 5))
        self._things = [self._thing(rng) for _ in range(rng.integers(1, 3 + int(length / 3)))]

    def view(self, camera: Camera, panels: Sequence[Panel] = ()) -> Scene:
        """What the camera sees, free of faults, with the boxes of the labelled panels that are mostly in view."""
        scene, matrix = Scene(self._shell(camera)), camera.matrix
        for panel in sorted(
            [*self._things, *panels], key=lambda p: -np.linalg.norm(np.subtract(p.centre, camera.position))
        ):
            across = np.array([np.cos(np.radians(panel.yaw)), 0, -np.sin(np.radians(panel.yaw))])
            axes = np.array([across * panel.face.shape[1] / len(panel.face), (0, -1, 0)]) * panel.height
            points = (panel.centre + (CORNERS - 0.5) @ axes - camera.position) @ matrix.T
            if points[:, 2].min() < 0.1:
                continue
            corners = points[:, :2] / points[:, 2:]
            if cv2.contourArea(corners.astype(np.float32), oriented=True) <= 0:  # seen from behind
                continue
            paste(scene.pixels, panel.face, corners, 0.9)
            if panel.label and covered(bounds(corners), (0, 0, *camera.size)) > 0.6:
                scene.boxes.append(bounds(corners.clip(0, camera.size)))
                scene.labels.append(panel.label)
        return scene

    def _shell(self, camera: Camera) -> Pixels:
        """Follows each pixel's ray to the first surface."""
        columns, rows = (np.arange(side, dtype=np.float32) + 0.5 for side in camera.size)
        rays = [a * columns + (b * rows + c)[:, None] + 1e-9 for a, b, c in np.linalg.inv(camera.matrix).tolist()]
        start = np.add(camera.position, (self.width / 2, 0, 0)).tolist()
        spans = self.width, self.height, self.length
        reach = [np.maximum(-at / ray, (span - at) / ray) for at, ray, span in zip(start, rays, spans, strict=True)]
        depth = np.minimum.reduce(reach)
        x, y, z = (at + ray * depth for at, ray in zip(start, rays, strict=True))
        side, level = reach[0] == depth, reach[1] == depth
        surface = np.where(side, rays[0] > 0, np.where(level, 2 + (rays[1] > 0), 4 + (rays[2] > 0)))
        top, bottom = self._tops[surface], self._tops[surface + 1]
        u = np.where(side | level, z, x) * _TEXELS
        v = np.clip(top + np.where(level & ~side, x, self.height - y) * _TEXELS, top, bottom - 1)
        near, far = (
            cv2.remap(atlas, u, v, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE) for atlas in (self._atlas, self._soft)
        )
        blur = np.clip(depth / 8 - 0.4, 0, 1) * (side | level)  # a surface seen at a slant would shimmer
        return cv2.blendLinear(near, far, 1 - blur, blur)

    def _thing(self, rng: Generator) -> Panel:
        face, height = pick(rng, (distractors.plant, distractors.blank, distractors.picture))(rng), rng.uniform(0.4, 1)
        x = pick(rng, (-1, 1)) * (self.width / 2 - height * face.shape[1] / len(face) / 2)
        return Panel(face, (x, height / 2, rng.uniform(1, self.length)), height)


def snapshots(rng: Generator, count: int = 4, side: int = 384) -> list[Scene]:
    """Views of one new interior, from anywhere."""
    interior = Interior(rng, g.between(rng, 1.8, 8), g.between(rng, 5, 20), rng.uniform(2.4, 3.8))
    places = rng.uniform((-0.35, 1.2, 0.05), (0.35, 1.8, 0.8), (count, 3)) * (interior.width, 1, interior.length)
    return [
        interior.view(Camera((x, y, z), rng.normal(0, 30), rng.normal(8, 12), 0, rng.uniform(45, 80), (side, side)))
        for x, y, z in places.tolist()
    ]


def _surface(rng: Generator, length: float, breadth: float, paint: g.Colour) -> Pixels:
    height, width = round(breadth * _TEXELS), round(length * _TEXELS)
    shade = 0.9 + 0.07 * g.field(rng, height, width, 6) + rng.uniform(0, 0.04) * g.field(rng, height, width, 150)
    return cv2.merge([cv2.convertScaleAbs(shade, alpha=channel) for channel in paint])


def _tiled(rng: Generator, length: float, breadth: float, paint: g.Colour) -> Pixels:
    surface, joint = _surface(rng, length, breadth, paint), rng.uniform(0.55, 1)
    for lines in (surface[:: rng.integers(8, 40)], surface[:, :: rng.integers(14, 60)]):
        lines[:] = lines * joint
    return surface


def _ceiling(rng: Generator, length: float, breadth: float) -> Pixels:
    ceiling = _tiled(rng, length, breadth, g.hsv(rng.uniform(0.03, 0.15), rng.uniform(0, 0.3), rng.uniform(0.35, 0.95)))
    lamp = g.rounded(np.full((24, 24, 4), 255, np.uint8), pick(rng, (0, 1)))
    size = rng.uniform(0.15, pick(rng, (0.3, 1.0)), 2)
    for along in np.arange(1, length, rng.uniform(1.5, 4)):
        for across in np.linspace(0, breadth, 3 + int(breadth / 3.5))[1:-1]:
            paste(ceiling, lamp, ((along, across) + (CORNERS - 0.5) * size) * _TEXELS, glow=0.5)
    return ceiling


def _wall(rng: Generator, length: float, height: float, paint: g.Colour) -> Pixels:
    wall, trim = pick(rng, (_surface, _surface, _surface, _tiled))(rng, length, height, paint), g.colour(rng)
    wall[-int(pick(rng, (0.1, 0.1, 0.9)) * _TEXELS) :] = trim
    wood = pick(rng, (g.hsv(rng.uniform(0.04, 0.1), rng.uniform(0.4, 0.8), rng.uniform(0.3, 0.8)), g.colour(rng)))
    along = rng.uniform(0.1, 1)
    while along < length - 0.9:
        if rng.random() < 0.4:
            face, size, top = _door(rng, wood, trim), np.array((0.95, 2.1)), height - 2.1
        else:
            face, top = distractors.clutter(rng), height - rng.uniform(1.5, 2.1)
            size = np.divide(face.shape[1::-1], len(face)) * g.between(rng, 0.15, 1.1)
        paste(wall, face, ((along, top) + CORNERS * size) * _TEXELS, 0.9)
        along += size[0] + rng.uniform(0.1, 1.8)
    return wall


def _door(rng: Generator, wood: g.Colour, trim: g.Colour) -> Pixels:
    door = cv2.cvtColor(_surface(rng, 0.9, 2.1, wood), cv2.COLOR_RGB2RGBA)
    door[52:54, 33:40, :3] = 200
    if rng.random() < 0.4:
        door[12:45, 8 : rng.integers(16, 36), :3] = g.hsv(0.55, 0.15, rng.random())
    return g.framed(door, trim, 2)[:-2]
