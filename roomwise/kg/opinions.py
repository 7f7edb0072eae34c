"""Opinions in the graph. One from a chat is a record that cites its chat and room; a file's are one record together."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal

from pydantic import BaseModel, Field
from pyoxigraph import NamedNode, Triple

from roomwise.kg import rooms, sources
from roomwise.kg.nodes import from_triples, to_triples
from roomwise.kg.store import Entry, Record, Store, new_version
from roomwise.ontology.lexicon import key
from roomwise.ontology.triples import RW
from roomwise.rooms.scene import Scene

OPINION, FEEDBACK = "opinion", "feedback"


class Opinion(BaseModel, frozen=True):
    """A like or a dislike, as a model read it."""

    id: str | None = None  # of one from a chat; a later one's sorts after it
    aspect: str  # kind:sofa, aspect:light, material:oak…
    label: str
    polarity: Literal["positive", "negative"]
    confidence: float
    model: str
    sentence: str
    things: tuple[str, ...] = ()  # ids within its room
    room: str | None = None  # a stored room's id
    room_name: str | None = None  # as a file has it
    room_type: str | None = None
    project: str | None = None
    author: str | None = None
    date: str | None = None
    place: str | None = None  # "line 12"
    source: str = "chat"
    source_id: str | None = Field(None, exclude=True)

    def is_on(self, scene: Scene) -> bool:
        """Feedback is matched by name and project, so it finds a room that was stored after it."""
        room, type = scene.room, scene.type
        if self.room:
            return self.room == room.id
        its_type = scene.ontology.room_types.get(self.room_type or "")
        akin = bool(type and its_type and (type.is_a(its_type.id) or its_type.is_a(type.id)))
        if not room.id or (type and its_type and not akin):
            return False
        if self.project and room.project and key(self.project) != key(room.project):
            return False
        if self.room_name and key(self.room_name) in (key(room.name), key(room.id)):
            return True
        unnamed = not self.room_name or key(self.room_name) == key(its_type.label if its_type else "")
        return bool(self.project and room.project) and akin and unnamed

    def node(self) -> dict[str, Any]:
        about = NamedNode(rooms.iri(self.room)) if self.room else None
        more = {"a": NamedNode(RW + "Opinion"), "basis": "predicted", "about": about}
        return self.model_dump(mode="json") | more


def to_file(iri: str, opinions: Iterable[Opinion]) -> Iterator[Triple]:
    """The triples of a source of feedback."""
    return to_triples(f"{iri}:{FEEDBACK}", {"a": NamedNode(RW + "Feedback"), OPINION: [o.node() for o in opinions]})


def in_files(store: Store) -> list[Opinion]:
    return [opinion for entry in store.entries(FEEDBACK) for opinion in _in_file(store, entry)]


@lru_cache(maxsize=32)
def _in_file(store: Store, entry: Entry) -> list[Opinion]:
    record = store.read(FEEDBACK, entry.id)
    data = from_triples(f"{sources.iri(entry.name)}:{FEEDBACK}", record.triples if record else (), ["things"])
    return [Opinion(**node, source_id=entry.name) for node in data.get(OPINION, ())]


def in_chats(store: Store, citing: str | None = None) -> list[Opinion]:
    """Oldest first, superseded ones too."""
    records = filter(None, (store.read(OPINION, entry.id) for entry in store.entries(OPINION, citing)))
    return [Opinion(**from_triples(_iri(record.entry.id), record.triples, ["things"])) for record in records]


def standing(opinions: Iterable[Opinion]) -> list[Opinion]:
    """Oldest first, without what a later opinion on the same thing supersedes."""
    kept: list[Opinion] = []
    for new in opinions:
        kept = [*(left for old in kept if (left := _after(old, new))), new]
    return kept


def _after(old: Opinion, new: Opinion) -> Opinion | None:
    if old.room and new.room and old.room != new.room:
        return old
    if old.things and new.things:
        things = tuple(id for id in old.things if id not in new.things)
        return old.model_copy(update={"things": things}) if things else None
    return None if old.aspect == new.aspect else old


def _iri(id: str) -> str:
    return f"urn:roomwise:{OPINION}:{id}"


class Notebook:
    """The opinions from chats as one turn sees them: those stored, with what it has added and withdrawn."""

    def __init__(self, store: Store, chat: str | None = None, loose: dict[str, str] | None = None) -> None:
        """`loose` has the ids of the chat's opinions on rooms that aren't stored, each with its room's name or ""."""
        self._store, self._chat = store, chat
        self.loose = {} if loose is None else loose
        self._new: list[Opinion] = []
        self._withdrawn: set[str] = set()

    def on(self, scene: Scene) -> list[Opinion]:
        """Oldest first, superseded ones too."""
        room = scene.room
        stored = in_chats(self._store, room.id or self._chat) if room.id or self.loose else []
        return [
            one
            for one in (*stored, *self._new)
            if one.id not in self._withdrawn
            and one.room == room.id
            and (room.id or self.loose.get(one.id or "") in ("", room.name))
        ]

    def add(self, opinion: Opinion, room_name: str) -> str:
        id = max([new_version(), *(f"{one.id}0" for one in self._new[-1:])])  # the clock may not have moved
        self._new.append(opinion.model_copy(update={"id": id}))
        if not opinion.room:
            self.loose[id] = room_name
        return id

    def withdraw(self, ids: Collection[str]) -> None:
        self._withdrawn.update(ids)

    @property
    def is_changed(self) -> bool:
        return bool(self._new or self._withdrawn)

    def writes(self, adopted: str | None) -> tuple[Sequence[Record], Sequence[Entry]]:
        """What to put and what to remove. `adopted` is the id that the chat's own room has just been stored under."""
        put = self._new
        if adopted and self.loose:
            ours = (one for one in (*in_chats(self._store, self._chat), *self._new) if one.id in self.loose)
            put = [one.model_copy(update={"room": adopted}) for one in ours]
        gone = filter(None, (self._store.find(OPINION, id) for id in self._withdrawn))
        return [self._record(one) for one in put if one.id not in self._withdrawn], list(gone)

    def _record(self, opinion: Opinion) -> Record:
        id = opinion.id or ""
        entry = self._store.find(OPINION, id) or Entry(OPINION, id, id)
        cites = frozenset(filter(None, (self._chat, opinion.room)))
        return Record(replace(entry, cites=cites), list(to_triples(_iri(id), opinion.node())))
