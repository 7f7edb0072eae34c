"""Reading, editing and drawing rooms."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from pydantic import ValidationError

from roomwise.errors import BadInput, explain
from roomwise.kg import rooms
from roomwise.readers import room_file
from roomwise.readers.description import read_description
from roomwise.rooms import changes, plan
from roomwise.rooms.changes import Change
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools.classify import guessing
from roomwise.units import System, Units
from roomwise.workspace.base import Base, afresh, expected
from roomwise.workspace.sources import Source

Edits = Iterable[Change | Mapping[str, Any]]


class Rooms(Base):
    def read(self, room: Source) -> list[Room]:
        """The rooms that `room` stands for. Nothing is stored."""
        return [self._labelled(scene) for scene in self._scenes(room)]

    def describe(self, text: str) -> Room:
        """The room that a typed description tells of. Nothing is stored."""
        return read_description(text, self.ontology)

    def plan(self, room: Source, units: System | None = None) -> str:
        """The floor plan, as SVG. Of a whole home, its main room."""
        scene = self._main(room)
        return plan.draw(scene, Units(units or scene.room.units or "metric"))

    def rooms(self, start: int = 0, stop: int | None = None) -> list[Room]:
        """The stored rooms, by name."""
        store = self._library.store
        records = (store.read(rooms.KIND, entry.id) for entry in store.entries(rooms.KIND)[start:stop])
        return [rooms.from_record(record) for record in records if record]

    def room(self, name: str) -> Room:
        """With its confident labels, as `predicted` fields."""
        return self._labelled(self._library.scene(self._library.entry(name)))

    def preview(self, room: Source, edits: Edits) -> Room:
        """The room as the changes would leave it. Nothing is stored."""
        return changes.apply(self._main(room).room, _checked(edits))

    def change(self, name: str, edits: Edits, *, if_digest: str | None = None) -> Room:
        """Makes all the changes to a stored room, or none. Raises Stale if its `digest` is no longer `if_digest`."""
        checked = _checked(edits)
        return self._update(name, lambda room: changes.apply(room, checked), if_digest)

    def save(
        self, name: str, room: Room | Mapping[str, Any], *, if_digest: str | None = None, restore: bool = False
    ) -> Room:
        """Replaces a stored room. Facts that are unchanged keep their basis.

        With `restore`, `room` is an earlier version, and every fact gets back the basis and source that it had.
        """
        new = room if isinstance(room, Room) else room_file.parse(room)
        if restore:
            return self._update(name, lambda old: new.model_copy(update={"id": old.id}), if_digest)
        return self._update(name, lambda old: changes.revise(self._labelled(Scene(old, self.ontology)), new), if_digest)

    def _update(self, name: str, edit: Callable[[Room], Room], digest: str | None) -> Room:
        library = self._library
        room = afresh(lambda: library.update(library.entry(name), lambda room: edit(expected(room, digest)))[0])
        return self._labelled(Scene(room.unlabelled(), self.ontology))

    def _labelled(self, scene: Scene) -> Room:
        return guessing.labelled(scene.room, guessing.stored(scene, self._library.store))


def _checked(edits: Edits) -> list[Change]:
    try:
        return [Change.model_validate(edit) for edit in edits]
    except ValidationError as error:
        raise BadInput(explain(error)) from None
