"""A home's walls, and what they say about a room: its finishes, its height and its open sides."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any, Self
from xml.etree.ElementTree import Element

import shapely
from shapely import LineString, Polygon

from roomwise.ontology import Ontology
from roomwise.readers.storey import SLACK, Aperture, Fields, open_sides
from roomwise.readers.sweethome import values
from roomwise.rooms.geometry import bearing, heading

_LOWEST_CEILING = 1.9  # lower walls are parapets and knee walls


@dataclass(frozen=True)
class Wall:
    element: Element
    line: LineString
    thickness: float
    height: float
    body: Polygon

    @classmethod
    def of(cls, element: Element, usual_height: float) -> Self:
        line, thickness = _centre_line(element), values.length(element, "thickness", 0.1)
        height = max(values.length(element, "height", usual_height), values.length(element, "heightAtEnd", 0.0))
        return cls(element, line, thickness, height, line.buffer(max(thickness, 0.002) / 2, cap_style="square"))


def _centre_line(wall: Element) -> LineString:
    start, end = values.point(wall, "xStart", "yStart"), values.point(wall, "xEnd", "yEnd")
    arc = values.number(wall, "arcExtent", 0.0)  # clockwise
    if not 0.01 < abs(arc) < math.tau - 0.01:
        return LineString([start, end])
    radius = math.dist(start, end) / 2 / math.sin(arc / 2)
    first = bearing(start, end) + 90 + math.degrees(arc) / 2
    x, y = (at - radius * towards for at, towards in zip(start, heading(first), strict=True))
    spokes = (heading(first - math.degrees(arc) * step / 32) for step in range(33))
    return LineString([(x + radius * cos, y + radius * sin) for cos, sin in spokes])


class Walls:
    """The walls of one level."""

    def __init__(self, walls: list[Wall]) -> None:
        self.all = [wall for wall in walls if wall.line.length > 0.001]
        self._tree = shapely.STRtree([wall.body for wall in self.all])

    def _near(self, shape: shapely.Geometry) -> list[Wall]:
        return [self.all[index] for index in sorted(self._tree.query(shape, "dwithin", distance=SLACK))]

    def through(self, aperture: Aperture) -> Aperture:
        """The aperture, made deep enough to reach the rooms on both sides of its wall."""
        box, middle = aperture.box, shapely.Point(aperture.box.xy)
        wall = min(self._near(middle), key=lambda wall: wall.line.distance(middle), default=None)
        depth = max(box.size[1], wall.thickness + 2 * wall.line.distance(middle) if wall else 0.0)
        return replace(aperture, box=replace(box, size=(box.size[0], depth + 2 * SLACK, box.size[2])))

    def finishes(self, floor: Polygon, ontology: Ontology) -> Fields:
        """The colour, the material and the height that most of the room's wall has."""
        votes: dict[str, dict[Any, float]] = defaultdict(lambda: defaultdict(float))
        for wall in self._near(floor):
            for side, sign in (("leftSide", 1), ("rightSide", -1)):
                if run := wall.line.offset_curve(sign * (wall.thickness / 2 + SLACK)).intersection(floor).length:
                    votes["wall_color"][values.colour(wall.element, f"{side}Color")] += run
                    votes["wall_material"][values.material(wall.element, f"{side}Texture", ontology)] += run
                    if wall.height >= _LOWEST_CEILING:
                        votes["height"][round(wall.height, 3)] += run
        return {name: max(runs, key=runs.__getitem__) for name, runs in votes.items()}

    def open_sides(self, floor: Polygon, apertures: list[Aperture]) -> list[Fields]:
        if not self.all:  # whoever draws no walls at all doesn't mean that there are none
            return []
        return open_sides(floor, [wall.body for wall in self._near(floor)], apertures)
