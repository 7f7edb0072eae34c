"""The floor, the walls, and the doors and windows in them."""

import math
from xml.etree.ElementTree import Element

import shapely

from roomwise.rooms.colour import hex_of
from roomwise.rooms.doors import WIDEST_LEAF_M
from roomwise.rooms.geometry import Box, Vec2, bearing, turn, walls
from roomwise.rooms.model import Opening
from roomwise.rooms.plan.furniture import is_dashed, is_guessed
from roomwise.rooms.plan.svg import GLASS, INK, MUTED, PAPER, add, figure, mix, outline, polyline
from roomwise.rooms.plan.view import View
from roomwise.rooms.scene import Scene, Thing

WALL_M = 0.12  # a drawing convention: room files don't give the thickness
_SNAP_M = 0.45  # plans put an opening on the wall's centre line, not on its inner face
_RECESS_M = 0.2
_WIDEST_PAIR_M = 2.0


def walled(scene: Scene, floor: shapely.Polygon) -> shapely.Polygon:
    """The floor without its doorways: an outline often steps into each, but the wall itself runs straight."""
    runs = walls(floor)
    doors = [thing.box for thing in scene.openings if thing.box and thing.part.kind != "window"]
    recesses = []
    for before, run, after in zip([runs[-1], *runs], runs, [*runs[1:], runs[0]], strict=False):
        wall = Box.upright(*run, 0, 0)
        depth = min(wall.local(before[0])[1], wall.local(after[1])[1])
        if depth <= 0 or min(math.dist(*before), math.dist(*after)) > _RECESS_M:
            continue
        around = strip(wall, -_SNAP_M, _SNAP_M)
        if sum(door.size[0] for door in doors if shapely.contains_xy(around, *door.xy)) > 0.85 * wall.size[0]:
            recesses.append(strip(wall, 0, depth).buffer(1e-4, join_style="mitre"))
    if not recesses:
        return floor
    rest = floor.difference(shapely.union_all(recesses)).buffer(-0.01, join_style="mitre")
    rest = rest.buffer(0.01, join_style="mitre")
    return rest if rest.geom_type == "Polygon" and not rest.is_empty else floor


def seats(scene: Scene, floor: shapely.Polygon | None) -> dict[Thing, Box]:
    """Each opening's box, moved onto the inner face of its wall and turned so that its front faces the room."""
    boxes = {thing: thing.box for thing in scene.openings if thing.box}
    if not floor:
        return boxes
    runs = [(shapely.LineString(run), bearing(*run)) for run in walls(floor)]
    return {thing: _seat(box, floor, runs) for thing, box in boxes.items()}


def _seat(box: Box, floor: shapely.Polygon, runs: list[tuple[shapely.LineString, float]]) -> Box:
    middle = shapely.Point(box.xy)
    parallel = [run for run in runs if abs(turn(2 * (run[1] - box.yaw))) < 30]
    wall, yaw = min(parallel, key=lambda run: run[0].distance(middle), default=(None, 0.0))
    if wall is None or wall.distance(middle) > _SNAP_M:
        inward = box.local(shapely.get_coordinates(floor.representative_point())[0].tolist())[1] >= 0
        return Box(box.center, box.size, box.yaw if inward else box.yaw + 180)
    frame = Box((wall.coords[0][0], wall.coords[0][1], 0), box.size, yaw)
    return Box((*frame.point(frame.local(box.xy)[0], 0), 0), box.size, yaw)


def strip(frame: Box, near: float, far: float) -> shapely.Polygon:
    """The ground along a box's width, between two distances in front of it."""
    half = frame.size[0] / 2
    return shapely.Polygon([frame.point(*p) for p in ((-half, near), (half, near), (half, far), (-half, far))])


def draw_shell(parent: Element, scene: Scene, floor: shapely.Polygon, frames: dict[Thing, Box]) -> shapely.Polygon:
    """Draws the floor and the walls, and returns the ground that they cover."""
    named = scene.room.floor_color or scene.room.floor_material
    colour = hex_of(named, scene.ontology) if named else None
    tint = mix(colour, PAPER, 0.8) if colour else "#f3f1ec"
    building = floor.buffer(WALL_M, join_style="mitre", mitre_limit=8)
    edge = floor.boundary
    # A scan may have openings in partitions that the outline leaves out. They cut nothing.
    cuts = {thing: frame for thing, frame in frames.items() if edge.distance(shapely.Point(frame.xy)) < WALL_M}
    gaps = {thing: strip(frame, -1.5 * WALL_M, WALL_M / 2) for thing, frame in cuts.items()}
    parts = shapely.get_parts(building.difference(shapely.union_all([floor, *gaps.values()])))
    # Where two open sides meet, the corner of wall left between them would be a post that isn't there.
    open_sides = [gap for thing, gap in gaps.items() if thing.part.kind == "opening"]
    solid = shapely.MultiPolygon(
        [part for part in parts if part.area > 1.4 * WALL_M**2 or shapely.dwithin(part, open_sides, 0.05).sum() < 2]
    )
    add(parent, "path", class_="rw-floor", d=outline(scene.floor or floor), fill=tint, data_colour=colour)
    if cuts:
        thresholds = shapely.union_all([strip(frame, -WALL_M, 0.01) for frame in cuts.values()])
        add(parent, "path", class_="rw-floor", d=outline(thresholds), fill=tint)
    guessed = is_guessed(scene.room, "outline")
    fill = mix(INK, PAPER, 0.55) if guessed else INK
    add(
        parent,
        "path",
        class_="rw-wall",
        data_guessed="" if guessed else None,
        d=outline(solid),
        fill=fill,
        fill_rule="evenodd",
    )
    return building


