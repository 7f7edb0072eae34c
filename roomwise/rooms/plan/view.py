"""How the room lies on the page, and which parts of the page are already spoken for."""

import math
from collections.abc import Sequence
from xml.etree.ElementTree import Element

import numpy as np
import shapely

from roomwise.rooms.geometry import Box, Vec2, bearing, heading, turn, walls
from roomwise.rooms.plan.svg import add, figure, text_width
from roomwise.rooms.scene import Scene

Line = tuple[str, float]  # a line of text, and its size in pixels
LEADING = 1.2
_SPAN = 620.0  # pixels across the room's longer side, unless it is crowded
_BESIDE_TRAY = 0.75  # the room shrinks to leave space for the things that have no position
_CLOSEST = 200.0  # pixels a metre, so that a tiny room doesn't get giant fittings


class View:
    """Lengths are metres and angles are the room's; `px` is one pixel of the page in metres."""

    def __init__(self, scene: Scene) -> None:
        self.level = level(scene)
        shapes = [scene.floor, *(thing.box.footprint for thing in scene.things.values() if thing.box)]
        x0, y0, x1, y1 = self.bounds([shape for shape in shapes if shape])
        loose = [thing.size[:2] for thing in scene.things.values() if thing.size and not thing.box]
        span = max(x1 - x0, y1 - y0, 1.5 * math.sqrt(sum(w * d for w, d in loose)), *map(max, loose), 0.1)
        crowding = min(max(math.sqrt(len(scene.objects) / 20), math.sqrt(span / 6), 1), 3)
        self.scale = round(min(_SPAN * crowding / span, _CLOSEST) * (_BESIDE_TRAY if loose else 1), 3)
        self.px = 1 / self.scale
        self.drawn: list[shapely.Geometry] = []  # everything that the page must hold
        self._written: list[shapely.Geometry] = []

    def bounds(self, shapes: Sequence[shapely.Geometry]) -> tuple[float, float, float, float]:
        """In metres along the page's axes, y up."""
        if not shapes:
            return 0, 0, 0, 0
        cos, sin = heading(self.level)
        points = shapely.get_coordinates(shapes) @ np.array([[cos, -sin], [sin, cos]])
        (x0, y0), (x1, y1) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
        return x0, y0, x1, y1

    def transform(self, x: float, y: float) -> str:
        """From the room to the page, with the room's origin at pixel (x, y)."""
        cos, sin = (self.scale * part for part in heading(self.level))
        return f"matrix({' '.join(map(figure, (cos, sin, sin, -cos, x, y)))})"

    def dashes(self, on: float = 5, off: float = 3) -> str:
        return f"{figure(on * self.px)} {figure(off * self.px)}"

    def readable(self, angle: float) -> float:
        """The same line's direction that reads from the bottom or the right of the page."""
        return angle if -88 < turn(angle - self.level) <= 92 else angle + 180

    def extent(self, lines: Sequence[Line]) -> Vec2:
        width = max(text_width(*line) for line in lines) + 5
        return width * self.px, (sum(size for _, size in lines) * LEADING + 1) * self.px

    def patch(self, lines: Sequence[Line], at: Vec2, angle: float) -> shapely.Polygon:
        """The ground that this text would cover."""
        return Box((*at, 0), (*self.extent(lines), 0), angle).footprint

    def is_free(self, shape: shapely.Geometry) -> bool:
        return not (self._written and shapely.intersects(shape, self._written).any())

    def claim(self, shape: shapely.Geometry) -> None:
        self._written.append(shape)
        self.drawn.append(shape)

    def upright(self, parent: Element, at: Vec2, angle: float) -> Element:
        """A group measured in pixels, y down, since browsers mangle text that is a fraction of a unit high."""
        place = f"translate({figure(at[0])} {figure(at[1])}) rotate({figure(self.readable(angle))})"
        return add(parent, "g", transform=f"{place} scale({self.px:.7g} {-self.px:.7g})")


def write(parent: Element, lines: Sequence[Line], fill: str | None = None) -> None:
    """Centres lines of text on the origin of an upright group."""
    y = -sum(size for _, size in lines) * LEADING / 2
    for text, size in lines:
        add(parent, "text", text, y=y + size * 0.93, font_size=size, text_anchor="middle", fill=fill, stroke="none")
        y += size * LEADING


def level(scene: Scene) -> float:
    """The direction to draw as horizontal: a scan starts at any angle, but a plan is square to its main walls."""
    if scene.floor:
        runs = [(bearing(a, b), math.dist(a, b)) for a, b in walls(scene.floor)]
    else:
        runs = [(thing.box.yaw, thing.box.size[0]) for thing in scene.things.values() if thing.box]
    runs = sorted(runs, key=lambda run: -run[1])[:50]

    def support(angle: float) -> float:
        return sum(length for other, length in runs if abs(turn(4 * (other - angle))) < 4)

    best = max((turn(4 * angle) / 4 for angle, _ in runs), key=support, default=0.0)
    return best if support(best) > 2 * support(0) else 0.0
