"""What moves with a piece: the things on it, a bed's nightstands and a table's chairs."""

import shapely

from roomwise.rooms.changes import Change
from roomwise.rooms.floorspace import NOISE_M, Floorspace
from roomwise.rooms.geometry import Box
from roomwise.rooms.roles import Piece
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Context

_BESIDE_M = 0.35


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
        self.space, self.lead, self.others = Floorspace.of(scene), lead, others
        self.standing = [lead, *others]
        self.members = list(dict.fromkeys([*self.standing, *(r for p in self.standing for r in self.space.riders(p))]))
        self.things = [piece.thing for piece in self.members]
        self._rest = [p.box.footprint for p in self.space.obstacles if p not in self.members and lead.mount != "flat"]
        self._intrusion = self._intrudes(lead.whole)

    @property
    def frame(self) -> Box:
        """The box round it all."""
        height = max(piece.top for piece in self.members) - self.lead.bottom
        return self.lead.whole.around((piece.whole for piece in self.standing), height)

    def _intrudes(self, to: Box) -> float:
        """The area by which it would run into walls and furniture."""
        total = 0.0
        for piece in self.standing:
            shape = piece.box.carried(self.lead.whole, to).footprint
            total += float(shapely.area(shapely.intersection(shape, self._rest)).sum())
            total += shape.difference(self.space.floor).area if self.space.walls else 0.0
        return total

    def fits(self, to: Box) -> bool:
        return self._intrudes(to) <= self._intrusion + NOISE_M**2 / 2

    def changes(self, to: Box) -> list[Change]:
        changes = []
        for piece in self.members:
            box = piece.whole.carried(self.lead.whole, to, to.center[2] - self.lead.whole.center[2]).rounded
            turned = {"yaw": box.yaw} if to.yaw != self.lead.whole.yaw else {}
            fields = {"center": list(box.center), **turned}
            changes.append(Change(op="set", target=piece.thing.id, fields=fields))
        return changes
