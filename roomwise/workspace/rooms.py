"""Reading, storing, editing and drawing rooms."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from roomwise import progress
from roomwise.errors import BadInput, NotFound, Stale, explain
from roomwise.kg import chats, rooms
from roomwise.kg.library import KNOWLEDGE
from roomwise.kg.store import Entry, Record
from roomwise.ontology import Ontology
from roomwise.readers import room_file
from roomwise.readers.description import read_description
from roomwise.readers.knowledge import read_knowledge
from roomwise.rooms import changes, plan
from roomwise.rooms.changes import Change
from roomwise.rooms.model import Room
from roomwise.tools.measures import MEASURES
from roomwise.units import System, Units
from roomwise.workspace.base import Base, afresh
from roomwise.workspace.sources import Source, Upload, opened, rooms_in

Edits = Iterable[Change | Mapping[str, Any]]


class Rooms(Base):
    def read(self, room: Source) -> list[Room]:
        """The rooms that `room` stands for. Nothing is stored."""
        return [scene.room for scene in self._scenes(room)]

    def describe(self, text: str) -> Room:
        """The room that a typed description tells of. Nothing is stored."""
        return read_description(text, self.ontology)

    def plan(self, room: Source, units: System | None = None) -> str:
        """The floor plan, as SVG. Of a whole home, its main room."""
        scene = self._main(room)
        return plan.draw(scene, Units(units or scene.room.units or "metric"))

    def add(self, *sources: Source, name: str | None = None) -> list[Room]:
        """Stores all of them or none, and returns the rooms. A Turtle file adds to the ontology.

        `name` names a single room, or the project of several. A name that is taken gets a number.
        """
        knowledge = [source for source in sources if _is_turtle(source)]
        records, ontology = self._knowledge(knowledge, name) if knowledge else ([], self.ontology)
        others = progress.track([source for source in sources if source not in knowledge], "Reading files")
        new = [room for source in others for room in rooms_in(source, ontology)]
        if name is not None:
            naming = [{"name": name} if len(new) == 1 else {"project": name} for _ in new]
            new = [Room.of(room.model_dump() | fields) for room, fields in zip(new, naming, strict=True)]
        return self._library.add(new, records)

    def rooms(self, start: int = 0, stop: int | None = None) -> list[Room]:
        """The stored rooms, by name."""
        store = self._library.store
        records = (store.read(rooms.KIND, entry.id) for entry in store.entries(rooms.KIND)[start:stop])
        return [rooms.from_record(record) for record in records if record]

    def knowledge(self) -> list[str]:
        """The names of the Turtle files that were added."""
        return [entry.name for entry in self._library.store.entries(KNOWLEDGE)]

    def room(self, name: str) -> Room:
        return self._library.scene(self._library.entry(name)).room

    def preview(self, room: Source, edits: Edits) -> Room:
        """The room as the changes would leave it. Nothing is stored."""
        return changes.apply(self._main(room).room, _checked(edits))

    def change(self, name: str, edits: Edits, *, if_digest: str | None = None) -> Room:
        """Makes all the changes to a stored room, or none. Raises Stale if its `digest` is no longer `if_digest`."""
        checked = _checked(edits)
        return self._update(name, lambda room: changes.apply(room, checked), if_digest)

    def save(self, name: str, room: Room | Mapping[str, Any], *, if_digest: str | None = None) -> Room:
        """Replaces a stored room. Facts that are unchanged keep their basis."""
        new = room if isinstance(room, Room) else room_file.parse(room)
        return self._update(name, lambda old: changes.revise(old, new), if_digest)

    def remove(self, name: str, *, if_digest: str | None = None) -> list[str]:
        """Removes a room, a project's rooms or a Turtle file, and returns their names. Its turns in chats go too."""
        store = self._library.store

        def remove() -> list[str]:
            entries = self._library.entries(name) or [*filter(None, [store.find(KNOWLEDGE, name)])]
            if not entries:
                raise NotFound(f"Nothing is stored under the name '{name}'.")
            if if_digest is not None:
                _expected(self._library.scene(entries[0]).room, if_digest)
            rewritten, forgotten = chats.forgetting(store, entries)
            store.write(rewritten, [*entries, *forgotten])
            return [entry.name for entry in entries]

        return afresh(remove)

    def _update(self, name: str, edit: Callable[[Room], Room], digest: str | None) -> Room:
        library = self._library
        return afresh(lambda: library.update(library.entry(name), lambda room: edit(_expected(room, digest)))[0])

    def _knowledge(self, sources: Sequence[Any], name: str | None) -> tuple[list[Record], Ontology]:
        store = self._library.store
        known = [t for e in store.entries(KNOWLEDGE) if (r := store.read(KNOWLEDGE, e.id)) for t in r.triples]
        records = []
        for file in map(opened, sources):
            try:
                triples, ontology = read_knowledge(file.data, known)
                for criterion in ontology.criteria.values():
                    if criterion.measure not in MEASURES:
                        raise BadInput(f"'{criterion.id}': no measure is called '{criterion.measure}'")
            except BadInput as error:
                raise BadInput(f"{file.name}: {error}") from None
            known += triples
            records.append(Record(Entry(KNOWLEDGE, name or file.name), triples))
        return records, ontology


def _checked(edits: Edits) -> list[Change]:
    try:
        return [Change.model_validate(edit) for edit in edits]
    except ValidationError as error:
        raise BadInput(explain(error)) from None


def _expected(room: Room, digest: str | None) -> Room:
    if digest not in (None, room.digest):
        raise Stale(f"Someone else has changed '{room.name}' since you read it. Read it again, then retry.")
    return room


def _is_turtle(source: Source) -> bool:
    name = source.name if isinstance(source, Upload) else source if isinstance(source, str | PathLike) else ""
    return Path(name).suffix.lower() == ".ttl"
