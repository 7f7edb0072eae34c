"""Places for what stands on the floor."""

import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial

import shapely
from shapely.geometry.base import BaseGeometry

from roomwise.ontology.terms import Kind
from roomwise.rooms import doors, fitting
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.geometry import Box, Vec2, Vec3, bearing, turn, walls
from roomwise.rooms.relations import Relation, angle_to, oriented
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.placing import mounting

_USE_M = 0.75  # the floor that a piece needs in front of it
_FRONTED = ("storage", "sofa", "armchair", "desk", "dressing-table", "appliance", "sanitary", "piano", "fireplace")
_CORNERED = ("decor", "lighting", "wardrobe", "single-bed", "bunk-bed", "cot", "corner-sofa", "armchair", "basket")
_FREE_STANDING = ("dining-table", "meeting-table", "kitchen-island", "pool-table", "coffee-table")
_USELESS_APART = ("tv-stand", "coffee-table", "nightstand")
_PARTNERS: tuple[tuple[str, Relation, tuple[str, ...]], ...] = (
    ("nightstand", "beside", ("bed",)),
    ("side-table", "beside", ("sofa", "armchair", "bed")),
    ("floor-lamp", "beside", ("armchair", "sofa")),
    ("coffee-table", "in_front_of", ("sofa",)),
    ("office-chair", "in_front_of", ("desk",)),
    ("armchair", "facing", ("sofa",)),
    ("chair", "in_front_of", ("dining-table", "desk")),
    ("sofa", "facing", ("tv", "fireplace")),
    ("tv-stand", "facing", ("sofa", "bed")),
    ("desk", "near", ("window",)),
)


def _strip(box: Box, depth: float, turned: float = 0.0) -> shapely.Polygon:
    """The floor off a box's front, or off the side that is `turned` from it."""
    width, own = (box.size[1], box.size[0]) if turned % 180 else box.size[:2]
    frame = replace(box, yaw=box.yaw + turned)
    return Box((*frame.point(0, (own + depth) / 2), 0), (width, depth, 0), frame.yaw).footprint


