"""How a room is divided up: where in it a thing stands, what keeps to its own zone, and what is overlooked."""

from itertools import combinations

import numpy as np
import shapely

from roomwise import wording
from roomwise.ontology.terms import Criterion, Term
from roomwise.rooms.boxes import HAIR, edge, xy
from roomwise.rooms.doors import entrance
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.geometry import shortest_line, walls
from roomwise.rooms.roles import Piece
from roomwise.tools.measures import Readings
from roomwise.tools.spatial.common import OPENINGS, reading, spatial

_SEATED_M = 0.3  # from a desk's edge to the eye
BEHIND = 0.35  # the cosine of 70°


class Zone(Term):
    """A part of a room with one purpose, known by the kinds that stand in it."""

    kind: tuple[str, ...]


def zones(space: Floorspace) -> dict[Zone, list[Piece]]:
    """A seat at a table goes with the table, and so counts for no zone of its own."""
    every = space.scene.ontology.terms(Zone).values()
    found = {zone: [piece for piece in space.find(zone.kind) if piece not in space.tucked] for zone in every}
    return {zone: pieces for zone, pieces in found.items() if pieces}


@spatial("m")
def zone_gap(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """The least gap between two zones, each taken as the outline round its pieces: none, where they mingle."""
    found = zones(space)
    hulls = {zone: shapely.MultiPolygon([p.box.footprint for p in found[zone]]).convex_hull for zone in found}
    if pairs := list(combinations(hulls, 2)):
        one, other = min(pairs, key=lambda pair: hulls[pair[0]].distance(hulls[pair[1]]))
        words = {"zones": wording.listing(z.label for z in found), "pair": f"{one.label} and {other.label}"}
        line = shortest_line(hulls[one], hulls[other])
        yield reading(hulls[one].distance(hulls[other]), [found[one][0], found[other][0]], line, words=words)


@spatial("m", "walls")
def corner_gap(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """The gap to a corner of the room, from the subject that is nearest to one."""
    starts, ends = (np.array(points) @ (1, 1j) for points in zip(*walls(space.floor), strict=True))
    corners = starts[np.angle((ends - starts) / np.roll(ends - starts, 1), deg=True) > 45]
    if len(corners):
        points = shapely.MultiPoint([xy(corner) for corner in corners])
        piece = min(subjects, key=lambda piece: piece.box.footprint.distance(points))
        yield reading(piece.box.footprint.distance(points), [piece], shortest_line(piece.box.footprint, points))


@spatial("share", "walls", "doors")
def remoteness(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """How far the farthest subject reaches from the doorways, as a share of the farthest that anything could."""
    if not (ways_in := entrance(space)):
        yield OPENINGS
        return
    doors = np.array([way.middle for way in ways_in])

    def reach(outline: shapely.Polygon) -> float:
        points = shapely.get_coordinates(outline.segmentize(0.25 + HAIR)) @ (1, 1j)
        return float(np.abs(points[:, None] - doors).min(axis=1).max())

    piece = max(subjects, key=lambda piece: reach(piece.box.footprint))
    door = min(ways_in, key=lambda way: abs(way.middle - complex(*piece.box.xy)))
    share = min(reach(piece.box.footprint) / reach(space.floor), 1.0)
    distance = abs(door.middle - complex(*piece.box.xy))
    yield reading(share, [piece, door.piece], (door.piece.box.xy, piece.box.xy), figures={"distance": (distance, "m")})


@spatial("share", "target")
def in_view(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """The share of the targets seen from the best subject, past walls and everything taller than `parameter`.

    The viewer sits at the subject's front, and sees as far round as to either side, and a little more.
    """
    targets = [piece for piece in space.find(rule.target) if piece not in subjects]
    if not targets:
        return
    centres, own = np.array([complex(*t.box.xy) for t in targets]), np.array([space.mask([t]) for t in targets])
    views = []
    for piece in subjects:
        front, outward, _ = edge(piece.box, "front")
        eye = front + outward * _SEATED_M * piece.turned
        distances = np.maximum(np.abs(centres - eye), 1e-6)
        hits = space.boxes.cast(np.array(eye), (centres - eye) / distances) < distances[:, None]
        blocked = (hits & (space.tops > (rule.parameter or 0)) & ~own & ~space.mask([piece])).any(axis=1)
        blocked |= (((centres - eye) / outward).real > BEHIND * distances) & piece.turned
        views.append((piece, [target for target, is_hidden in zip(targets, blocked, strict=True) if is_hidden]))
    piece, hidden = min(views, key=lambda view: len(view[1]))
    names = wording.listing(dict.fromkeys(f"the {target.thing.name}" for target in hidden))
    line = (piece.box.xy, hidden[0].box.xy) if hidden else None
    yield reading(1 - len(hidden) / len(targets), [piece, *hidden], line, words={"hidden": names})
