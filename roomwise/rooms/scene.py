"""A room read through the ontology: what each object is, and the shapes that tools measure."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, TypeVar

import shapely

from roomwise.ontology import Ontology
from roomwise.ontology.terms import Kind, Material, RoomType
from roomwise.rooms.changes import Change, apply
from roomwise.rooms.geometry import Box
from roomwise.rooms.model import DIMENSIONS, LABELLED, Item, Opening, Room

T = TypeVar("T")

_HUNG_M = 0.3
_OPENING_SIZES = {"door": (0.0, 2.0), "opening": (0.0, 2.0), "window": (0.9, 1.2)}  # typical sill and height


class Thing:
    """An object or an opening, with typical values standing in for unknown sizes. `assumed` says which."""

    def __init__(self, part: Item | Opening, ontology: Ontology, floor: float = 0.0) -> None:
        """`floor` is the z from which an opening's sill is measured."""
        self.part, self._floor = part, floor
        self.id = part.id or ""
        self.item = part if isinstance(part, Item) else None
        self.opening = part if isinstance(part, Opening) else None
        label = part.label if isinstance(part, Item) else part.kind
        named = ontology.kind_of(label)
        self.kind: Kind | None = ontology.kind_of(part.kind) or named if part.kind else named
        renamed = self.kind if named != self.kind and part.sources.get("kind") != LABELLED else None
        self.name = renamed.label if renamed else _spoken(label)
        self.mount = self.kind.mount if self.kind else "floor"
        self.color = self.item.color if self.item else None
        self.material: Material | None = ontology.material_of(self.item.material) if self.item else None

    def __repr__(self) -> str:
        return f"<Thing {self.id}>"

    def is_a(self, *kinds: str) -> bool:
        return bool(self.kind and self.kind.is_a(*kinds))

    @cached_property
    def size(self) -> tuple[float, float, float] | None:
        if isinstance(self.part, Opening):
            span = self.part.span
            return (span, 0.0, self.part.height or _OPENING_SIZES[self.part.kind][1]) if span else None
        return self.part.size or (self.kind.size if self.kind else None)

    @cached_property
    def assumed(self) -> frozenset[str]:
        """Which of width, depth and height are typical values and not this thing's own."""
        given: tuple[float | None, ...]
        if isinstance(self.part, Opening):
            given = (self.part.span, None, self.part.height)
        else:
            given = self.part.size or (None, None, None)
        return frozenset(
            name
            for name, value in zip(DIMENSIONS, given, strict=True)
            if value is None or self.part.basis_of(name) == "assumed"
        )

    @cached_property
    def box(self) -> Box | None:
        """None where the position isn't known. An opening's box has no depth."""
        part = self.part
        if not self.size:
            return None
        if isinstance(part, Item):
            return Box(part.center, self.size, part.yaw or 0.0) if part.center else None
        sill = _OPENING_SIZES[part.kind][0] if part.sill is None else part.sill
        return Box.upright(part.start, part.end, self._floor + sill, self.size[2]) if part.start and part.end else None

    @property
    def volume(self) -> float:
        return self.size[0] * self.size[1] * self.size[2] if self.size else 0.0

    @property
    def lumens(self) -> float:
        """Its own, or those of a typical one."""
        own = self.item.lumens if self.item else None
        return own if own is not None else (self.kind and self.kind.lumens) or 0.0


def _spoken(label: str) -> str:
    """A label as it reads in a sentence: "Dining_Table" is "dining table", but "TV" stays."""
    words = label.replace("_", " ").split()
    return " ".join("TV" if word.lower() == "tv" else word.lower() if word.istitle() else word for word in words)


class Scene:
    def __init__(self, room: Room, ontology: Ontology) -> None:
        self.room = room
        self.ontology = ontology
        self.objects = [Thing(item, ontology) for item in room.objects]
        self.openings = [Thing(opening, ontology, self.bottom) for opening in room.openings]
        self.things = {thing.id: thing for thing in (*self.objects, *self.openings)}
        self.floor = shapely.Polygon(room.outline) if room.outline else None
        self.area = room.floor_area
        self._memo: dict[Hashable, Any] = {}

    def after(self, changes: Iterable[Change], source: str = "edit") -> "Scene":
        """Raises BadInput if a change can't be made."""
        return Scene(apply(self.room, changes, source), self.ontology)

    def memo(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Shares costly geometry between measurements. A scene never changes, so nothing goes stale."""
        if key not in self._memo:
            self._memo[key] = compute()
        value: T = self._memo[key]
        return value

    @property
    def is_blank(self) -> bool:
        """Whether nothing at all is known of the room."""
        room = self.room
        return not (self.things or self.area or room.type or room.wall_color or room.floor_color or room.height)

    def of(self, *kinds: str) -> list[Thing]:
        """The objects and openings of these kinds or their subkinds."""
        return [thing for thing in self.things.values() if thing.is_a(*kinds)]

    def lacks(self, kind: Kind) -> bool:
        """Whether the room is said to have none."""
        return any(absent and kind.is_a(absent.id) for absent in map(self.ontology.kind_of, self.room.absent))

    def lists_all(self, kind: Kind) -> bool:
        """Whether finding none of this kind means that the room has none."""
        if self.lacks(kind):
            return True
        if kind.is_a("door", "window", "opening") and not self.openings:
            return False
        return self.room.surveyed is None or kind.is_a(*self.room.surveyed)

    @property
    def lists_furniture(self) -> bool:
        return any(self.lists_all(self.ontology.kinds[id]) for id in ("furniture", "table"))

    @cached_property
    def standing(self) -> list[Thing]:
        """What takes up floor, as a rug, a hung shelf or a lamp on a desk doesn't."""
        sized = (thing for thing in self.objects if thing.size and thing.mount == "floor")
        return [thing for thing in sized if not thing.box or thing.box.bottom < self.bottom + _HUNG_M]

    @cached_property
    def covered(self) -> float:
        """The area of floor under what is standing."""
        placed = shapely.union_all([thing.box.footprint for thing in self.standing if thing.box])
        loose = sum(thing.size[0] * thing.size[1] for thing in self.standing if thing.size and not thing.box)
        return float((placed & self.floor if self.floor else placed).area + loose)

    @cached_property
    def type(self) -> RoomType | None:
        """The stated type, else the one in the room's name, else the one that its furniture gives away."""
        ontology = self.ontology
        if named := ontology.room_type_of(self.room.type) or ontology.room_type_of(self.room.name):
            return named
        votes = Counter({t: sum(bool(self.of(kind)) for kind in t.telltale) for t in ontology.room_types.values()})
        best = max(votes, key=lambda t: (votes[t], -len(t.lineage)))
        return best if votes[best] else None

    @cached_property
    def bottom(self) -> float:
        """The floor's z: 0, unless the objects stand lower, as in a scan that keeps the phone's origin."""
        lowest = min((thing.box.bottom for thing in self.objects if thing.box), default=0.0)
        return lowest if lowest < -0.6 else 0.0
