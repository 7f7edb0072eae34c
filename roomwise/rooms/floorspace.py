"""What stands in the way in a room, and how much floor is free beside it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from roomwise.rooms.boxes import HAIR, Boxes, Floats, Mask, edge, spread, xy
from roomwise.rooms.geometry import Box, Side, Vec2, walls
from roomwise.rooms.roles import Piece
from roomwise.rooms.scene import Scene, Thing

NOISE_M = 0.05  # how far a scanned or hand-placed box may be out
STEP_OVER_M = 0.12
HEAD_M = 1.2  # what hangs above this takes no floor
TUCKED_M = 0.4  # a seat this near its table belongs to it
RAY_STEP_M = 0.05
SIDES: tuple[Side, ...] = ("front", "back", "left", "right")


@dataclass(frozen=True)
class Gap:
    width: float
    between: tuple[Piece, ...] = ()  # the walls go unnamed
    line: tuple[Vec2, Vec2] | None = None


class Floorspace:
    """`boxes` holds the obstacles, then the walls; masks and ray casts have a column for each."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.floor = scene.floor or shapely.Polygon()
        self.pieces = [Piece(thing, thing.box, scene) for thing in scene.objects if thing.box]
        self.openings = [Piece(thing, thing.box, scene) for thing in scene.openings if thing.box]
        self._by_thing = {piece.thing: piece for piece in (*self.pieces, *self.openings)}
        self.obstacles = [piece for piece in self.pieces if _takes_floor(piece)]
        self.column = {piece: index for index, piece in enumerate(self.obstacles)}
        self.walls = [Box.upright(*ends, 0, 0) for ends in walls(scene.floor)] if scene.floor else []
        self.boxes = Boxes([*(piece.box for piece in self.obstacles), *self.walls])
        self.is_wall: Mask = np.arange(len(self.boxes)) >= len(self.obstacles)
        self.tops: Floats = np.array([*(piece.top for piece in self.obstacles), *(np.inf for _ in self.walls)])

    @staticmethod
    def of(scene: Scene) -> "Floorspace":
        return scene.memo(Floorspace, lambda: Floorspace(scene))

    def find(self, kinds: tuple[str, ...]) -> list[Piece]:
        """Doors and windows are the room's openings: an object called "door" is not one. Unknown labels are things."""

        def search() -> list[Piece]:
            objects = (p for p in self.pieces if p.is_a(*kinds) or ("thing" in kinds and not p.kind))
            openings = (p for p in self.openings if p.thing.opening and p.thing.opening.kind in kinds)
            return [*(p for p in objects if not p.is_a("door", "window", "opening")), *openings]

        return self.scene.memo((Floorspace, kinds), search)

    def piece(self, thing: Thing) -> Piece | None:
        """None if it has no place."""
        return self._by_thing.get(thing)

    def riders(self, base: Piece) -> list[Piece]:
        """What stands on it or in it."""
        return self.scene.memo((_rides, base), lambda: [piece for piece in self.pieces if _rides(piece, base)])

    def base_of(self, piece: Piece) -> Piece:
        """What it stands on, or itself."""
        return next((base for base in self.obstacles if _rides(piece, base)), piece)

    def mask(self, pieces: Iterable[Piece]) -> Mask:
        mask = np.zeros(len(self.boxes), dtype=bool)
        mask[[self.column[piece] for piece in pieces if piece in self.column]] = True
        return mask

    def named(self, *columns: int) -> tuple[Piece, ...]:
        return tuple(self.obstacles[column] for column in sorted(columns) if column < len(self.obstacles))

    def neighbours(self, piece: Piece, within: float) -> list[Piece]:
        if piece not in self.column:
            return []
        near = np.flatnonzero(self.boxes.overlaps[self.column[piece], : len(self.obstacles)] > -within)
        return [self.obstacles[column] for column in near if self.obstacles[column] is not piece]

    @cached_property
    def tucked(self) -> dict[Piece, Piece]:
        """Each seat that stands at a table, and so is pushed in or pulled out at will, with that table."""
        tucked = {}
        for seat in self.find(("seating",)):
            if tables := [other for other in self.neighbours(seat, TUCKED_M) if seat.tucks_under(other)]:
                tucked[seat] = max(tables, key=lambda table: self.boxes.overlaps[self.column[seat], self.column[table]])
        return tucked

    @cached_property
    def firm(self) -> Mask:
        """What people must walk round."""
        return ~self.mask(self.tucked)

    def besides(self, piece: Piece) -> Mask:
        """What can be in a piece's way: not itself, nor what it is built into or holds."""

        def others() -> Mask:
            nested = (p for p in self.neighbours(piece, -NOISE_M) if piece.nests_in(p) or p.nests_in(piece))
            return self.firm & ~self.mask([piece, *nested])

        return self.scene.memo(("besides", piece), others)

    def seated_sides(self, table: Piece) -> dict[Side, list[Piece]]:
        sides: dict[Side, list[Piece]] = {}
        for seat in (seat for seat, at in self.tucked.items() if at is table):
            x, y = table.box.local(seat.box.xy)
            at_an_end = abs(x) - table.box.size[0] / 2 > abs(y) - table.box.size[1] / 2 + HAIR
            side: Side = ("right" if x > 0 else "left") if at_an_end else "front" if y > 0 else "back"
            sides.setdefault(side, []).append(seat)
        return sides

    def clearance(self, box: Box, side: Side, among: Mask, stretch: float | None = None) -> Gap:
        """The free depth off one side: along all of it, or along its best `stretch`. Infinite if nothing is there."""
        middle, outward, length = edge(box, side)
        offsets = spread(length - 2 * NOISE_M, max(RAY_STEP_M, length / 60))
        origins = middle + outward * 1j * offsets
        # A box that pokes through a wall has that wall behind its edge.
        behind = np.where(self.is_wall, abs(middle - complex(*box.xy)), 0.0)
        every: Floats = self.scene.memo((box, side), lambda: self.boxes.cast(origins, np.array(outward), behind=behind))
        hits = np.where(among, every, np.inf)
        depths = hits.min(axis=1, initial=np.inf)
        rays = len(depths)
        if stretch is not None and rays > 1:
            rays = min(rays, 1 + round(stretch / (offsets[1] - offsets[0]) + HAIR))
        windows = np.arange(len(depths) - rays + 1)[:, None] + np.arange(rays)
        least = depths[windows].min(axis=1)
        width = float(least.max())
        if width == np.inf:
            return Gap(width)
        best = windows[least == width].ravel()
        met = hits[best] == width
        column = int(met.any(axis=0).argmax())
        touching = best[met[:, column]]
        start = origins[touching[len(touching) // 2]]
        return Gap(width, self.named(column), (xy(start), xy(start + outward * width)))

    @cached_property
    def widest_circle(self) -> Gap:
        """The biggest circle of free floor; its line is a diameter."""
        taken = shapely.union_all([piece.box.footprint for piece in self.obstacles if piece not in self.tucked])
        free = self.floor.difference(taken)
        if not isinstance(free, shapely.Polygon | shapely.MultiPolygon) or free.area < 1e-4:
            return Gap(0.0)
        radius = shapely.maximum_inscribed_circle(free, max(0.004, free.area / 10_000))
        centre, rim = (complex(*point) for point in radius.coords)
        return Gap(round(2 * abs(rim - centre), 2), line=(xy(rim), xy(2 * centre - rim)))


def _takes_floor(piece: Piece) -> bool:
    if piece.mount in ("flat", "ceiling") or piece.is_a("textile", "door", "window", "opening"):
        return False
    if piece.mount == "wall" and min(piece.box.size[:2]) < 2 * NOISE_M:
        return False
    small = piece.box.size[0] * piece.box.size[1] < 0.2
    standing = piece.mount == "surface" or (small and not piece.is_a("furniture", "fitting", "appliance"))
    return piece.top > STEP_OVER_M and piece.bottom < (0.25 if standing else HEAD_M)


def _rides(one: Piece, base: Piece) -> bool:
    """A shelf or picture over a desk is fixed to the wall."""
    if one is base or one.mount == "ceiling" or base.mount in ("flat", "ceiling"):
        return False
    if one.is_a("cabinet") and one.bottom > HEAD_M:  # hung on the wall, however close it sits
        return False
    right, forward = base.whole.local(one.whole.xy)
    if abs(right) > base.whole.size[0] / 2 or abs(forward) > base.whole.size[1] / 2:
        return False
    reach = 0.03 if one.mount == "wall" else 0.2
    smaller = one.whole.footprint.area < 1.1 * base.whole.footprint.area
    return smaller and base.bottom + 0.08 < one.bottom < base.top + reach
