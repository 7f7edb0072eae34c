"""Whether a product, at its own size, can take the place that advice found for its kind."""

import math
from collections.abc import Iterator, Sequence

from roomwise.kg.products import Product
from roomwise.ontology.terms import Kind
from roomwise.rooms.changes import Change
from roomwise.rooms.geometry import Box, Vec3
from roomwise.rooms.model import Item
from roomwise.tools.trial import Trial

_FURTHEST = math.log(1.5)  # a side that is further from the advised one makes it another sort of thing
_FURTHEST_CUT = math.log(1.25)  # for what is sized to its place
_ANY_SIZE = 0.6  # m: for something smaller, such as a lamp's foot, only the checks decide


class Gap:
    """The additions of one kind in a piece of advice: one thing, or a pair."""

    def __init__(self, trial: Trial, kind: Kind, additions: Sequence[Change], others: Sequence[Change]) -> None:
        self.kind, self.additions, self._trial, self._others = kind, additions, trial, others
        advised = Item.model_validate(additions[0].fields)
        self.size: Vec3 = advised.size or (0, 0, 0)
        self.is_placed = bool(trial.scene.floor and advised.center)
        self._tried: dict[Vec3, list[Change] | None] = {}

    def size_of(self, product: Product) -> Vec3 | None:
        """None if a side that matters isn't known. Shops differ on which side of a table or a rug is its width."""
        flat, hung = self.kind.mount == "flat", self.kind.is_a("artwork", "mirror", "window-covering")
        width, depth = product.width, product.depth or (self.size[1] if hung else None)
        height = product.height or (self.size[2] if flat else None)
        if not (width and depth and height):
            return None
        crosswise = (flat or self.kind.is_a("table")) and (width - depth) * (self.size[0] - self.size[1]) < 0
        return (depth, width, height) if crosswise else (width, depth, height)

    def misfit(self, size: Vec3) -> float | None:
        """How far it is from the advised size; None if too far. With no plan to check, nothing larger will do."""
        sides = [(math.log(own / advised), max(own, advised)) for own, advised in zip(size, self.size, strict=True)]
        furthest = _FURTHEST_CUT if self.kind.is_a("rug", "window-covering") else _FURTHEST
        if any(abs(ratio) > furthest and longer > _ANY_SIZE for ratio, longer in sides):
            return None
        if not self.is_placed and self.kind.mount == "floor" and max(sides[0][0], sides[1][0]) > 0:
            return None
        return sum(abs(ratio) * longer for ratio, longer in sides)

    @property
    def tries(self) -> int:
        return len(self._tried)

    def filled(self, size: Vec3) -> list[Change] | None:
        """The additions at this size, if a copy of the room then breaks no rule that matters."""
        if size not in self._tried:
            self._tried[size] = next(filter(self._is_safe, self._ways(size)), None)
        return self._tried[size]

    def _is_safe(self, changes: list[Change]) -> bool:
        return not self.is_placed or self._trial.attempt([*self._others, *changes]).safe

    def _ways(self, size: Vec3) -> Iterator[list[Change]]:
        """Centred, then flush with either end."""
        for side in (0, -1, 1) if size[0] > self.size[0] else (0,):
            yield [self._resized(change, size, side) for change in self.additions]

    def _resized(self, change: Change, size: Vec3, side: int) -> Change:
        fields = {name: value for name, value in change.fields.items() if name != "basis"}
        fields["size"] = list(size)
        if (item := Item.model_validate(fields)).center:
            box = Box(item.center, self.size, item.yaw or 0)
            wider, deeper, taller = ((own - advised) / 2 for own, advised in zip(size, self.size, strict=True))
            backed = self.kind.mount in ("floor", "wall")  # its back stays where it was
            at = box.point(side * wider, deeper * backed)
            rise = {"wall": 0, "ceiling": -taller}.get(self.kind.mount, taller)
            fields["center"] = [round(value, 4) for value in (*at, box.center[2] + rise)]
        return change.model_copy(update={"fields": fields})