class Floor:
    """Each place has a cost for what it would spoil."""

    def __init__(self, scene: Scene, size: Vec3, kind: Kind | None, without: Collection[Thing]) -> None:
        self.scene, self.size, self.without = scene, size, without
        self.is_a = kind.is_a if kind else lambda *_: False
        self.space = Floorspace.of(scene)
        self.key = ("placing", frozenset(without))
        self.open, self.needed = scene.memo(self.key, self._zones)
        self.windows = doors.windows(self.space)
        self.ways = [(way.middle.real, way.middle.imag) for way in doors.doorways(self.space)]

    def _zones(self) -> tuple[BaseGeometry, BaseGeometry]:
        """The open floor, and the part of it that other things need."""
        others = [piece for piece in self.space.obstacles if piece.thing not in self.without]
        needed = [way.before(1.2) for way in doors.doorways(self.space)]
        needed += [_strip(piece.box, _USE_M) for piece in others if piece.is_a(*_FRONTED)]
        needed += [_strip(p.box, 0.6, t) for p in others if p.is_a("bed", "dining-table") for t in (0, 90, 180, 270)]
        taken = shapely.union_all([piece.box.footprint for piece in others])
        return self.space.floor.difference(taken), shapely.union_all(needed)

    def _free(self, yaw: float) -> BaseGeometry:
        centres = partial(fitting.centres, self.scene, self.size, yaw, self.without)
        return self.scene.memo((self.key, self.size, round(yaw % 180, 2)), centres)

    def _box(self, point: Vec2, yaw: float) -> Box:
        return Box((*point, self.scene.bottom + self.size[2] / 2), self.size, yaw)

    def ranked(self, relation: Relation | None, to: Thing | None) -> list[Box]:
        if to and (anchor := oriented(self.scene, to)):
            return sorted(self._related(relation or "beside", to, anchor), key=lambda box: self._cost(box, anchor))
        if relation == "in_middle" or (not relation and self.is_a(*_FREE_STANDING)):
            loose = list(self._in_the_open())
        else:
            loose = sorted(self._along_walls(None), key=self._cost)
        if relation == "in_corner":
            return [box for box in loose if self._is_cornered(box)]
        partner = next(((how, kinds) for kind, how, kinds in _PARTNERS if self.is_a(kind)), None)
        if not partner or relation:
            return loose
        others = [p.thing for p in mounting.hosts(self.scene, partner[1]) if p.thing not in self.without]
        partnered = [box for other in others[:2] for box in self.ranked(partner[0], other)[:3]]
        return partnered if others and self.is_a(*_USELESS_APART) else [*partnered, *loose]

    def _along_walls(self, near: Vec2 | None) -> Iterator[Box]:
        """With its back to a wall: at the ends and middle of each free stretch, and level with a window or `near`."""
        marks = [near] if near else [(w.middle.real, w.middle.imag) for w in self.windows]
        for start, end in sorted(walls(self.space.floor), key=lambda wall: -math.dist(*wall))[:8]:
            wall, inset = Box.upright(start, end, 0, 0), self.size[1] / 2 + 0.005
            if (reach := (wall.size[0] - self.size[0]) / 2) <= 0:
                continue
            line = shapely.LineString([wall.point(-reach, inset), wall.point(reach, inset)])
            for part in shapely.get_parts(self._free(wall.yaw).intersection(line)):
                if part.length:
                    ends = sorted(wall.local(point)[0] for point in shapely.get_coordinates(part).tolist())
                    spare = min(0.01, part.length / 2)
                    low, high = ends[0] + spare, ends[-1] - spare
                    wishes = [(low + high) / 2, low, high, 0.0, *(wall.local(mark)[0] for mark in marks)]
                    for along in dict.fromkeys(min(max(wish, low), high) for wish in wishes):
                        yield self._box(wall.point(along, inset), wall.yaw)

    def _in_the_open(self) -> Iterator[Box]:
        if isinstance(self.open, shapely.Polygon | shapely.MultiPolygon) and self.open.area > 0.1:
            x, y = shapely.get_coordinates(shapely.maximum_inscribed_circle(self.open, 0.02))[0].tolist()
            middle = self.space.floor.centroid
            wishes = [(point, yaw) for point in ((middle.x, middle.y), (x, y)) for yaw in fitting.yaws(self.scene)[:2]]
            yield from sorted(self._nearest(wishes, 0.5), key=self._cost)

    def _nearest(self, wishes: Iterable[tuple[Vec2, float]], slack: float) -> Iterator[Box]:
        for wish, yaw in wishes:
            if at := fitting.nearest(self._free(yaw), wish, slack):
                yield self._box(at, yaw)

    def _related(self, relation: Relation, to: Thing, anchor: Box) -> list[Box]:
        (width, depth, _), (span, deep, _) = self.size, anchor.size
        if relation in ("facing", "opposite", "faced_by"):
            boxes = [box for box in self._along_walls(anchor.xy) if abs(angle_to(box.xy, box.yaw + 90, anchor.xy)) < 25]
            if self.is_a("tv-stand", "screen"):  # it must be in the seat's view too
                boxes = [box for box in boxes if abs(angle_to(anchor.xy, anchor.yaw + 90, box.xy)) < 35]
            if self.is_a("seating"):
                across = [(anchor.point(0, (deep + depth) / 2 + gap), anchor.yaw + 180) for gap in (1.45, 2.2)]
                sides = [(anchor.point(s * (span + depth) / 2, deep / 2 + 0.9), anchor.yaw + s * 90) for s in (1, -1)]
                boxes += self._nearest(across + sides * to.is_a("seating"), 0.25)
            return [box for box in boxes if relation == "facing" or abs(turn(box.yaw - anchor.yaw)) > 135]
        if relation == "in_front_of" and not to.opening:
            if self.is_a("seating") and to.is_a("table"):
                frames = [
                    replace(anchor, yaw=anchor.yaw + t) for t in (0, 180)[: 2 - to.is_a("desk", "dressing-table")]
                ]
                shifts = (-span / 4, span / 4) if span >= 1.25 and len(frames) > 1 else (0.0,)
                seats = [(f.point(x, (deep + depth) / 2 + 0.01), f.yaw + 180) for x in shifts for f in frames]
                return list(self._nearest(seats, 0.05))
            gap = 0.42 if to.is_a("seating") else 0.05
            return list(self._nearest([(anchor.point(0, (deep + depth) / 2 + gap), anchor.yaw)], 0.15))
        if relation in ("behind", "on"):
            back = -(deep + depth) / 2 - 0.02 if relation == "behind" else 0.0
            return list(self._nearest([(anchor.point(0, back), anchor.yaw)], 0.2))
        signs = {"left_of": (1,), "right_of": (-1,)}.get(relation, (1, -1))
        flanks = [(anchor.point(s * ((span + width) / 2 + 0.05), (depth - deep) / 2), anchor.yaw) for s in signs]
        reach = {"near": 1.0, "under": 0.1, "against": 0.1}.get(relation, 0.3)
        along = self._along_walls(anchor.xy) if len(signs) > 1 and (to.opening or relation != "beside") else ()
        close = [box for box in along if box.footprint.distance(anchor.footprint) <= reach]
        if relation in ("under", "in_front_of"):
            return [box for box in close if abs(anchor.local(box.xy)[0]) < span / 2]
        return [*self._nearest(flanks, 0.2 + depth / 2 * bool(to.opening)), *close]

    def _is_cornered(self, box: Box) -> bool:
        sides = (shapely.Point(box.point(sign * box.size[0] / 2, 0)) for sign in (1, -1))
        return any(self.space.floor.exterior.distance(side) < 0.1 for side in sides)

    def _cost(self, box: Box, anchor: Box | None = None) -> float:
        shape = box.footprint
        cost = 4 * shape.intersection(self.needed).area / min(shape.area, 1.0)
        turns = (0, 90, 270) if self.is_a("bed") else (0, 180) if self.is_a("dining-table") else (0,)
        if self.is_a("furniture", "appliance") and not self.is_a("side-table"):
            strips = [_strip(box, _USE_M, turned) for turned in turns]
            weight = 1 if self.is_a("single-bed", "bunk-bed") else 3
            cost += weight * sum(1 - strip.intersection(self.open).area / strip.area for strip in strips)
        for window in self.windows:
            if shape.intersects(window.before(0.45)):
                cost += 4 * min(max(self.size[2] - window.piece.bottom, 0), 1) + 0.6 * self.is_a("bed")
        if self.is_a("plant", "desk") and self.windows:
            cost += 0.25 * min(abs(window.middle - complex(*box.xy)) for window in self.windows)
        if self.ways:
            way = min(self.ways, key=partial(math.dist, box.xy))
            cost += max(0.0, 0.9 - shape.distance(shapely.Point(way)))
            cost += 0.5 * (
                self.is_a("bed") and abs(turn(bearing(box.point(0, -box.size[1] / 2), way) - box.yaw - 90)) > 70
            )
        if self.is_a(*_CORNERED):
            cost += 0.5 * (not self._is_cornered(box))
        else:  # centred between whatever stands on either side
            line = shapely.LineString([box.point(-3, 0), box.point(3, 0)]).intersection(self.open)
            here = [part for part in shapely.get_parts(line) if part.length and part.intersects(shape)]
            cost += 0.2 * min((part.centroid.distance(shape.centroid) for part in here), default=0.0)
        if anchor:
            cost += 0.3 * abs(box.local(anchor.xy)[0]) + 0.1 * math.dist(box.xy, anchor.xy)
        return round(float(cost), 4)