def swing_is_known(door: Opening) -> bool:
    stated = door.swing == "none" or bool(door.hinge and door.swing)
    return stated and not is_guessed(door, "hinge", "swing")


def draw_opening(group: Element, thing: Thing, frame: Box, view: View) -> shapely.Polygon:
    """Draws an opening in the wall behind `frame`, and returns the ground that it covers."""
    assert thing.opening
    opening, half = thing.opening, frame.size[0] / 2
    place = f"translate({figure(frame.xy[0])} {figure(frame.xy[1])}) rotate({figure(frame.yaw)})"
    dashes = view.dashes() if is_dashed(thing) else None
    body = add(group, "g", transform=place, fill="none", stroke=INK, stroke_width=0.9 * view.px)

    def slab(x0: float, x1: float, near: float, far: float, fill: str, stroke: str | None = None) -> None:
        """`near` and `far` are shares of the wall's thickness."""
        corners = [(x0, -near * WALL_M), (x1, -near * WALL_M), (x1, -far * WALL_M), (x0, -far * WALL_M)]
        add(body, "path", d=polyline(corners) + "Z", fill=fill, stroke=stroke, stroke_dasharray=dashes)

    if opening.kind == "window":
        slab(-half, half, 0.03, 0.97, PAPER)
        slab(-half, half, 0.33, 0.67, GLASS)
        return strip(frame, -WALL_M, 0)
    slab(-half, half, 0, 1, "transparent", "none")  # so that the gap can be pointed at
    leaf = GLASS if opening.glazed else PAPER
    if opening.kind == "opening":
        edges = polyline(*([(-half, y), (half, y)] for y in (0, -WALL_M)))
        add(body, "path", d=edges, stroke=MUTED, stroke_dasharray=view.dashes(1, 3.5))
    elif opening.swing == "none":
        slab(-half, 0.1 * half, 0.2, 0.5, leaf)
        slab(-0.1 * half, half, 0.5, 0.8, leaf)
    else:
        if not swing_is_known(opening):
            slab(-half, half, 0.33, 0.67, leaf)
            if not opening.hinge and 2 * half > _WIDEST_PAIR_M:  # as likely to slide or fold as to swing
                return strip(frame, -WALL_M, 0)
        reach = _draw_swing(body, opening, frame, view, leaf)
        return strip(frame, -WALL_M - reach, 0) if opening.swing == "out" else strip(frame, -WALL_M, reach)
    return strip(frame, -WALL_M, 0)


def _draw_swing(body: Element, door: Opening, frame: Box, view: View, fill: str) -> float:
    """Where the hinge isn't known, both possible swings are dashed in. Returns the leaf's length."""
    width = frame.size[0]
    pivot: Vec2 | None = (door.start if door.hinge == "start" else door.end) if door.hinge else None
    sides = [math.copysign(1, frame.local(pivot)[0])] if pivot else [-1.0, 1.0]
    reach = width / 2 if not pivot and width > WIDEST_LEAF_M else width
    face, way = (-WALL_M, -1) if door.swing == "out" else (0.0, 1)
    for side in sides:
        x, tip = side * width / 2, face + way * reach
        arc = f"A{reach:.4f} {reach:.4f} 0 0 {int(side * way > 0)} {x - side * reach:.4f} {face:.4f}"
        if swing_is_known(door):
            add(body, "path", class_="rw-swing", d=f"M{x:.4f} {tip:.4f}{arc}", stroke=MUTED)
            inner = x - side * min(0.04, reach / 4)
            add(body, "path", d=polyline([(x, face), (x, tip), (inner, tip), (inner, face)]) + "Z", fill=fill)
        else:
            data = polyline([(x, face), (x, tip)]) + arc
            faint = mix(MUTED, PAPER, 0.3)
            add(body, "path", class_="rw-swing", d=data, stroke=faint, stroke_dasharray=view.dashes(4, 4))
    return reach
