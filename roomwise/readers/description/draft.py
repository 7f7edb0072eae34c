"""A room while a text is being merged into it."""

from typing import Any

from roomwise import limits
from roomwise.errors import TooLarge
from roomwise.ontology import Ontology
from roomwise.ontology.terms import Kind
from roomwise.rooms.model import DIMENSIONS, Item, Opening, Room
from roomwise.units import System

SOURCE = "description"
OPENINGS = ("door", "window", "opening")


class Record:
    """The fields of the room, an object or an opening, open to change."""

    def __init__(self, fields: dict[str, Any], source: str | None, kind: Kind | None = None, at: int = -1) -> None:
        self.fields = fields
        self.kind = kind
        self.at = at  # where the text first names it
        self.new = at >= 0
        self.places: list[tuple[str, Record | None]] = []  # new records have no ids yet
        self._credits = source not in (None, SOURCE)

    def __getitem__(self, field: str) -> Any:
        return self.fields.get(field)

    def basis_of(self, field: str) -> str:
        basis = self.fields.get("basis", {})
        return str(basis.get(field) or (field in DIMENSIONS and basis.get("size")) or "stated")

    def set(self, field: str, value: Any, assumed: bool = False) -> None:
        if value is not None:
            self.fields[field] = value
            self.mark(field, assumed)

    def mark(self, field: str, assumed: bool = False) -> None:
        """Replaces what was recorded about how the field is known."""
        basis, sources = self.fields.setdefault("basis", {}), self.fields.setdefault("sources", {})
        if field in DIMENSIONS and "size" in basis:
            basis.update(dict.fromkeys(DIMENSIONS, basis.pop("size")) | basis)
        basis.pop(field, None)
        sources.pop(field, None)
        if assumed:
            basis[field] = "assumed"
        elif self._credits:
            sources[field] = SOURCE


class Draft:
    def __init__(self, room: Room, ontology: Ontology) -> None:
        self.ontology = ontology
        self.original = room
        self.room = Record(room.model_dump(exclude={"objects", "openings"}), room.source)
        self.parts = [Record(part.model_dump(), room.source, self._kind(part)) for part in room.parts]
        self.system: System | None = room.units

    def _kind(self, part: Item | Opening) -> Kind | None:
        return self.ontology.kind_of(part.kind or "") or self.ontology.kind_of(getattr(part, "label", ""))

    def add(self, kind: Kind, name: str, count: int, at: int) -> list[Record]:
        if len(self.parts) + count > limits.OBJECTS_PER_ROOM:
            raise TooLarge(f"A room can hold at most {limits.OBJECTS_PER_ROOM:,} objects.")
        opening = next((id for id in kind.lineage if id in OPENINGS), None)
        added = [Record({}, self.original.source, kind, at) for _ in range(count)]
        for record in added:
            record.set("kind" if opening else "label", opening or name)
        self.parts = sorted(self.parts + added, key=lambda record: record.at)
        return added

    def remove(self, records: list[Record]) -> None:
        self.parts = [record for record in self.parts if record not in records]

    def note(self, field: str, kind: Kind) -> None:
        """Adds a kind to `absent` or `wanted`."""
        if kind.id not in self.room[field]:
            self.room.fields[field] = (*self.room[field], kind.id)

    def unnote(self, field: str, kind: Kind) -> None:
        noted = [(name, self.ontology.kind_of(name)) for name in self.room[field]]
        self.room.fields[field] = tuple(name for name, other in noted if not (other and kind.is_a(other.id)))

    def finish(self) -> Room:
        objects = [record for record in self.parts if "label" in record.fields]
        openings = [record for record in self.parts if "label" not in record.fields]

        def build() -> Room:
            groups = {"objects": [r.fields for r in objects], "openings": [r.fields for r in openings]}
            return Room.of(self.room.fields | groups)

        ids = {record: part.id for record, part in zip((*objects, *openings), build().parts, strict=True)}
        gone = {part.id for part in self.original.parts} - {record["id"] for record in self.parts}
        for record in objects:
            said = [(relation, ids.get(ground) if ground else "wall") for relation, ground in record.places]
            # A thing rests in one place, so a new "on" replaces the old one; likewise for each relation.
            kept = [(p["relation"], p["to"]) for p in record["placed"] or () if p["relation"] not in dict(said)]
            kept = [(relation, to) for relation, to in kept if to not in gone]
            places = dict.fromkeys(kept + said)
            record.fields["placed"] = [{"relation": relation, "to": to} for relation, to in places if to]
        room = build()
        return self.original if room == self.original else room.model_copy(update={"units": self.system})
