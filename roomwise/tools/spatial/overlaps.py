"""Things that are where they can't be: inside each other, or through a wall."""

import numpy as np
import shapely

from roomwise.ontology.terms import Criterion
from roomwise.rooms.boxes import HAIR, xy
from roomwise.rooms.doors import doorways
from roomwise.rooms.floorspace import STEP_OVER_M, Floorspace
from roomwise.rooms.geometry import shortest_line
from roomwise.rooms.roles import Piece
from roomwise.tools.measures import Reading, Readings
from roomwise.tools.spatial.common import reading, spatial

PARTNERS = 3  # in a heap, each thing's deepest few overlaps say enough
SCAN_NOISE_M = 0.3  # scanned things did stand like that, so a shallow overlap is the boxes' fault
SCAN = "that the scan's boxes are true to size"


@spatial("m", "furniture")
def overlap(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """How deeply two things cut into each other, for each pair past the rule's `max`; else one reading of 0."""
    solid = space.mask(piece for piece in subjects if piece.mount == "floor")
    depths = np.where(np.tril(solid[:, None] & solid, -1), space.boxes.overlaps, 0)
    found = []
    for row in np.flatnonzero((depths > (rule.max or 0)).any(axis=1)):
        columns = np.argsort(-depths[row], kind="stable")[: 4 * PARTNERS]
        deep = (column for column in columns if depths[row, column] > (rule.max or 0))
        pairs = [(space.obstacles[column], space.obstacles[row], depths[row, column]) for column in deep]
        found += [(one, other, depth) for one, other, depth in pairs if _clash(one, other, depth)][:PARTNERS]
    for one, other, depth in found:
        small, big = sorted((one, other), key=lambda piece: piece.thing.volume)
        shared = one.box.footprint.intersection(other.box.footprint).centroid
        way = complex(*small.box.xy) - complex(*big.box.xy) or 1
        middle, half = complex(shared.x, shared.y), way / abs(way) * depth / 2
        assuming = [piece.fill_doubt for piece in (one, other) if not piece.kind]
        assuming += [SCAN] if _scanned(one) and _scanned(other) else []
        yield reading(float(depth), [small, big], (xy(middle - half), xy(middle + half)), assuming=assuming)
    if not found and solid.sum() > 1:
        yield Reading(0.0)


def _clash(one: Piece, other: Piece, depth: float) -> bool:
    if _scanned(one) and _scanned(other) and depth < SCAN_NOISE_M:
        return False
    if one.nests_in(other) or other.nests_in(one):
        return False
    low, high = sorted((one, other), key=lambda piece: piece.bottom)
    shelved = high.bottom > low.bottom + 0.25 and low.whole.footprint.intersects(shapely.Point(high.box.xy))
    return not shelved and min(one.top, other.top) - high.bottom > STEP_OVER_M


def _scanned(piece: Piece) -> bool:
    return piece.thing.part.basis_of("center") in ("measured", "predicted")


@spatial("m", "walls")
def outside(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """How far a thing reaches through the walls, for each past the rule's `max`; else one reading of 0."""
    floor = space.floor
    pieces = [piece for piece in subjects if piece in space.column and piece.mount == "floor"]
    beyond = ~shapely.covers(floor, [piece.box.footprint for piece in pieces])
    found = False
    for piece in (piece for piece, out in zip(pieces, beyond, strict=True) if out):
        # Points along the edges too, since the corner of a wall can cut in between a box's own.
        lost = piece.box.footprint.difference(floor)
        points = np.asarray(shapely.points(shapely.get_coordinates(lost.segmentize(0.1 + HAIR))))
        depths = shapely.distance(points, floor).round(4)
        if depths.max(initial=0) <= (rule.max or 0):
            continue
        line = shortest_line(floor, points[depths.argmax()])
        open_plan = (way for way in doorways(space) if way.piece.is_a("opening") and way.span > 1.2)
        if any(way.box.footprint.distance(shapely.Point(line[0])) < 0.01 for way in open_plan):
            continue
        found = True
        yield reading(float(depths.max()), [piece], line, assuming=[SCAN] if _scanned(piece) else [])
    if pieces and not found:
        yield Reading(0.0)
