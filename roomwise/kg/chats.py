"""Chats as records: one for what the chat remembers, and one for each turn, so a long chat is never rewritten."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Self

from pydantic import BaseModel, Field
from pyoxigraph import NamedNode

from roomwise.kg.nodes import from_triples, to_triples
from roomwise.kg.store import Entry, Record, Store
from roomwise.ontology.triples import RW

CHAT, TURN = "chat", "turn"


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


class _Node(BaseModel):
    def record(self, entry: Entry) -> Record:
        data = self.model_dump() | {"a": NamedNode(RW + type(self).__name__)}
        return Record(entry, list(to_triples(f"urn:roomwise:{entry.kind}:{entry.id}", data)))

    @classmethod
    def of(cls, record: Record) -> Self:
        return cls.model_validate(from_triples(f"urn:roomwise:{record.entry.kind}:{record.entry.id}", record.triples))


class Chat(_Node):
    title: str = ""
    room: str | None = None
    turns: int = 0
    updated: str = Field(default_factory=_now)
    memory: str = "{}"  # JSON


class Turn(_Node):
    message: str
    answer: str  # JSON
    time: str = Field(default_factory=_now)


def next_turn(entry: Entry, chat: Chat, turn: Turn, memory: str, rooms: Sequence[str]) -> list[Record]:
    """The records to write for one more turn. `rooms` are the ids of those that it drew on, the main one first."""
    chat = Chat(
        title=chat.title or turn.message[:80], room=next(iter(rooms), chat.room), turns=chat.turns + 1, memory=memory
    )
    name = f"{entry.id}/{chat.turns:06}"
    return [
        chat.record(replace(entry, cites=entry.cites | set(rooms))),
        turn.record(Entry(TURN, name, cites=frozenset([entry.id, *rooms]))),
    ]


def turns(store: Store, chat: Entry) -> list[Turn]:
    return [Turn.of(record) for entry in store.entries(TURN, citing=chat.id) if (record := store.read(TURN, entry.id))]


def forgetting(store: Store, rooms: Iterable[Entry]) -> tuple[list[Record], list[Entry]]:
    """What to rewrite and what to remove so that no chat says anything of these rooms."""
    ids = {room.id for room in rooms}
    gone = {turn for id in ids for turn in store.entries(TURN, citing=id)}
    put, remove = [], list(gone)
    for entry in {chat for id in ids for chat in store.entries(CHAT, citing=id)}:
        record = store.read(CHAT, entry.id)
        if record and not gone.issuperset(store.entries(TURN, citing=entry.id)):
            put.append(Chat(turns=Chat.of(record).turns).record(replace(record.entry, cites=entry.cites - ids)))
        else:
            remove.append(entry)
    return put, remove
