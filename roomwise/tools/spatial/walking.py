"""Getting about: the way from the door to each thing, and room to turn round."""

from collections import defaultdict

import numpy as np

from roomwise import wording
from roomwise.ontology.terms import Criterion
from roomwise.rooms.doors import entrance
from roomwise.rooms.floorspace import SIDES, Floorspace, Gap
from roomwise.rooms.roles import Piece
from roomwise.rooms.routes import AMPLE_M, Routes
from roomwise.tools.measures import Reading, Readings, names
from roomwise.tools.spatial.common import OPENINGS, reading, spatial

NAMED_GOALS = 3
LIGHT = ("chair", "stool", "bin", "basket", "belongings")


@spatial("m", "furniture", "walls", "doors")
def route_width(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """The narrowest point on the best way in to each subject's front, or to any side of the kinds in `target`."""
    if not (ways_in := entrance(space)):
        yield OPENINGS
        return
    routes = Routes.of(space)
    # A seat is reached with its table, and whatever stands under a loft bed with the bed.
    goals = [piece for piece in subjects if piece in space.column and piece not in space.tucked]
    goals = [p for p in goals if not any(o.is_a("bed", "stairs") and p.nests_in(o) for o in space.neighbours(p, -0.2))]
    all_round = [p.is_a(*rule.target) or not p.turned or bool(p.shape) for p in goals]
    spots = [routes.spots(p, SIDES if any_side else ["front"]) for p, any_side in zip(goals, all_round, strict=True)]
    starts = np.concatenate([routes.threshold(way) for way in ways_in])
    pinches: dict[Gap, list[Piece]] = defaultdict(list)
    for goal, gap in zip(goals, routes.narrowest(starts, spots), strict=True):
        if not gap.line and not gap.width:  # nowhere to stand
            front = space.clearance(goal.box, "front", space.besides(goal), 0.3)
            gap = Gap(min(front.width, AMPLE_M), (goal, *front.between), front.line)
        pinches[gap].append(goal)
    wide = [gap for gap in pinches if rule.min is not None and gap.width >= rule.min]
    yield from (_route(gap, reached, rule) for gap, reached in pinches.items() if gap not in wide)
    if wide:  # one reading says it for all that are easy to reach
        reached = {goal for gap in wide for goal in pinches[gap]}
        yield _route(min(wide, key=lambda gap: gap.width), [goal for goal in goals if goal in reached], rule)


@spatial("m", "furniture", "walls", "doors")
def through_route(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """The narrowest point on the best way from the first doorway to each of the others."""
    if len(ways_in := entrance(space)) > 1:
        first, *others = ways_in
        routes = Routes.of(space)
        gaps = routes.narrowest(routes.threshold(first), [routes.threshold(way) for way in others])
        for way, gap in zip(others, gaps, strict=True):
            if gap.between or not gap.line:
                yield _route(gap, [way.piece], rule)


def _route(gap: Gap, goals: list[Piece], rule: Criterion) -> Reading:
    kinds = list(dict.fromkeys(goal.thing.name for goal in goals))
    counts = [sum(goal.thing.name == name for goal in goals) for name in kinds]
    listed = [f"the {wording.plural(name) if n > 1 else name}" for name, n in zip(kinds, counts, strict=True)]
    if len(listed) > NAMED_GOALS + 1:
        listed[NAMED_GOALS:] = [f"{sum(counts[NAMED_GOALS:])} other things"]
    one, other = names([piece.thing for piece in gap.between])
    words = {"goals": wording.listing(listed), "pinch": f"{one} and {other}" if gap.between else "the walls"}
    pieces = list(dict.fromkeys([goals[0], *gap.between, *goals[1:]]))
    light = [p for p in gap.between if p.is_a(*LIGHT) and not p.is_a("armchair") and gap.width < (rule.min or 0)]
    assuming = [f"that the {piece.thing.name} {wording.be(piece.thing.name)} not moved aside" for piece in light]
    return reading(gap.width, pieces, gap.line, rule=rule, words=words, assuming=assuming)


@spatial("m", "furniture", "walls")
def free_circle(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """The diameter of the biggest circle of free floor."""
    circle = space.widest_circle
    doubts = dict.fromkeys(doubt for piece in space.obstacles for doubt in piece.doubts)
    yield reading(circle.width, [], circle.line, assuming=doubts)
