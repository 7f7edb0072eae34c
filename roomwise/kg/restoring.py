"""Which of an export's records a store lacks, and under what names they can join it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from roomwise import limits
from roomwise.errors import BadInput
from roomwise.kg import chats, pictures, rooms, sources
from roomwise.kg.library import Library
from roomwise.kg.store import Record, name_key

# The kinds that people name, and how each is read.
NAMED: dict[str, Callable[[Record], object]] = {
    rooms.KIND: rooms.from_record,
    chats.CHAT: chats.Chat.of,
    sources.KIND: sources.Source.of,
}
# A part is restored only with its whole: a stored chat numbers its own turns, and a stored room has its own photos.
_PARTS = {chats.TURN: chats.CHAT, pictures.KIND: rooms.KIND}


def lacking(library: Library, records: Sequence[Record]) -> list[Record]:
    """What is already stored wins: a record with its id, or a file with its name and path."""
    stored = library.store.entries(None)
    ids, keys = {entry.id for entry in stored}, {name_key(entry.kind, entry.name) for entry in stored}
    files = {(entry.name, source.origin) for entry, source in sources.listed(library.store)}
    exported = [(r.entry, sources.Source.of(r)) for r in records if r.entry.kind == sources.KIND]
    twins = {entry.id for entry, source in exported if (entry.name, source.origin) in files} - ids
    kept = {part: {entry.id for entry in stored if entry.kind == whole} for part, whole in _PARTS.items()}

    def wanted(record: Record) -> bool:
        entry = record.entry
        if entry.id in ids or entry.id in twins:
            return False
        if entry.kind in kept:
            return kept[entry.kind].isdisjoint(entry.cites)
        return entry.kind in NAMED or (name_key(entry.kind, entry.name) not in keys and twins.isdisjoint(entry.cites))

    new = [record for record in records if wanted(record)]
    taken = {kind: {r.entry.name.casefold() for r in new if r.entry.kind == kind} for kind in NAMED}

    def renamed(record: Record) -> Record:
        entry = replace(
            record.entry, name=library.free_name(record.entry.kind, record.entry.name, taken[record.entry.kind])
        )
        if entry.kind != rooms.KIND:
            return Record(entry, record.triples)
        room = rooms.from_record(record).model_copy(update={"name": entry.name})
        return rooms.to_record(room, library.ontology(), entry)

    return [renamed(r) if r.entry.kind in NAMED and name_key(r.entry.kind, r.entry.name) in keys else r for r in new]


def check(record: Record) -> None:
    """A record that can't be read would break every list that it is in."""
    entry = record.entry
    try:
        if not entry.id or any(
            len(key) > 4 * limits.LABEL_CHARS for key in (entry.id, entry.kind, entry.name, *entry.cites)
        ):
            raise ValueError
        if read := {**NAMED, chats.TURN: chats.Turn.of}.get(entry.kind):
            read(record)
    except (AttributeError, BadInput, KeyError, RecursionError, TypeError, ValueError):
        raise BadInput(f"the {entry.kind[:20]} '{entry.name[:40]}' in this export is damaged") from None
