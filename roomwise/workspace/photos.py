"""A room's photos: adding to a stored room, reading a picture back, and removing one."""

from collections.abc import Sequence
from functools import partial, reduce
from os import PathLike
from typing import NamedTuple

from roomwise import progress
from roomwise.errors import BadInput, NotFound
from roomwise.kg import pictures
from roomwise.ontology import Ontology
from roomwise.readers import photos
from roomwise.readers.file import File
from roomwise.rooms import changes
from roomwise.rooms.merging import is_only_seen, merge
from roomwise.rooms.model import Room
from roomwise.workspace.base import afresh
from roomwise.workspace.rooms import Rooms
from roomwise.workspace.sources import Source, Upload, opened, rooms_in


class Readings(NamedTuple):
    plans: list[Room]  # from anything but a photo
    photographed: list[Room]  # one for each photo
    pixels: dict[str, bytes]  # to keep, by the photo's id


def readings(given: Sequence[Source], ontology: Ontology) -> Readings:
    read = Readings([], [], {})
    for one in progress.track(given, "Reading rooms"):
        source = opened(one) if isinstance(one, str | PathLike) else one
        rooms = rooms_in(source, ontology)
        if isinstance(source, Upload) and (file := File(source.data, source.name)).is_picture:
            read.photographed.extend(rooms)
            read.pixels[rooms[0].photos[0].id] = photos.kept(file)
        else:
            read.plans.extend(rooms)
    return read


class Photos(Rooms):
    def photo(self, room: str, id: str) -> bytes:
        """One of a stored room's `photos`, as a JPEG with no metadata."""
        _having(self._library.scene(self._library.entry(room)).room, id)
        if not (jpeg := pictures.read(self._library.store, id)):
            raise NotFound("What the photo showed is known, but its picture isn't stored here. Add the photo again.")
        return jpeg

    def remove_photo(self, room: str, id: str) -> Room:
        """Its picture goes, and so do the objects that nothing else tells of."""

        def without(room: Room) -> Room:
            others = tuple(photo for photo in _having(room, id).photos if photo.id != id)
            shown, still = ({r.shows for photo in some for r in photo.regions} for some in (room.photos, others))
            gone = (part.id or "" for part in room.parts if part.id in shown - still and is_only_seen(part))
            removals = [changes.Change(op="remove", target=id) for id in gone]
            return changes.apply(room.model_copy(update={"photos": others}), removals)

        return self._update(room, without, None)

    def _add_to(self, name: str, given: Sequence[Source]) -> Room:
        library, ontology = self._library, self.ontology
        id = library.entry(name).id
        plans, photographed, pixels = readings(given, ontology)
        if len(plans) > len(given) - len(photographed):
            raise BadInput(f"A file of several rooms can't be added to '{name}'. Add it, then add photos to its rooms.")
        merged = partial(reduce, partial(merge, ontology=ontology), [*plans, *photographed])
        return afresh(lambda: library.update(library.entry(id), merged, pixels)[0])


def _having(room: Room, id: str) -> Room:
    if not any(photo.id == id for photo in room.photos):
        raise NotFound(f"The room has no photo '{id[:64]}'.")
    return room
