"""Says where things stand as a person would, from the doorway: "the bed on the far wall, under the window"."""

import cmath
import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from roomwise import wording
from roomwise.rooms.boxes import edge
from roomwise.rooms.doors import Aperture, entrance, windows
from roomwise.rooms.floorspace import SIDES, Floorspace
from roomwise.rooms.geometry import Box, Side
from roomwise.rooms.roles import Piece
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.layout.brief import Wish
from roomwise.tools.layout.customs import grouping_of
from roomwise.tools.scene.naming import RELATIONS, group

_AGAINST_M = 0.2
_NAMED = 4  # pieces in a summary
_WALLS = ("far", "left", "door's", "right")  # by the quarter turns from the way in
_CORNERS = {"door's": "near"}
_ATTENDING = ("side-table", "coffee-table", "lighting", "decor")
_RELATIONS = {**RELATIONS, "away_from": "away from", "beside": "by"}


def summaries(before: Scene, scenes: Sequence[Scene], first: Collection[str] = ()) -> list[str]:
    """A sentence for each layout, on the main pieces that move; longer, if that is what tells two apart."""
    clauses = [list(_clauses(before, scene, first)) for scene in scenes]
    count = next((n for n in range(_NAMED, 9) if len({tuple(c[:n]) for c in clauses}) == len(clauses)), _NAMED)
    texts = [f"Put {'; '.join(own[:count])}." if own else "Move only the small things." for own in clauses]
    return [text if text not in texts[:n] else f"{text[:-1]} (variant {n + 1})." for n, text in enumerate(texts)]


def wished(scene: Scene, wishes: Sequence[Wish]) -> str:
    def name(id: str) -> str:
        thing, kind = scene.things.get(id), scene.ontology.kinds.get(id)
        things = [thing] if thing else scene.of(id)
        return group(things, definite=True) if things else f"the {kind.label if kind else id}"

    def phrase(wish: Wish) -> str:
        to = (
            ""
            if wish.relation in ("in_corner", "in_middle")
            else " a wall"
            if wish.to == "wall"
            else f" {name(wish.to)}"
        )
        return f"{name(wish.subject)} {'not ' * wish.negated}{_RELATIONS[wish.relation]}{to}"

    return wording.listing(dict.fromkeys(map(phrase, wishes)))


def _clauses(before: Scene, scene: Scene, first: Collection[str]) -> Iterator[str]:
    space = Floorspace.of(scene)
    moved = [p for p in space.obstacles if p.thing.id not in before.things or before.things[p.thing.id].box != p.whole]
    leading = (p for p in moved if p.is_a("armchair") or p not in space.tucked)
    main = [p for p in leading if p.bottom < 0.2 and not p.is_a(*_ATTENDING)] or moved
    main.sort(key=lambda p: (p.thing.id not in first, _rank(scene, p), -p.thing.volume))
    alike: dict[str, list[Piece]] = defaultdict(list)
    for piece in main:
        alike[piece.thing.name].append(piece)
    for pieces in alike.values():
        things: list[Thing] = [piece.thing for piece in pieces]
        spots = list(dict.fromkeys(_spot(space, piece, briefly=len(pieces) > 1) for piece in pieces))
        where = wording.listing(spots).replace(" wall and on the ", " and the ") if len(spots) < 3 else "round the room"
        yield f"{group(things, definite=True)} {where}"


def _rank(scene: Scene, piece: Piece) -> int:
    return grouping_of(scene.ontology, piece.kind.lineage if piece.kind else ()).rank


def _spot(space: Floorspace, piece: Piece, briefly: bool) -> str:
    if not (ways_in := entrance(space)):
        return "in a new place"
    door, box = ways_in[0], piece.whole
    touching = [side for side in SIDES if side != "front" and _is_against(space, box, side)]
    if not touching:
        facing = _wall(edge(box, "front")[1], door)
        if piece.is_a("teachers-desk"):
            return f"with its seat towards the {facing} wall"
        return (
            f"out in the room, facing the {facing} wall"
            if piece.is_a("sofa", "armchair") and not briefly
            else "out in the room"
        )
    walls = [_wall(edge(box, side)[1], door) for side in touching]
    spot = f"on the {walls[0]} wall"
    if briefly:
        return spot
    if len(walls) == 2 and touching[0] == "back":
        spot += f", in the {_CORNERS.get(walls[1], walls[1])} corner"
    return spot + ", under the window" * _is_under_window(space, box, touching[0])


def _is_against(space: Floorspace, box: Box, side: Side) -> bool:
    return space.clearance(box, side, space.is_wall, 0.3).width <= _AGAINST_M


def _wall(outward: complex, door: Aperture) -> str:
    return _WALLS[round(cmath.phase(outward / door.inward) / (math.pi / 2)) % 4]


def _is_under_window(space: Floorspace, box: Box, side: Side) -> bool:
    middle, outward, length = edge(box, side)
    for window in windows(space):
        ends = (np.array([window.start, window.end]) - middle) / outward
        shared = min(ends.imag.max(), length / 2) - max(ends.imag.min(), -length / 2)
        if np.abs(ends.real).max() <= 2 * _AGAINST_M and shared > min(length, window.span) / 2:
            return True
    return False
