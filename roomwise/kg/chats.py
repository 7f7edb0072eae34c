"""Chats as records: one for what the chat remembers, and one for each turn, so a long chat is never rewritten."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import UTC, datetime

from pydantic import Field

from roomwise.kg.nodes import Stored
from roomwise.kg.rooms import KIND as ROOM
from roomwise.kg.store import Entry, Record, Store

CHAT, TURN = "chat", "turn"
EVERY_ROOM = "every-room"  # cited for a total over more rooms than can be listed


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


class Chat(Stored):
    title: str = ""
    room: str | None = None  # the id of the stored room last spoken of
    turns: int = 0  # removed ones too, so that no turn's name is used twice
    updated: str = Field(default_factory=_now)
    memory: str = "{}"  # JSON


class Turn(Stored):
    message: str
    answer: str  # JSON
    time: str = Field(default_factory=_now)

    @property
    def title(self) -> str:
        return self.message[:80]


def next_turn(entry: Entry, chat: Chat, turn: Turn, rooms: Collection[str]) -> list[Record]:
    """The records to write for one more turn. `rooms` are the ids of those that it drew on."""
    chat = Chat(title=chat.title or turn.title, room=chat.room, turns=chat.turns + 1, memory=chat.memory)
    name = f"{entry.id}/{chat.turns:06}"
    return [
        chat.record(replace(entry, cites=entry.cites | set(rooms))),
        turn.record(Entry(TURN, name, cites=frozenset([entry.id, *rooms]))),
    ]


def turns(store: Store, chat: Entry) -> list[Turn]:
    return [Turn.of(record) for entry in store.entries(TURN, citing=chat.id) if (record := store.read(TURN, entry.id))]


def forgetting(store: Store, rooms: Iterable[Entry]) -> tuple[list[Record], list[Entry]]:
    """What to rewrite and what to remove so that no chat says anything of these rooms."""
    ids = {key for room in rooms for key in (room.id, *[EVERY_ROOM] * (room.kind == ROOM))}
    gone = {turn for id in ids for turn in store.entries(TURN, citing=id)}
    put, remove = [], list(gone)
    for entry in {chat for id in ids for chat in store.entries(CHAT, citing=id)}:
        left = (store.read(TURN, turn.id) for turn in store.entries(TURN, citing=entry.id) if turn not in gone)
        record, first = store.read(CHAT, entry.id), next(left, None)
        if not (record and first):
            remove += [entry, *store.entries(None, citing=entry.id)]  # with the opinions given in it
            continue
        old = Chat.of(record)  # its memory and title may quote the rooms, so neither is kept
        room = None if old.room in ids else old.room
        chat = Chat(title=Turn.of(first).title, room=room, turns=old.turns)
        put.append(chat.record(replace(entry, cites=entry.cites - ids)))
    return put, remove
