"""What moves with a piece: the things on it, a bed's nightstands and a table's chairs."""

import numpy as np
import shapely

from roomwise.rooms.changes import Change
from roomwise.rooms.floorspace import HEAD_M, NOISE_M, Floorspace
from roomwise.rooms.geometry import Box, Vec2, Vec3
from roomwise.rooms.roles import Piece
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.findings import Context

_BESIDE_M = 0.35


def piece_of(scene: Scene, thing: Thing) -> Piece | None:
    return scene.memo(piece_of, lambda: {piece.thing: piece for piece in Floorspace.of(scene).pieces}).get(thing)


def _rides(one: Piece, base: Piece) -> bool:
    """On it or in it. A shelf or picture over a desk is fixed to the wall."""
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


def riders(scene: Scene, base: Piece) -> list[Piece]:
    return scene.memo((riders, base), lambda: [p for p in Floorspace.of(scene).pieces if _rides(p, base)])


def base_of(scene: Scene, piece: Piece) -> Piece:
    """What it stands on, or itself."""
    return next((base for base in Floorspace.of(scene).obstacles if _rides(piece, base)), piece)


def companions(context: Context, lead: Piece) -> list[Piece]:
    space = Floorspace.of(context.scene)
    found = [seat for seat, table in space.tucked.items() if table is lead]
    if lead.is_a("bed"):
        beside = (p for p in space.neighbours(lead, _BESIDE_M) if p.is_a("side-table", "headboard"))
        found += [piece for piece in beside if lead.whole.local(piece.whole.xy)[1] < 0]
    kept = context.constraints.keep
    return [p for p in found if p.thing.id not in kept and not (p.thing.item and p.thing.item.pinned)]


def doubtful_overlaps(scene: Scene) -> set[tuple[str, str]]:
    """What stands inside the box of an L-shaped or airy piece. The rules excuse that, but advice can't count on it."""

    def find() -> set[tuple[str, str]]:
        pieces = Floorspace.of(scene).obstacles
        shapes = [piece.whole.footprint for piece in pieces]
        return {
            (hollow.thing.id, other.thing.id)
            for hollow in pieces
            if hollow.airy or (hollow.shape and hollow.shape.arm)
            for other, area in zip(
                pieces, shapely.area(shapely.intersection(hollow.whole.footprint, shapes)), strict=True
            )
            if other is not hollow and area > 0.02 and not other.tucks_under(hollow)
        }

    return scene.memo(doubtful_overlaps, find)


class Group:
    """A piece and what goes with it, moved as one."""

    def __init__(self, scene: Scene, lead: Piece, others: list[Piece]) -> None:
        self.scene, self.lead, self.others = scene, lead, others
        self.standing = [lead, *others]
        self.members = list(dict.fromkeys([*self.standing, *(r for p in self.standing for r in riders(scene, p))]))
        self.things = [piece.thing for piece in self.members]
        self.space = Floorspace.of(scene)
        self._rest = [p.box.footprint for p in self.space.obstacles if p not in self.members and lead.mount != "flat"]
        self._intrusion = self._intrudes(lead.whole)

    @property
    def extent(self) -> tuple[Vec3, Vec2]:
        """The size of the box round it, and where the lead's centre lies in that box."""
        points = shapely.get_coordinates([piece.whole.footprint for piece in self.standing]).tolist()
        local = np.array([self.lead.whole.local(point) for point in points])
        (width, depth), (right, forward) = np.ptp(local, axis=0), (local.min(axis=0) + local.max(axis=0)) / 2
        height = max(piece.top for piece in self.members) - self.lead.bottom
        return (float(width), float(depth), height), (-float(right), -float(forward))

    def _carried(self, box: Box, to: Box) -> Box:
        start = self.lead.whole
        height = box.center[2] + to.center[2] - start.center[2]
        return Box((*to.point(*start.local(box.xy)), height), box.size, box.yaw + to.yaw - start.yaw)

    def _intrudes(self, to: Box) -> float:
        """The area by which it would run into walls and furniture."""
        total = 0.0
        for piece in self.standing:
            shape = self._carried(piece.box, to).footprint
            total += float(shapely.area(shapely.intersection(shape, self._rest)).sum())
            total += shape.difference(self.space.floor).area if self.space.walls else 0.0
        return total

    def fits(self, to: Box) -> bool:
        return self._intrudes(to) <= self._intrusion + NOISE_M**2 / 2

    def is_backed(self, box: Box) -> bool:
        back = shapely.Point(box.point(0, -box.size[1] / 2))
        return bool(self.space.walls) and self.space.floor.exterior.distance(back) < 0.15

    def changes(self, to: Box) -> list[Change]:
        changes = []
        for piece in self.members:
            box = self._carried(piece.whole, to)
            turned = {"yaw": round(box.yaw % 360, 1)} if to.yaw != self.lead.whole.yaw else {}
            fields = {"center": [round(value, 3) for value in box.center], **turned}
            changes.append(Change(op="set", target=piece.thing.id, fields=fields))
        return changes
