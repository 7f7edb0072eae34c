"""Dimension lines outside the walls, and the widths of openings."""

from itertools import product
from xml.etree.ElementTree import Element

import shapely

from roomwise.rooms.geometry import Box, turn, walls
from roomwise.rooms.plan.furniture import size_text
from roomwise.rooms.plan.shell import WALL_M, strip
from roomwise.rooms.plan.svg import INK, MUTED, add, polyline
from roomwise.rooms.plan.view import Line, View, write
from roomwise.rooms.scene import Thing
from roomwise.units import Units

_STANDOFF_PX, _TIER_PX, _TIERS = 32, 22, 10
_SHORTEST_M = 0.3
_MOST_WALLS = 60


def draw_width(parent: Element, thing: Thing, frame: Box, view: View, units: Units, solid: shapely.Geometry) -> None:
    """Writes an opening's width just outside it, if there is room."""
    lines = [(size_text(thing, units), 10.0)]
    at = frame.point(0, -WALL_M - 10 * view.px)
    patch = view.patch(lines, at, frame.yaw)
    if view.extent(lines)[0] < frame.size[0] and view.is_free(patch) and not patch.intersects(solid):
        view.claim(patch)
        label = add(parent, "g", class_="rw-dimension", data_label_for=thing.id, fill=MUTED)
        write(view.upright(label, at, frame.yaw), lines)


def draw_dimensions(
    parent: Element, floor: shapely.Polygon, about: bool, view: View, units: Units, solid: shapely.Geometry
) -> None:
    """Longest walls first. Each takes the nearest line that is clear of `solid` and of other dimensions."""
    runs = [Box.upright(end, start, 0, 0) for start, end in walls(floor)]  # reversed, so that fronts face outwards
    straight = [wall for i, wall in enumerate(runs) if not _is_facet(runs[i - 1], wall, runs[(i + 1) % len(runs)])]
    for wall in sorted(straight, key=lambda wall: -wall.size[0])[:_MOST_WALLS]:
        text = ("about " * about + units.length(wall.size[0]), 12.0)
        long_enough = wall.size[0] >= max(_SHORTEST_M, view.extent([text])[0] + 2 * view.px)
        if long_enough and (offset := _find_offset(wall, text, floor, view, solid)):
            _draw_line(parent, wall, offset, text, floor, view)


def _is_facet(before: Box, wall: Box, after: Box) -> bool:
    """Whether this is one of the short pieces that stand for a curved wall."""
    return wall.size[0] < 1 and all(abs(turn(other.yaw - wall.yaw)) < 20 for other in (before, after))


def _find_offset(wall: Box, text: Line, floor: shapely.Polygon, view: View, solid: shapely.Geometry) -> float | None:
    px = view.px
    near = WALL_M + _STANDOFF_PX * px
    # Neighbours in a chain share their ends, so only the middle of a line needs to be clear.
    line = Box(wall.center, (wall.size[0] - 4 * px, 0, 0), wall.yaw)
    words = Box(wall.center, (view.extent([text])[0], 0, 0), wall.yaw)
    # In line with the outermost wall, if that is close, so that the dimensions form a chain.
    chained = near + max(wall.local(corner)[1] for corner in shapely.get_coordinates(floor.convex_hull).tolist())
    tiers = [near + tier * _TIER_PX * px for tier in range(_TIERS)]
    offsets = [near, *([chained] if chained < tiers[-1] else []), *tiers[1:]]
    # Failing all that, as in an inside corner, the line may run into a wall so long as its words are clear.
    for clear, offset in product((line, words), offsets):
        band = strip(clear, offset - 8 * px, offset + 8 * px)
        if view.is_free(band) and not shapely.intersects(solid, band):
            half = line.size[0] / 2
            route = [wall.point(*p) for p in ((0, WALL_M), (0, offset), (-half, offset), (half, offset))]
            if not shapely.LineString(route).intersects(floor):
                view.claim(strip(line, offset - 8 * px, offset + 8 * px) if clear is line else band)
                return offset
    return None


def _draw_line(parent: Element, wall: Box, offset: float, text: Line, floor: shapely.Polygon, view: View) -> None:
    px, half, gap = view.px, wall.size[0] / 2, view.extent([text])[0] / 2 + view.px
    thin, ticks = [], []
    for side in (-1, 1):
        x = side * half
        thin.append([wall.point(side * gap, offset), wall.point(x + side * 5 * px, offset)])
        foot = WALL_M + 6 * px
        if shapely.LineString([wall.point(x, foot), wall.point(x, offset)]).distance(floor) < WALL_M:
            foot += offset - WALL_M - _STANDOFF_PX * px  # a witness line doesn't run along another wall
        thin.append([wall.point(x, foot), wall.point(x, offset + 5 * px)])
        view.drawn.append(shapely.Point(wall.point(x, offset + 5 * px)))
        ticks.append([wall.point(x - 3.5 * px, offset - 3.5 * px), wall.point(x + 3.5 * px, offset + 3.5 * px)])
    group = add(parent, "g", class_="rw-dimension", fill=INK, stroke=MUTED)
    add(group, "path", d=polyline(*thin), fill="none", stroke_width=0.6 * px)
    add(group, "path", d=polyline(*ticks), fill="none", stroke_width=1.5 * px)
    write(view.upright(group, wall.point(0, offset), wall.yaw), [text])
