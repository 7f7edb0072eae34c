"""Sizes and heights, of one thing or against another."""

from roomwise.ontology.terms import Criterion
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.geometry import Box, Vec2
from roomwise.rooms.model import DIMENSIONS
from roomwise.rooms.roles import Piece
from roomwise.rooms.scene import Scene
from roomwise.tools import measures
from roomwise.tools.measures import Reading, Readings, measure
from roomwise.tools.spatial.common import OPENINGS, height_doubts, reading, spatial
from roomwise.tools.spatial.distances import nearest

KNEE_M, HEAD_M = 0.685, 2.03  # a cane finds what is lower, and people pass under what is higher


def _across(box: Box) -> tuple[Vec2, Vec2]:
    return box.point(-box.size[0] / 2, 0), box.point(box.size[0] / 2, 0)


@measure("rules", "m", spatial=True)
def extent(scene: Scene, rule: Criterion) -> Readings:
    """A thing's own `width`, `depth` or `height`, less `parameter`. It needs no position."""
    name = rule.option[0] if rule.option else "width"
    roles = {piece.thing: piece for piece in Floorspace.of(scene).find(rule.subject) if piece.guess}
    things = list(dict.fromkeys([*measures.subjects(scene, rule), *roles]))
    if "door" in rule.subject:
        things = [thing for thing in things if thing.opening]
        if not scene.openings or not all(thing.size for thing in things):
            yield OPENINGS
    for thing in things:
        if thing.size:
            value = thing.size[DIMENSIONS.index(name)] if name in DIMENSIONS else thing.size[0]
            assuming = [f"a typical size for the {thing.name}"] if name in thing.assumed else []
            assuming += [roles[thing].guess or ""] if thing in roles and not thing.is_a(*rule.subject) else []
            line = _across(thing.box) if thing.box else None
            yield Reading(round(value - (rule.parameter or 0), 4), [thing], line=line, assumptions=assuming)


def _level(piece: Piece, rule: Criterion) -> float:
    if "middle" in rule.option:
        return (piece.bottom + piece.top) / 2
    return piece.top if "top" in rule.option else piece.bottom


@spatial("m")
def elevation(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """The height above the floor of each subject's underside, `middle` or `top`, unless it is over a target."""
    over = {piece for piece, _, _ in nearest(space, rule, subjects)}
    for piece in subjects:
        if piece not in over and not ("hung" in rule.option and piece.bottom < 0.3):
            yield reading(_level(piece, rule), [piece], _across(piece.box), rule=rule, assuming=height_doubts(piece))


@spatial("m", "target")
def rise(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """The height of each subject's underside, `middle` or `top` above the top of its nearest target."""
    for piece, target, _ in nearest(space, rule, subjects):
        if piece.top > target.top or "top" in rule.option:
            height = max(0.0, _level(piece, rule) - target.top)
            yield reading(height, [piece, target], _across(piece.box), rule=rule, assuming=height_doubts(piece, target))


@spatial("share", "target")
def width_ratio(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """Each subject's width as a share of its nearest target's."""
    for piece, target, _ in nearest(space, rule, subjects):
        if piece.top > target.top and target.box.size[0]:
            yield reading(max(piece.box.size[:2]) / target.box.size[0], [piece, target], _across(piece.box), rule=rule)


@spatial("m", "target")
def margin(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """The least that the subjects at a target reach past it: on every side, or only `sideways`."""
    groups: dict[Piece, list[Piece]] = {}
    for piece, target, _ in nearest(space, rule, subjects):
        groups.setdefault(target, []).append(piece)
    for target, pieces in groups.items():
        box = target.whole
        xs, ys = zip(*(box.local((x, y)) for p in pieces for x, y in p.box.footprint.exterior.coords), strict=True)
        if min(xs) > 0 or max(xs) < 0 or ("sideways" not in rule.option and (min(ys) > 0 or max(ys) < 0)):
            continue  # beside the target, and not under or across it
        x, y = box.size[0] / 2, box.size[1] / 2
        reaches = [(max(xs) - x, (x, 0.0), (max(xs), 0.0)), (-x - min(xs), (-x, 0.0), (min(xs), 0.0))]
        if "sideways" not in rule.option:
            reaches += [(max(ys) - y, (0.0, y), (0.0, max(ys))), (-y - min(ys), (0.0, -y), (0.0, min(ys)))]
        least, start, end = min(reaches)
        yield reading(max(0.0, least), [pieces[0], target], (box.point(*start), box.point(*end)), rule=rule)


@spatial("m")
def edge_per_seat(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """The length of table edge for each seat at it, on its most crowded side."""
    for table in subjects:
        if crowds := [(side, len(seats)) for side, seats in space.seated_sides(table).items()]:
            each = min(table.box.size[side in ("left", "right")] / seats for side, seats in crowds)
            yield reading(each, [table], _across(table.box), rule=rule)


@spatial("m", "walls")
def projection(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """How far a thing hung between knee and head height stands out from the wall, with nothing under it."""
    walls = space.floor.boundary
    for piece in subjects:
        footprint = piece.box.footprint
        if not (KNEE_M < piece.bottom < HEAD_M and footprint.distance(walls) < 0.15):
            continue
        if not any(other.bottom <= KNEE_M and other.whole.footprint.intersects(footprint) for other in space.obstacles):
            yield reading(min(piece.box.size[:2]), [piece], _across(piece.box), assuming=height_doubts(piece))
