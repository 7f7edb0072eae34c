"""The writes that benchmarks/crashes.py breaks, and the check of what is left.

They add homes of three rooms with a picture (some with a graph large enough for the bulk loader), change a room, edit
one in a chat, and remove a home with its chat.
"""

import random
import traceback
from pathlib import Path
from typing import NamedTuple

from roomwise.errors import Unavailable
from roomwise.rooms.model import Room
from roomwise.workspace import Upload

PHOTO = {"id": "0" * 16, "name": "a.jpg", "width": 640, "height": 480}
JPEG = random.Random(0).randbytes(50_000)
BEDROOM = Room.model_validate_json((Path(__file__).parents[1] / "examples" / "bedroom.json").read_text())
STATEMENTS = 12_000
BROKEN = "lost, doubled or half made"
_ROOMS = {"sparql": "SELECT ?n { ?n a <https://w3id.org/bot#Space> }", "cypher": "MATCH (n:Room) RETURN n.iri"}


class Home(NamedTuple):
    """A graph that was added with one counts as another, of no height."""

    height: float
    turns: int = 0


class Writer:
    """A seeded run of writes, which knows what the store should hold after each."""

    def __init__(self, prefix="home"):
        self.prefix, self.count, self.homes = prefix, 0, {}
        self.advance(kept=False)

    def advance(self, kept=True):
        self.homes, self.count = self.after if kept else self.homes, self.count + 1
        rng = random.Random(f"{self.prefix} {self.count}")
        self.kind = rng.choice(["change", "chat", "add" if len(self.homes) < 3 else "remove"]) if self.homes else "add"
        self.name = f"{self.prefix}-{self.count}" if self.kind == "add" else rng.choice(sorted(self.homes))
        old = self.homes.get(self.name, Home(2.4))
        self.after = {**self.homes, self.name: Home(round(old.height + 0.01, 2), old.turns + (self.kind == "chat"))}
        if self.kind == "add" and rng.random() < 0.15:
            self.kind, self.after[f"{self.name}.ttl"] = "bulk add", Home(0)
        elif self.kind == "remove" or not old.height:
            self.kind = "remove" if old.height else "bulk remove"
            del self.after[self.name]

    def write(self, roomwise):
        name, home = self.name, self.after.get(self.name)
        if self.kind == "add":
            roomwise.add(*_rooms(name, home))
        elif self.kind == "bulk add":
            graph = "".join(f"<urn:{name}:{n // 100}> <urn:p> {n} ." for n in range(STATEMENTS))
            roomwise.add(*_rooms(name, home), Upload(f"{name}.ttl", graph.encode()))
        elif self.kind == "change":
            roomwise.change(f"{name} a", [{"op": "set", "target": "room", "fields": {"height": home.height}}])
        elif self.kind == "chat":
            roomwise.ask(f"The ceiling is {home.height} m high.", f"{name} a", chat=name)
        else:
            roomwise.remove(name)

    def audit(self, roomwise):
        """What became of the write that was broken. It then moves on to the next."""
        try:
            found = _homes(roomwise, self.prefix)
        except Unavailable:
            raise
        except Exception:
            traceback.print_exc()
            return BROKEN
        verdict = "kept" if found == self.after else "not kept" if found == self.homes else BROKEN
        self.advance(verdict == "kept")
        return verdict


def _rooms(name, home):
    own = [{"height": home.height, "photos": [PHOTO]}, {}, {}]
    named = ({"name": f"{name} {letter}", "project": name} | more for letter, more in zip("abc", own, strict=True))
    return [Room.of(BEDROOM.to_file() | fields) for fields in named]


def _homes(roomwise, prefix):
    """What is stored. It fails if any home isn't whole."""
    store, homes = roomwise._library.store, {}
    rooms = [room for room in roomwise.rooms() if room.name.startswith(prefix)]
    chats = {chat.id: len(roomwise.transcript(chat.id)) for chat in roomwise.chats() if chat.id.startswith(prefix)}
    graphs = {one.name: store.read("graph", one.id) for one in roomwise.sources() if one.name.startswith(prefix)}
    assert all(len(graph.triples) == STATEMENTS for graph in graphs.values())
    for name in {room.project for room in rooms}:
        own = [room for room in rooms if room.project == name]
        homes[name] = home = Home(own[0].height, chats.pop(name, 0))
        facts = {"exclude": {"id", "sources", "units"}}  # an edit sets the last two
        assert [room.model_dump(**facts) for room in own] == [room.model_dump(**facts) for room in _rooms(name, home)]
        assert len(store.entries("picture", citing=own[0].id)) == 1 and roomwise.photo(own[0].id, PHOTO["id"]) == JPEG
    assert not chats
    return homes | {name: Home(0) for name in graphs}


def strays(roomwise):
    """Records that cite one that is gone, and rooms that only a query can see."""
    store = roomwise._library.store
    entries = store.entries(None)
    cited = {key for entry in entries for key in entry.cites if "/" not in key}
    unlisted = len(store.select(_ROOMS[store.language])) - len(store.entries("room"))
    return len(cited - {entry.id for entry in entries}) + abs(unlisted)


def seed(roomwise):
    """Each home's picture is a copy of this one."""
    roomwise._library.add([Room.of({"name": "seed", "photos": [PHOTO]})], [], roomwise.ontology, {PHOTO["id"]: JPEG})
