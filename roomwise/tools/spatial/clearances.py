"""Free floor off the sides of things."""

import math
from dataclasses import replace

from roomwise.ontology.terms import Criterion
from roomwise.rooms.boxes import Mask, edge, xy
from roomwise.rooms.floorspace import NOISE_M, SIDES, Floorspace, Gap
from roomwise.rooms.geometry import Box, Side, bearing
from roomwise.rooms.roles import Piece
from roomwise.tools.measures import Readings
from roomwise.tools.spatial.common import SHAPE, reading, spatial


@spatial("m")
def clearance(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """The depth of free floor off the sides that the options name: the worst of them, the `best` or the `second`."""
    heeded = space.is_wall if "walls-only" in rule.option else ~space.mask(space.find(rule.ignoring))
    pairs = set()
    for piece in subjects:
        if piece in space.tucked or (piece.shape and piece.shape.arm):
            continue  # an L-shaped box doesn't say where its open side is
        if piece.is_a("shelving") and piece.bottom > 0.5:
            continue  # hung on the wall, over whatever stands below
        sides, pick = _sides(space, rule, piece)
        gaps = [_off(space, rule, piece, side, heeded & space.besides(piece)) for side in sides]
        if rule.target:
            gaps = [gap for gap in gaps if any(other.is_a(*rule.target) for other in gap.between)]
        if not gaps:
            continue
        gap = sorted(gaps, key=lambda gap: (gap.width, [other.thing.id for other in gap.between]))[pick % len(gaps)]
        if not space.walls:
            yield SHAPE
        pair = frozenset((piece, *gap.between))
        # With no walls, only a shortfall is certain.
        if math.isfinite(gap.width) and (space.walls or gap.width < (rule.min or 0)) and pair not in pairs:
            pairs |= {pair} if rule.target else set()
            assuming = [] if piece.turned else [piece.turn_doubt]
            yield reading(gap.width, [piece, *gap.between], gap.line, rule=rule, assuming=assuming)


def _sides(space: Floorspace, rule: Criterion, piece: Piece) -> tuple[list[Side], int]:
    """The sides to measure, and which of them to report, counting from the tightest."""
    if "seated" in rule.option and (seated := space.seated_sides(piece)):
        return list(seated), 0
    sides = [side for side in SIDES if side in rule.option] or ["front"]
    frontless = not piece.turned or (piece.guess and piece.is_a("table"))
    if frontless and len(sides) == 1:  # the kinder of the two ways that the box could face
        return ["front", "back"], 0 if rule.min is None else -1
    return sides, -1 if "best" in rule.option else -2 if "second" in rule.option else 0


def _off(space: Floorspace, rule: Criterion, piece: Piece, side: Side, among: Mask) -> Gap:
    if "either-way" in rule.option and rule.min and rule.parameter:
        return _bay(space, piece.box, side, among, rule.min, rule.parameter)
    gap = space.clearance(piece.box, side, among, rule.parameter)
    if "from-centre" not in rule.option or not gap.line:
        return gap
    middle, outward, _ = edge(piece.box, side)
    half = abs(middle - complex(*piece.box.xy))
    return Gap(round(gap.width + half, 4), gap.between, (xy(complex(*gap.line[0]) - outward * half), gap.line[1]))


def _bay(space: Floorspace, box: Box, side: Side, among: Mask, short: float, long: float) -> Gap:
    """The free depth for a rectangle that overlaps a side, lying along it or, if there is room for that, end on."""
    middle, outward, length = edge(box, side)
    gaps = []
    for width in (short, long):
        reach = max(length, 2 * width - min(length, short) / 2) + 2 * NOISE_M
        strip = Box((*xy(middle + outward * NOISE_M / 2), 0), (reach, 0, 0), bearing((0, 0), xy(outward)) - 90)
        gap = space.clearance(strip, "front", among, width)
        gaps.append(replace(gap, width=round(gap.width + NOISE_M / 2, 4)))
    end_on, along = gaps
    return end_on if end_on.width >= long or end_on.width < short else along
