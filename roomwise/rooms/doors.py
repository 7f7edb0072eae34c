"""Doorways: the way through each, and how far its leaf can open."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from roomwise.rooms.boxes import Boxes, Mask, xy
from roomwise.rooms.floorspace import NOISE_M, Floorspace, Gap
from roomwise.rooms.geometry import Box, bearing
from roomwise.rooms.roles import Piece

IN_WALL_M = 0.5  # an opening may be drawn on the wall's middle or far face
WIDEST_LEAF_M = 1.25  # a wider door has two leaves
_ANGLES = np.arange(0, 91, 2.0)


@dataclass(frozen=True)
class Aperture:
    """An opening, moved on to the inner face of its wall."""

    piece: Piece
    start: complex
    end: complex
    inward: complex

    @property
    def middle(self) -> complex:
        return (self.start + self.end) / 2

    @property
    def span(self) -> float:
        return round(abs(self.end - self.start), 6)

    @property
    def box(self) -> Box:
        """A box of no depth that faces into the room."""
        return Box((*xy(self.middle), 0.0), (self.span, 0.0, 0.0), bearing((0, 0), xy(self.inward)) - 90)

    @property
    def swings_in(self) -> bool:
        """A door does, unless it is known not to."""
        opening = self.piece.thing.opening
        return opening is not None and opening.kind == "door" and opening.swing in ("in", None)

    def before(self, depth: float) -> shapely.Polygon:
        """The floor in front of it."""
        return Box((*xy(self.middle + self.inward * depth / 2), 0), (self.span, depth, 0), self.box.yaw).footprint


def apertures(space: Floorspace) -> dict[Piece, Aperture]:
    """The openings that are in a wall of this room."""

    def locate() -> dict[Piece, Aperture]:
        found, walls = {}, Boxes(space.walls)
        for piece in space.openings if space.walls else ():
            half = piece.box.size[0] / 2
            start, end = complex(*piece.box.point(-half, 0)), complex(*piece.box.point(half, 0))
            along = (end - start) / abs(end - start)
            steps = walls.towards(np.array((start + end) / 2))
            slant = np.abs((walls.axes * along.conjugate()).imag)
            wall = int((np.abs(steps) + slant * IN_WALL_M).argmin())
            if abs(steps[wall]) <= IN_WALL_M:
                inward = along * 1j * math.copysign(1, (walls.axes[wall] / along).real)
                shift = inward * (steps[wall] / inward).real
                found[piece] = Aperture(piece, complex(start + shift), complex(end + shift), complex(inward))
        return found

    return space.scene.memo(apertures, locate)


def windows(space: Floorspace) -> list[Aperture]:
    return [aperture for piece, aperture in apertures(space).items() if piece.is_a("window")]


def doorways(space: Floorspace) -> list[Aperture]:
    """The ways in: doors and open-plan edges, and not serving hatches."""
    ways = space.find(("door", "opening"))
    return [aperture for piece, aperture in apertures(space).items() if piece in ways and piece.bottom < 0.5]


def entrance(space: Floorspace) -> list[Aperture]:
    """The doorways, less any glazed doors to the garden or balcony if there is another way in."""
    ways = doorways(space)
    return [way for way in ways if not (way.piece.thing.opening and way.piece.thing.opening.glazed)] or ways


def swing(space: Floorspace, door: Aperture, among: Mask) -> tuple[float, Gap]:
    """The angle, up to 90°, to which the door opens inwards, and what stops it. An unknown hinge is the better one."""
    double = door.span > WIDEST_LEAF_M
    hinge = None if double or not door.piece.thing.opening else door.piece.thing.opening.hinge
    leaf = door.span / (1 + double) - 2 * NOISE_M  # less the frame
    stops = []
    for name, jamb, latch in (("start", door.start, door.end), ("end", door.end, door.start)):
        if hinge in (name, None):
            shut = (latch - jamb) / abs(latch - jamb)
            pivot = jamb + shut * NOISE_M
            rays = shut * np.cos(np.radians(_ANGLES)) + door.inward * np.sin(np.radians(_ANGLES))
            hits = (space.boxes.cast(np.array(pivot), rays, grow=-NOISE_M / 2) < leaf) & among
            if not hits.any():
                return 90.0, Gap(leaf)
            ray = int(hits.any(axis=1).argmax())
            stops.append((ray, -int(hits[ray].argmax()), (xy(pivot), xy(pivot + rays[ray] * leaf))))
    ray, column, line = max(stops)
    return float(_ANGLES[max(ray - 1, 0)]), Gap(leaf, space.named(-column), line)


def ahead(space: Floorspace, way: Aperture, stretch: float | None) -> Gap:
    """The depth of free floor before an opening, along its best stretch."""
    own_wall = space.is_wall & (np.abs(space.boxes.towards(np.array(way.middle))) < 0.1)
    return space.clearance(way.box, "front", space.firm & ~own_wall, stretch)


def passage(space: Floorspace, door: Aperture, among: Mask, depth: float) -> Gap:
    """The widest stretch of a doorway that has free floor before it, `depth` deep."""
    rays = min(200, math.ceil(door.span / 0.02 - 1e-6))
    along = (door.end - door.start) / rays
    # A cloakroom's fittings are used from the doorway itself.
    reach = np.where(space.mask(space.find(("toilet", "basin"))), depth / 2, depth)
    hits = (space.boxes.cast(door.start + along * (np.arange(rays) + 0.5), np.array(door.inward)) < reach) & among
    if not hits.any():
        return Gap(door.span, line=(xy(door.start), xy(door.end)))
    stops = np.flatnonzero(np.concatenate(([True], hits.any(axis=1), [True])))
    widest = int(np.diff(stops).argmax())
    start, end = door.start + along * stops[widest], door.start + along * (stops[widest + 1] - 1)
    return Gap(round(abs(end - start), 4), space.named(int(hits.sum(axis=0).argmax())), (xy(start), xy(end)))
