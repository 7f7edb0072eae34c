"""How far things are from each other."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np
import shapely

from roomwise.ontology.terms import Criterion
from roomwise.rooms.boxes import PLACES, edge, xy
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.geometry import Vec2, shortest_line
from roomwise.rooms.roles import Piece
from roomwise.tools.measures import Readings
from roomwise.tools.spatial.common import height_doubts, reading, spatial

AHEAD = math.cos(math.radians(50))
WIDESCREEN = math.hypot(16, 9) / 16  # a screen's diagonal over its width


def nearest(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Iterator[tuple[Piece, Piece, float]]:
    """Each subject with its nearest target and the gap, if that is within `parameter`."""
    targets = [p for p in space.find(rule.target) if not p.is_a(*rule.ignoring) and p not in space.tucked]
    if "climbable" in rule.option:
        targets = [p for p in space.find(rule.target) if p in space.column and 0.25 <= p.top <= 1.25]
    centres = np.array([complex(*target.box.xy) for target in targets], dtype=complex)
    shapes = [target.box.footprint for target in targets]
    for piece in (piece for piece in subjects if targets and piece not in space.tucked):
        offsets = centres - complex(*piece.box.xy)
        gaps = np.abs(offsets) if "centres" in rule.option else shapely.distance(piece.box.footprint, shapes)
        gaps = gaps.round(PLACES)
        allowed = np.array([target is not piece for target in targets])
        if "ahead" in rule.option and piece.turned:
            allowed &= (offsets / edge(piece.box, "front")[1]).real > AHEAD * np.abs(offsets)
        if "facing" in rule.option:
            fronts = np.array([edge(target.box, "front")[1] for target in targets])
            allowed &= (np.abs(np.angle(fronts / edge(piece.box, "front")[1], deg=True)) > 20) | (not piece.turned)
        if rule.parameter is not None:
            allowed &= gaps <= rule.parameter
        if allowed.any():
            index = int(np.where(allowed, gaps, np.inf).argmin())
            yield piece, targets[index], float(gaps[index])


@spatial("m", "target")
def gap(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """The gap on the plan from each subject to its nearest target; with `farthest`, only the greatest of them."""
    pairs = list(nearest(space, rule, subjects))
    if "farthest" in rule.option:
        pairs = sorted(pairs, key=lambda pair: -pair[2])[:1]
    for one, other, width in {frozenset(pair[:2]): pair for pair in reversed(pairs)}.values():
        centres = "centres" in rule.option
        line = (one.box.xy, other.box.xy) if centres else shortest_line(one.box.footprint, other.box.footprint)
        yield reading(width, [one, other], line, rule=rule)


@spatial("m", "walls")
def wall_gap(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """The gap from each subject to the nearest wall."""
    walls = space.floor.boundary
    for piece in subjects:
        line = shortest_line(piece.box.footprint, walls)
        yield reading(math.dist(*line), [piece], line, rule=rule)


def _viewers(space: Floorspace, rule: Criterion, screens: list[Piece]) -> Iterator[tuple[Piece, Piece, float]]:
    """Each screen with the seat that it is watched from: the biggest of those that face it, and how far that is."""
    for screen in screens:
        seats = []
        for seat in space.find(rule.target):
            offset = (complex(*screen.box.xy) - complex(*seat.box.xy)) / edge(seat.box, "front")[1]
            if abs(offset) > 0.3 and (not seat.turned or offset.real > AHEAD * abs(offset)):
                seats.append((-seat.box.size[0], round(abs(offset), PLACES), seat))
        if seats:
            _, distance, seat = min(seats, key=lambda seat: seat[:2])
            yield screen, seat, distance


@spatial(None, "target")
def diagonals(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """The distance from a screen to its main seat, in screen diagonals."""
    for screen, seat, distance in _viewers(space, rule, subjects):
        diagonal = max(screen.box.size[:2]) * WIDESCREEN
        lengths = {"distance": distance, "near": diagonal * (rule.min or 0), "far": diagonal * (rule.max or 0)}
        figures: dict[str, tuple[float, str | None]] = {name: (metres, "m") for name, metres in lengths.items()}
        yield reading(distance / diagonal, [screen, seat], (seat.box.xy, screen.box.xy), figures=figures)


@spatial("deg", "target")
def upward_angle(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """The angle up to a screen's middle from eyes at height `parameter` in its main seat."""
    for screen, seat, distance in _viewers(space, rule, subjects):
        rise = (screen.bottom + screen.top) / 2 - (rule.parameter or 0)
        angle = max(0.0, math.degrees(math.atan2(rise, distance)))
        yield reading(angle, [screen, seat], (seat.box.xy, screen.box.xy), assuming=height_doubts(screen))


@spatial("m")
def triangle(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """Between the fronts of one of each subject kind: each leg, their `sum`, or how far a target `cuts` into one."""
    corners = [max(found, key=lambda p: p.thing.volume) for kind in rule.subject if (found := space.find((kind,)))]
    if len(set(corners)) < len(rule.subject):
        return
    fronts = {piece: xy(edge(piece.box, "front")[0]) if piece.turned else piece.box.xy for piece in corners}
    legs: dict[tuple[Piece, Piece], tuple[Vec2, Vec2]] = {
        (one, other): (fronts[one], fronts[other]) for one, other in combinations(corners, 2)
    }
    if "sum" in rule.option:
        longest = max(legs.values(), key=lambda line: math.dist(*line))
        yield reading(sum(math.dist(*line) for line in legs.values()), corners, longest, rule=rule)
    elif "cuts" in rule.option:
        for piece in space.find(rule.target):
            if not any(piece.whole.footprint.intersects(shapely.Point(corner.box.xy)) for corner in corners):
                cuts = [(_cut(piece, line), line) for line in legs.values()]
                depth, line = max(cuts, key=lambda cut: cut[0])
                yield reading(depth, [piece, *corners], line, rule=rule)
    else:
        yield from (reading(math.dist(*line), ends, line, rule=rule) for ends, line in legs.items())


def _cut(piece: Piece, line: tuple[Vec2, Vec2]) -> float:
    """How far a box would have to move to clear a line."""
    start, end = complex(*line[0]), complex(*line[1])
    if start == end or not piece.box.footprint.intersects(shapely.LineString(line)):
        return 0.0
    sides = [
        ((complex(*c) - start) / (end - start)).imag * abs(end - start) for c in piece.box.footprint.exterior.coords
    ]
    return round(min(max(sides), -min(sides)), PLACES)
