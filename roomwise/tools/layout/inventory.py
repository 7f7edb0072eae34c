"""Sorts a brief's things into those that stay, those that the search places, and the trimmings that follow."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from roomwise.ontology.terms import Kind
from roomwise.rooms import doors, relations
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.geometry import Box
from roomwise.rooms.model import Item, Room
from roomwise.rooms.roles import Piece
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.layout.brief import Brief, Unplaced
from roomwise.tools.layout.casting import cast
from roomwise.tools.layout.customs import Grouping, grouping_of

OFF_FLOOR_M = 0.25
FRONT_M = 0.15  # a "wardrobe" thinner than this is the doors of a built-in one
HUNG_SCREEN_M = 0.8  # the underside of a TV that has no stand


@dataclass(eq=False)
class Unit:
    """A piece with whatever stands on it, or an opening. `frame` is the box round it all, where it now is."""

    piece: Piece
    grouping: Grouping
    frame: Box
    stays: bool
    cargo: list[Piece] = field(default_factory=list)

    @property
    def pieces(self) -> list[Piece]:
        return [self.piece, *self.cargo]

    @cached_property
    def top(self) -> float:
        return max(piece.top for piece in self.pieces)

    @cached_property
    def screen(self) -> Piece | None:
        return next((piece for piece in self.pieces if piece.is_a("screen")), None)

    @cached_property
    def likeness(self) -> object:
        """Equal for units that could change places."""
        return (
            self.piece.kind,
            bool(self.screen),
            tuple(round(length, 4) for length in (*self.frame.size, self.piece.bottom)),
        )

    def is_a(self, *kinds: str) -> bool:
        """A stand answers for its TV, and a label that the ontology lacks is a thing."""
        if self.piece.thing.opening:
            return self.piece.thing.opening.kind in kinds
        return "thing" in kinds or self.piece.is_a(*kinds) or bool(self.screen and self.screen.is_a(*kinds))

    def answers_to(self, *names: str) -> bool:
        """By id or by kind."""
        return self.is_a(*names) or any(piece.thing.id in names for piece in self.pieces)


class Inventory:
    """`scene` holds all that the layouts will, with sizes. What had no position lies in a heap outside."""

    def __init__(self, scene: Scene, brief: Brief, kept: Iterable[str] = ()) -> None:
        self.unplaced: list[Unplaced] = []
        self._stay = {*brief.stay, *kept}
        listed = Scene(_room(scene, brief, self._stay), scene.ontology)
        self.loose = {thing.id for thing in listed.objects if not thing.box}
        self.items = {thing.id: thing.item for thing in listed.objects if thing.item}
        objects = tuple(item for thing in listed.objects if (item := self._sized(thing, listed)))
        self.scene = Scene(listed.room.model_copy(update={"objects": objects}), scene.ontology)
        self.space = Floorspace.of(self.scene)

        self.movers: list[Unit] = []
        self.trimmings: list[tuple[Piece, Unit | None]] = []  # each with the unit that it follows
        self._sort()
        moving = {*(piece for unit in self.movers for piece in unit.pieces), *(piece for piece, _ in self.trimmings)}
        self.staying = [piece for piece in self.space.pieces if piece not in moving]
        fixed = [self._unit(p, p.whole, True) for p in self.staying if p in self.space.column or p.is_a("screen")]
        openings = [self._unit(piece, way.box, True) for piece, way in doors.apertures(self.space).items()]
        self.units = [*self.movers, *fixed, *openings]

    def _sized(self, thing: Thing, scene: Scene) -> Item | None:
        item, size = self.items[thing.id], thing.size
        if not size:
            self.unplaced.append(Unplaced(item, "I don't know its size"))
            return None
        if thing.box:
            return item
        basis = item.basis if item.size else {**item.basis, "size": "assumed"}
        east = max(x for x, _ in scene.room.outline or ()) + 100
        center = (east, 0.0, scene.bottom + _elevation(thing.kind) + size[2] / 2)
        return item.model_copy(update={"size": size, "basis": basis, "center": center, "yaw": 0.0})

    def _unit(self, piece: Piece, frame: Box, stays: bool) -> Unit:
        return Unit(piece, self._grouping(piece), frame, stays)

    def _grouping(self, piece: Piece) -> Grouping:
        return grouping_of(self.scene.ontology, piece.kind.lineage if piece.kind else ())

    def _is_fast(self, piece: Piece) -> bool:
        item = piece.thing.item
        held = piece.thing.id in self._stay or bool(item and item.pinned) or bool(piece.kind and piece.kind.fixed)
        held |= piece.is_a("wardrobe") and min(piece.whole.size[:2]) < FRONT_M
        return held and piece.thing.id not in self.loose

    def _sort(self) -> None:
        placed = [piece for piece in self.space.pieces if piece.thing.id not in self.loose]
        taken: set[Piece] = set()
        for piece in sorted(self.space.pieces, key=lambda piece: piece.bottom):
            if piece in taken or not _stands(piece):
                continue
            cargo = [p for p in self.space.riders(piece) if p not in taken] if piece in placed else []
            taken.update(cargo)
            built_in = (self._is_fast(p) and _is_built_into(piece, p) for p in self.space.neighbours(piece, -0.05))
            if not (any(map(self._is_fast, (piece, *cargo))) or any(built_in)):
                self.movers.append(replace(self._unit(piece, piece.whole, False), cargo=cargo))
        for piece in self.space.pieces:
            if not (piece in taken or _stands(piece) or self._is_fast(piece)):
                self._attach(piece)
        loads = {piece: self.space.riders(piece) for piece in self.space.obstacles} | {
            unit.piece: unit.cargo for unit in self.movers
        }
        cast(self.scene.ontology, loads, self.space.pieces)
        for unit in self.movers:
            unit.grouping = self._grouping(unit.piece)
            unit.frame = _frame(unit)

    def _attach(self, piece: Piece) -> None:
        """For what hangs, lies flat, or has yet to be put on something."""
        if piece.thing.id not in self.loose:
            host = max(self.movers, key=lambda unit: self._bond(piece, unit), default=None)
            if host and self._bond(piece, host):
                if piece.is_a("screen") or piece.mount == "surface":
                    host.cargo.append(piece)
                else:
                    self.trimmings.append((piece, host))
        elif not piece.is_a("tv", "projector-screen", "whiteboard"):
            self.trimmings.append((piece, None))
        elif not piece.is_a("tv") or not self.space.find(("tv-stand",)):
            self.movers.append(self._unit(piece, piece.whole, False))
        elif stand := next((u for u in self.movers if u.piece.is_a("tv-stand") and not u.cargo), None):
            base = stand.piece.whole
            box = Box((*base.xy, base.top + piece.whole.size[2] / 2), piece.whole.size, base.yaw)
            piece.whole, piece.bottom, piece.top = box, stand.piece.top, stand.piece.top + box.size[2]
            stand.cargo.append(piece)
        else:
            self.trimmings.append((piece, None))

    def _bond(self, piece: Piece, unit: Unit) -> float:
        """How much a placed thing belongs with a unit: a rug with what is on it, a picture with what is below."""
        base = unit.piece
        if base.thing.id in self.loose or piece.mount == "ceiling" or piece.is_a("window-covering"):
            return 0.0
        if piece.mount == "flat":
            shared = piece.whole.footprint.buffer(0.3).intersection(base.whole.footprint).area
            return (
                float(shared) * (3 if base.is_a("bed", "sofa") else 1) if base.is_a("bed", "seating", "table") else 0.0
            )
        above = relations.holds(self.scene, piece.thing, "above", base.thing)
        return 1 / (1 + piece.whole.footprint.centroid.distance(base.whole.footprint)) if above else 0.0


def _room(scene: Scene, brief: Brief, stay: set[str]) -> Room:
    """The room with the things that the brief keeps and adds, each with an id."""
    if brief.items is None:
        return scene.room
    asked = {item.id: item for item in brief.items if item.id}
    kept = {t.id for t in scene.objects if t.id in stay or t.id in asked or (t.item and t.item.pinned)}
    kept |= {thing.id for thing in scene.objects if thing.kind and thing.kind.fixed}
    space = Floorspace.of(scene)
    bases = [piece for piece in space.obstacles if piece.thing.id in kept]
    kept |= {rider.thing.id for base in bases for rider in space.riders(base)}
    hung = (thing for thing in scene.objects if thing.mount == "wall")
    kept |= {t.id for t in hung if any(relations.holds(scene, t, "above", base.thing) for base in bases)}
    own = [asked.get(item.id or "", item) for item in scene.room.objects if item.id in kept]
    new = [item for item in brief.items if item.id not in {own.id for own in scene.room.objects}]
    return Room.of({**dict(scene.room), "objects": (*own, *new)})


def _elevation(kind: Kind | None) -> float:
    if not kind or kind.mount in ("floor", "flat"):
        return 0.0
    return kind.elevation or HUNG_SCREEN_M


def _stands(piece: Piece) -> bool:
    upright = piece.mount in ("floor", "surface") and not piece.is_a("door", "opening")
    return upright and piece.bottom < OFF_FLOOR_M


def _is_built_into(piece: Piece, fixture: Piece) -> bool:
    nested = piece.nests_in(fixture) and not piece.tucks_under(fixture) and not fixture.shape
    return (nested or fixture.nests_in(piece)) and bool(fixture.kind and fixture.kind.fixed)


def _frame(unit: Unit) -> Box:
    """Turned so that a table, or a box whose front isn't known, has a long side for its back."""
    own = unit.piece.whole
    frontless = not unit.piece.turned or (unit.piece.is_a("table") and not unit.piece.is_a("side-table"))
    sideways = own.size[0] > own.size[1] if unit.piece.is_a("bed") else own.size[1] > 1.15 * own.size[0]
    axes = replace(own, yaw=own.yaw + 90 * (frontless and sideways))
    if unit.screen and unit.screen.turned and unit.is_a("tv-stand"):  # a stand's front is where its screen looks
        axes = replace(own, yaw=own.yaw + 90 * round((unit.screen.whole.yaw - own.yaw) / 90))
    if unit.screen and unit.screen.is_a("tv") and unit.screen.turned:  # squared up on whatever carries it
        screen = unit.screen.whole
        unit.screen.whole = replace(screen, yaw=axes.yaw + 90 * round((screen.yaw - axes.yaw) / 90))
    return axes.around((piece.whole for piece in unit.pieces), unit.top)
