"""What stands at doors and windows."""

import numpy as np

from roomwise.ontology.terms import Criterion
from roomwise.rooms import doors
from roomwise.rooms.boxes import Mask, spread, xy
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.roles import Piece
from roomwise.tools.measures import Reading, Readings
from roomwise.tools.spatial.common import height_doubts, reading, spatial

STEP_IN_M = 0.4  # floor needed inside a doorway, whichever way the door opens
FULL_PASSAGE_M = 0.75


@spatial("share", "walls", "furniture")
def door_clear(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """How much of a doorway works: the lesser of its swing, out of 90°, and the way through it."""
    for door in doors.doorways(space):
        if door.piece in subjects:
            yield _door(space, door, ~space.is_wall, rule)


def _door(space: Floorspace, door: doors.Aperture, among: Mask, rule: Criterion) -> Reading:
    opening = door.piece.thing.opening
    way = doors.passage(space, door, among, rule.parameter or STEP_IN_M)
    share = min(1.0, way.width / min(door.span, FULL_PASSAGE_M))
    if opening and door.swings_in:
        angle, stop = doors.swing(space, door, among)
        sure = opening.swing == "in" and opening.basis_of("swing") != "assumed"
        if angle / 90 < share and (sure or share >= (rule.limit or 0)):
            words = {"effect": "opens only {angle}" if angle > 4 else "can't open"}
            assuming = [] if sure else ["that the door opens inwards"]
            pieces = [door.piece, *stop.between]
            figures: dict[str, tuple[float, str | None]] = {"angle": (angle, "deg")}
            return reading(angle / 90, pieces, stop.line, assuming=assuming, words=words, figures=figures)
    words = {"effect": "has only {width} left to pass through" if way.width >= 0.05 else "is blocked"}
    pieces = [door.piece, *(way.between if share < 1 else ())]
    return reading(share, pieces, way.line, words=words, figures={"width": (way.width, "m")})


@spatial("m", "walls", "furniture")
def approach(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """The depth of free floor before a doorway, along its best stretch of `parameter`."""
    for door in doors.entrance(space):
        opening = door.piece.thing.opening
        if door.piece in subjects and opening and (not rule.option or (opening.swing or "in") in rule.option):
            gap = doors.ahead(space, door, rule.parameter)
            assuming = ["that the door opens inwards"] if rule.option and not opening.swing else []
            if gap.line:
                yield reading(gap.width, [door.piece, *gap.between], gap.line, assuming=assuming)


@spatial("share", "walls", "furniture")
def covered(space: Floorspace, rule: Criterion, subjects: list[Piece]) -> Readings:
    """The share of an opening's area that is hidden by things within `parameter` of it."""
    tall = [piece for piece in space.find(rule.target) if not piece.is_a(*rule.ignoring)]
    among = space.mask(tall)
    for piece, window in doors.apertures(space).items():
        if piece not in subjects:
            continue
        origins = window.middle + window.inward * 1j * spread(window.span * 0.96, window.span / 24)
        near = (space.boxes.cast(origins, np.array(window.inward)) < (rule.parameter or 0)) & among
        hidden = near * np.clip((space.tops - piece.bottom) / (piece.top - piece.bottom), 0, 1)
        share = float(hidden.max(axis=1).mean())
        most = space.named(int(hidden.sum(axis=0).round(4).argmax())) if share else ()
        assuming = height_doubts(piece, *most) if share else []
        yield reading(share, [piece, *most], (xy(window.start), xy(window.end)), assuming=assuming)
