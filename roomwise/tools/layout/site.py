"""The hard limits that don't depend on the other furniture: the walls, the fixtures, the doors and the windows."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from roomwise import wording
from roomwise.rooms import doors
from roomwise.rooms.boxes import Boxes, Floats, Mask, Points, xy
from roomwise.rooms.roles import Piece
from roomwise.tools.layout.inventory import Inventory
from roomwise.tools.spatial.openings import STEP_IN_M
from roomwise.units import Units

TALL_M = 1.3
WINDOW_M = 0.3
TOUCH_M = 0.001  # things that overlap by less than this only touch
_SPARE_M = 0.005  # so that what is set flush with a door's or window's zone is outside it
_WALLS_HEEDED = 64  # by the estimates of clearance; the hard limits heed them all

Shapes = NDArray[np.object_]


@dataclass(frozen=True)
class Keepout:
    """Floor that is barred to whatever reaches between two heights."""

    shape: BaseGeometry
    piece: Piece
    low: float = -math.inf
    high: float = math.inf


def footprints(centres: Points, axes: Points, width: Floats | float, depth: Floats | float) -> Shapes:
    x, y = np.multiply.outer(width, [-0.5, 0.5, 0.5, -0.5]), np.multiply.outer(depth, [-0.5, -0.5, 0.5, 0.5])
    corners = centres[:, None] + axes[:, None] * (x + 1j * y)
    return np.asarray(shapely.polygons(np.stack([corners.real, corners.imag], axis=-1)))


def _door_zone(way: doors.Aperture) -> BaseGeometry:
    """A step inside, and the leaf's sweep: the whole square if the hinge isn't known."""
    opening, step = way.piece.thing.opening, way.before(STEP_IN_M)
    if not opening or not way.swings_in:
        return step
    if not opening.hinge:
        return way.before(way.span)
    pivot = shapely.Point(xy(way.start if opening.hinge == "start" else way.end))
    return step.union(way.before(way.span).intersection(pivot.buffer(way.span)))


class Site:
    def __init__(self, inventory: Inventory) -> None:
        space = inventory.space
        self.floor, self.walls = space.floor, space.walls
        self.doorways = sorted(doors.doorways(space), key=lambda way: way not in doors.entrance(space))
        self.windows = [way for way in doors.apertures(space).values() if way not in self.doorways]  # and hatches
        solid = [piece for piece in inventory.staying if piece in space.column or _is_in_the_way(piece)]
        self.obstacles = [piece for piece in inventory.staying if piece in space.column]
        self.keepouts = [
            *(Keepout(piece.whole.footprint, piece, piece.bottom, piece.top) for piece in solid),
            *(Keepout(_door_zone(way).buffer(_SPARE_M, 2), way.piece, high=way.piece.top) for way in self.doorways),
            *(Keepout(_pane(way).buffer(WINDOW_M + _SPARE_M, 6), way.piece, TALL_M) for way in self.windows),
        ]
        self._inside = self.floor.buffer(TOUCH_M, join_style="mitre")
        self._barred: dict[tuple[int, ...], BaseGeometry] = {}
        self._walls = Boxes(sorted(self.walls, key=lambda wall: -wall.size[0])[:_WALLS_HEEDED])
        shapely.prepare(self._inside)

    def barred(self, bottom: float, top: float) -> BaseGeometry:
        key = tuple(index for index, out in enumerate(self.keepouts) if top > out.low and bottom < out.high)
        if key not in self._barred:
            shapes = [self.keepouts[index].shape for index in key]
            self._barred[key] = shapely.union_all(shapely.buffer(shapes, -TOUCH_M, join_style="mitre"))
            shapely.prepare(self._barred[key])
        return self._barred[key]

    def encloses(self, shapes: Shapes) -> Mask:
        return np.asarray(shapely.covers(self._inside, shapes))

    def allows(self, shapes: Shapes, bottom: float, top: float) -> Mask:
        return self.encloses(shapes) & ~shapely.intersects(self.barred(bottom, top), shapes)

    def wall_depths(self, centres: Points, axes: Points, width: float, depth: float) -> Floats:
        """From the front, back, left and right of each box to the walls: shape (boxes, 4)."""
        outward = axes[:, None] * np.array([1j, -1j, -1, 1])
        reach = np.array([depth, depth, width, width]) / 2
        hits: Floats = self._walls.cast(centres[:, None] + outward * 0.01, outward).min(axis=2)
        return np.asarray(np.clip(hits + 0.01 - reach, 0, 50))

    def faults(self, units: Units) -> list[str]:
        """The limits that what stays already breaks."""
        faults = []
        for piece in self.obstacles:
            name, shape = f"the {piece.thing.name}", piece.box.footprint.buffer(-0.02)
            be = wording.be(piece.thing.name)
            if piece.mount == "floor" and not self.floor.buffer(0.05).covers(shape):
                faults.append(f"{name} {be} partly outside the walls")
            for out in self.keepouts:
                if out.piece.thing.opening and piece.top > out.low and out.shape.intersects(shape):
                    tall = f"over {units.length(TALL_M)} tall and within {units.length(WINDOW_M)}"
                    fault = f"{tall} of the {out.piece.thing.name}" if out.low == TALL_M else "in the way of the door"
                    faults.append(f"{name} {be} {fault}")
        return faults


def _pane(way: doors.Aperture) -> BaseGeometry:
    """Both where the window was drawn and where it meets the room."""
    return shapely.union(way.piece.box.footprint, way.box.footprint).convex_hull


def _is_in_the_way(piece: Piece) -> bool:
    soft = piece.mount == "flat" or piece.is_a("textile", "window-covering", "skirting-board", "roof", "door", "window")
    return not soft and not piece.is_a("socket", "switch")  # furniture may stand before those
