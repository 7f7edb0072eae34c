"""Fills in what a layout can't do without: an outline, places for a door and the windows, and how a wide door opens."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely

from roomwise.rooms.boxes import xy
from roomwise.rooms.changes import Change
from roomwise.rooms.doors import WIDEST_LEAF_M, doorways
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.geometry import walls
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.registry import Unanswerable
from roomwise.units import Units

SOURCE = "layout"

_PROPORTION = 1.25  # length to width, of a room known only by its area
_DOOR_M, _WINDOW_M, _JAMB_M = 0.85, 1.2, 0.15


def has_size(scene: Scene) -> bool:
    """An area will do, unless furniture has been placed between walls that aren't known."""
    return bool(scene.floor or (scene.area and not any(thing.box for thing in scene.things.values())))


def completed(scene: Scene, units: Units, window: bool = False) -> tuple[Scene, list[str]]:
    """The room with those filled in, and what was assumed. With `window`, it gets one even if none is known of."""
    if not has_size(scene):
        raise Unanswerable("To lay the room out I need its size: roughly how long and wide is it?", "the room's size")
    assumed = []
    if not scene.floor:
        width = round(math.sqrt((scene.area or 0) / _PROPORTION), 2)
        length = round((scene.area or 0) / width, 2)
        outline = [[0, 0], [length, 0], [length, width], [0, width]]
        basis = scene.room.basis | {"outline": "assumed"}
        scene = scene.after([Change(op="set", fields={"outline": outline, "area": None, "basis": basis})], SOURCE)
        assumed.append(f"that the room is a rectangle, {units.size(length, width)}")
    loose = [thing for thing in scene.openings if not thing.box]
    missing: list[tuple[str, Thing | None]] = [(t.opening.kind, t) for t in loose if t.opening]
    if not doorways(Floorspace.of(scene)) and all(kind == "window" for kind, _ in missing):
        missing.append(("door", None))
    if window and not scene.of("window"):
        missing.append(("window", None))
    for kind, thing in sorted(missing, key=lambda pair: pair[0] == "window"):
        span = (thing and thing.size and thing.size[0]) or (_WINDOW_M if kind == "window" else _DOOR_M)
        if ends := next(_places(scene, span, is_window=kind == "window"), None):
            scene = scene.after([_opening(kind, thing, ends)], SOURCE)
            where = "in the middle" if kind == "window" else "near one end"
            assumed.append(f"that {'the' if thing else 'there is a'} {kind}{' is' * bool(thing)} {where} of a wall")
    for door in (o for o in scene.room.openings if o.kind == "door" and not (o.hinge or o.swing)):
        if door.span and door.span > 2 * WIDEST_LEAF_M:  # no pair of leaves is that wide
            fields = {"swing": "none", "basis": door.basis | {"swing": "assumed"}}
            scene = scene.after([Change(op="set", target=door.id or "", fields=fields)], SOURCE)
            assumed.append(f"that the door slides, since it is {units.length(door.span)} wide")
    return scene, list(dict.fromkeys(assumed))


def _opening(kind: str, thing: Thing | None, ends: tuple[complex, complex]) -> Change:
    fields: dict[str, Any] = {
        name: np.round(xy(end), 3).tolist() for name, end in zip(("start", "end"), ends, strict=True)
    }
    guessed = ("start", "end") if thing and thing.size else ("start", "end", "width")
    fields["basis"] = (thing.part.basis if thing else {}) | dict.fromkeys(guessed, "assumed")
    return (
        Change(op="set", target=thing.id, fields=fields) if thing else Change(op="add", fields={"kind": kind, **fields})
    )


def _places(scene: Scene, span: float, is_window: bool) -> Iterator[tuple[complex, complex]]:
    """A door goes where the furniture leaves most room, and a window as far as it can from the other openings."""
    space = Floorspace.of(scene)
    openings = shapely.union_all([piece.box.footprint.envelope for piece in space.openings])
    furniture = shapely.union_all([piece.box.footprint for piece in space.obstacles])
    ranked = []
    for start, end in ((complex(*a), complex(*b)) for a, b in walls(space.floor)):
        length, along = abs(end - start), (end - start) / abs(end - start)
        spare = length - span
        offsets = [spare / 2, spare / 6, spare * 5 / 6] if is_window else [_JAMB_M, spare - _JAMB_M]
        for choice, offset in enumerate(offsets if spare >= 2 * _JAMB_M else ()):
            ends = (start + along * offset, start + along * (offset + span))
            line = shapely.LineString([xy(point) for point in ends])
            apart = math.inf if openings.is_empty else line.distance(openings)
            before = line.buffer(span, single_sided=True)
            if apart >= _JAMB_M:
                blocked = round(before.intersection(furniture).area, 2)
                ranked.append(((choice, -apart) if is_window else (blocked, -min(apart, 99)), ends))
    yield from (ends for _, ends in sorted(ranked, key=lambda place: place[0]))
