"""What faces what, and what can be seen from where."""

import cmath
import math

import numpy as np
import shapely

from roomwise.ontology.terms import Criterion
from roomwise.rooms.boxes import PLACES, edge, xy
from roomwise.rooms.doors import apertures, entrance
from roomwise.rooms.floorspace import NOISE_M, Floorspace
from roomwise.rooms.roles import Piece
from roomwise.tools.measures import Readings, Unknown
from roomwise.tools.spatial.common import OPENINGS, reading, spatial

SEATED_EYE_M = 1.1
VIEW_RAYS = 90
CANDIDATES = 4  # the targets nearest to straight ahead, which are tried for a clear view


@spatial("deg", "target")
def facing(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """How far each subject must turn to face the target that it most nearly faces; with `best`, only the least."""
    targets = space.find(rule.target)
    if "door" in rule.target:
        targets = [way.piece for way in entrance(space)] or targets
    found = []
    for piece in (piece for piece in subjects if piece not in space.tucked):
        if not piece.turned:
            yield Unknown(piece.turn_doubt)
            continue
        centre, (front, forward, _) = complex(*piece.box.xy), edge(piece.box, "front")
        eye = centre - 0.7 * (front - centre) if "from-back" in rule.option else centre
        angles = []
        for target in targets:
            offset = complex(*target.box.xy) - eye
            angle = abs(math.degrees(cmath.phase(offset / forward)))
            angle = min(angle, 180 - angle) if "axis" in rule.option else angle
            if abs(offset) <= (rule.parameter or math.inf):
                angles.append((round(angle, 2), target))
        views = []
        for angle, target in sorted(angles, key=lambda view: view[0])[:CANDIDATES]:
            screen = _screen(space, piece, target, eye) if "in-sight" in rule.option else None
            views.append((screen is not None, angle, target, screen or ()))
        if views:
            found.append((*min(views, key=lambda view: view[:2]), piece, eye))
    if "best" in rule.option:
        found = sorted(found, key=lambda view: view[:2])[:1]
    for hidden, angle, target, screen, piece, eye in found:
        by = f"the {screen[0].thing.name}" if screen else "a wall"
        words = {"view": f"is hidden by {by}" if hidden else "is {value} off straight ahead"}
        line = (xy(eye), target.box.xy)
        yield reading(180.0 if hidden else angle, [piece, target, *screen], line, rule=rule, words=words)


def _screen(space: Floorspace, viewer: Piece, target: Piece, eye: complex) -> tuple[Piece, ...] | None:
    """What hides a target from a seated eye: a piece, nothing named for a wall, or None if it is in sight."""
    window = apertures(space).get(target)
    offset = (window.middle + window.inward * 0.1 if window else complex(*target.box.xy)) - eye
    if abs(offset) < 0.3:
        return None
    hits = space.boxes.cast(np.array(eye), np.array(offset / abs(offset)))
    rise = max((target.bottom + target.top) / 2 - SEATED_EYE_M, 0)
    sight = SEATED_EYE_M + rise * np.minimum(hits / abs(offset), 1)
    holders = (np.abs(space.boxes.towards(np.array(eye + offset))) < NOISE_M) & ~space.is_wall
    hides = (hits < abs(offset) - 0.1) & (space.tops > sight) & space.besides(viewer) & ~holders
    return space.named(int(np.where(hides, hits, np.inf).argmin())) if hides.any() else None


@spatial("share", "furniture", "walls", "doors")
def visible_floor(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """The share of the floor that is seen from the best doorway, past everything taller than `parameter`."""
    floor = space.scene.floor
    if not floor or not (ways_in := entrance(space)):
        yield OPENINGS
        return
    tall = (space.tops > (rule.parameter or 0)) & ~space.is_wall
    fan = np.exp(1j * np.pi * ((np.arange(VIEW_RAYS) + 0.5) / VIEW_RAYS - 0.5))
    footprints = shapely.union_all([piece.box.footprint for piece in space.named(*np.flatnonzero(tall))])
    open_floor = max(floor.difference(footprints).area, 1e-6)
    views = []
    for way in ways_in:
        eye, rays = way.middle + way.inward * 0.02, way.inward * fan
        hits = space.boxes.cast(np.array(eye), rays)
        to_wall = np.nan_to_num(hits[:, space.is_wall].min(axis=1), posinf=0)
        reach = np.minimum(np.where(tall, hits, np.inf).min(axis=1), to_wall)
        seen = float((reach**2).sum() * np.pi / VIEW_RAYS / 2 / open_floor)
        longest = int(reach.argmax())
        views.append(
            (round(min(seen, 1.0), PLACES - 1), way.piece, (xy(eye), xy(eye + rays[longest] * reach[longest])))
        )
    share, door, line = max(views, key=lambda view: view[0])
    yield reading(share, [door], line)
