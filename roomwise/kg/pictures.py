"""The pixels of a room's photos. Each is a record that cites its room, and so goes when the room does."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import NamedTuple

from roomwise.kg.nodes import Stored
from roomwise.kg.store import Entry, Record, Store
from roomwise.rooms.model import Room

KIND = "picture"


class Picture(Stored):
    jpeg: str  # base64


class Upkeep(NamedTuple):
    put: list[Record]
    remove: list[Entry]


def read(store: Store, photo: str) -> bytes | None:
    """By the photo's id, from any room that has it."""
    records = (store.read(KIND, entry.id) for entry in store.entries(KIND, citing=_key(photo)))
    return next((b64decode(Picture.of(record).jpeg) for record in records if record), None)


def upkeep(store: Store, entry: Entry, room: Room, given: Mapping[str, bytes]) -> Upkeep:
    """What to write with a room so that it has its photos' pixels and no others. A copied room gets copies."""
    held = {one.name: one for one in store.entries(KIND, citing=entry.id)} if entry.version else {}
    wanted = {f"{entry.id}/{photo.id}": photo.id for photo in room.photos}
    put = [
        Picture(jpeg=b64encode(jpeg).decode()).record(Entry(KIND, name, cites=frozenset([entry.id, _key(photo)])))
        for name, photo in wanted.items()
        if name not in held and (jpeg := given.get(photo) or read(store, photo))
    ]
    return Upkeep(put, [one for name, one in held.items() if name not in wanted])


def _key(photo: str) -> str:
    return f"photo/{photo}"
