"""The room itself: its size and shape."""

import math
from collections.abc import Iterator
from typing import Literal

import shapely

from roomwise.rooms.geometry import sides, walls
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Context, Finding
from roomwise.tools.registry import Unanswerable, tool
from roomwise.tools.scene.naming import found

_NOTCH_M = 0.2  # a recess narrower than twice this, such as a doorway, is no part of the shape


def room_size(context: Context, attribute: str, of_walls: bool) -> Finding:
    scene, say = context.scene, context.units.say
    floor, area, height = scene.floor, scene.area, scene.room.height

    def need(value: float | None, field: str, what: str) -> float:
        if value is None or scene.room.basis_of(field) == "assumed":
            raise Unanswerable(f"I don't know {what}.", what)
        return value

    if attribute in ("height", "elevation"):
        height = need(height, "height", "the ceiling height")
        return found(f"the ceiling is {say(height, 'm')} high.", height, "m")
    area = need(area, "area", "the room's size")
    if attribute == "volume":
        volume = area * need(height, "height", "the ceiling height")
        return found(f"the room holds {say(volume, 'm3')}.", volume, "m3")
    if attribute in ("free_area", "covered"):
        return _free_area(context, area, as_share=attribute == "covered")
    if not floor:
        if attribute in ("size", "area") and not of_walls:
            return found(f"the floor area is {say(area, 'm2')}.", area, "m2")
        raise Unanswerable(f"I know the floor area, {say(area, 'm2')}, but not the room's shape.", "the room's shape")
    doubts = _doubts(scene)
    if of_walls and attribute == "area":
        surface = floor.length * need(height, "height", "the ceiling height")
        return found(
            f"the walls come to {say(surface, 'm2')}, doors and windows included.", surface, "m2", assumptions=doubts
        )
    if attribute == "perimeter":
        return found(f"the walls run {say(floor.length, 'm')} all round.", floor.length, "m", assumptions=doubts)
    short, long = sides(floor)
    if attribute == "diagonal":
        across = math.hypot(short, long)
        return found(f"the floor is {say(across, 'm')} from corner to corner.", across, "m", assumptions=doubts)
    overall = "" if area > 0.97 * short * long else " overall"
    extent = f"{say(long, 'm')} long and {say(short, 'm')} wide{overall}"
    if attribute in ("size", "area"):
        return found(f"the floor area is {say(area, 'm2')}: the room is {extent}.", area, "m2", assumptions=doubts)
    return found(f"the room is {extent}.", short if attribute == "width" else long, "m", assumptions=doubts)


def _doubts(scene: Scene) -> list[str]:
    """As for an outline that a layout made up from the area. A scan's guesses speak for themselves."""
    return ["where the walls are"] * (scene.room.basis_of("outline") == "assumed" and not scene.room.guesses)


def _free_area(context: Context, area: float, as_share: bool) -> Finding:
    scene, say = context.scene, context.units.say
    standing, covered = scene.standing, scene.covered
    free = max(area - covered, 0.0)
    assumed = ["typical sizes where none were given"] if any(thing.assumed for thing in standing) else []
    text = f"{say(free, 'm2')} of the {say(area, 'm2')} floor is free; furniture covers {say(covered, 'm2')}."
    if as_share:
        text = f"furniture covers {say(covered / area, 'share')} of the floor, leaving {say(free, 'm2')} free."
        return found(text, covered / area, "share", standing, assumptions=assumed)
    return found(text, free, "m2", standing, assumptions=assumed)


@tool("scene")
def outline(context: Context, aspect: Literal["shape", "walls", "shortest-wall", "longest-wall"]) -> Iterator[Finding]:
    """The room's shape, how many walls (and so corners) it has, or the length of its shortest or longest wall."""
    if not (floor := context.scene.floor):
        raise Unanswerable("I don't know the room's shape.", "the room's shape")
    plain = floor.buffer(-_NOTCH_M, join_style="mitre").buffer(_NOTCH_M, join_style="mitre").simplify(_NOTCH_M / 2)
    floor = plain if isinstance(plain, shapely.Polygon) and plain.area > 0.9 * floor.area else floor
    runs, doubts = sorted(walls(floor), key=lambda run: math.dist(*run)), _doubts(context.scene)
    if aspect == "walls":
        yield found(f"the room has {len(runs)} walls, and as many corners.", len(runs), assumptions=doubts)
    elif aspect == "shape":
        boxy = floor.area > 0.97 * math.prod(sides(floor))
        even = math.dist(*runs[0]) > 0.95 * math.dist(*runs[-1])
        bent = len(runs) == 6 and floor.area < 0.97 * floor.convex_hull.area
        shape = "square" if boxy and even else "rectangular" if boxy else "L-shaped" if bent else "irregular"
        yield found(f"the room is {shape}, with {len(runs)} walls.", shape, assumptions=doubts)
    else:
        run = runs[0 if aspect == "shortest-wall" else -1]
        text = f"the {aspect.replace('-', ' ')} is {context.units.length(math.dist(*run))} long."
        yield found(text, math.dist(*run), "m", line=run, assumptions=doubts)
