"""Dimension lines outside the walls, and the widths of openings."""

import math
from xml.etree.ElementTree import Element

import shapely

from roomwise.rooms.geometry import Box, walls
from roomwise.rooms.plan.furniture import is_guessed, size_text
from roomwise.rooms.plan.shell import WALL_M, strip
from roomwise.rooms.plan.svg import INK, MUTED, add, polyline
from roomwise.rooms.plan.view import View, write
from roomwise.rooms.scene import Scene, Thing
from roomwise.units import Units

_STANDOFF_PX, _TIER_PX = 32, 26
_SHORTEST_M = 0.3
_MOST_WALLS = 60


def draw_width(parent: Element, thing: Thing, frame: Box, view: View, units: Units, solid: shapely.Geometry) -> None:
    """Writes an opening's width just outside it, if there is room."""
    lines = [(size_text(thing, units), 10.0)]
    at = frame.point(0, -WALL_M - 10 * view.px)
    patch = view.patch(lines, at, frame.yaw)
    if view.is_free(patch) and not patch.intersects(solid):
        view.claim(patch)
        label = add(parent, "g", class_="rw-dimension", data_label_for=thing.id, fill=MUTED)
        write(view.upright(label, at, frame.yaw), lines)


def draw_dimensions(parent: Element, scene: Scene, view: View, units: Units, solid: shapely.Geometry) -> None:
    """Longest walls first. Each takes the nearest line that is clear of `solid` and of other dimensions."""
    assert scene.floor
    px, about = view.px, "about " if is_guessed(scene.room, "outline") else ""
    corners = shapely.get_coordinates(scene.floor.convex_hull).tolist()
    for start, end in sorted(walls(scene.floor), key=lambda run: -math.dist(*run))[:_MOST_WALLS]:
        wall = Box.upright(end, start, 0, 0)  # reversed, so that its front faces out of the room
        length = wall.size[0]
        lines = [(about + units.length(length), 12.0)]
        if length < max(_SHORTEST_M, view.extent(lines)[0] + 2 * px):
            continue
        # Neighbours in a chain share their ends, so only the middle of a line needs to be clear.
        middle = Box(wall.center, (length - 4 * px, 0, 0), wall.yaw)
        near = WALL_M + _STANDOFF_PX * px
        beyond = near + max(wall.local(corner)[1] for corner in corners)
        for offset in (near, *(beyond + tier * _TIER_PX * px for tier in range(8))):
            band = strip(middle, offset - 8 * px, offset + 8 * px)
            sightline = shapely.LineString([wall.point(0, WALL_M), wall.point(0, offset)])
            if view.is_free(band) and not band.intersects(solid) and not sightline.intersects(scene.floor):
                view.claim(band)
                _draw_line(parent, wall, offset, lines[0], view)
                break


def _draw_line(parent: Element, wall: Box, offset: float, text: tuple[str, float], view: View) -> None:
    px, half, gap = view.px, wall.size[0] / 2, view.extent([text])[0] / 2 + view.px
    thin, ticks = [], []
    for side in (-1, 1):
        x = side * half
        thin.append([wall.point(side * gap, offset), wall.point(x + side * 5 * px, offset)])
        thin.append([wall.point(x, offset - (_STANDOFF_PX - 6) * px), wall.point(x, offset + 5 * px)])
        ticks.append([wall.point(x - 3.5 * px, offset - 3.5 * px), wall.point(x + 3.5 * px, offset + 3.5 * px)])
    group = add(parent, "g", class_="rw-dimension", fill=INK, stroke=MUTED)
    add(group, "path", d=polyline(*thin), fill="none", stroke_width=0.6 * px)
    add(group, "path", d=polyline(*ticks), fill="none", stroke_width=1.5 * px)
    write(view.upright(group, wall.point(0, offset), wall.yaw), [text])
