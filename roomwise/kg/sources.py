"""Added files other than rooms. A small record describes each, and another, which cites it, holds its triples."""

from collections.abc import Sequence
from dataclasses import replace

from pyoxigraph import Triple

from roomwise.kg import chats
from roomwise.kg.nodes import Stored
from roomwise.kg.store import Entry, Record, Store

KIND = "file"


class Source(Stored):
    type: str  # the kind of the record that holds its triples: knowledge, catalogue, document…
    summary: str
    origin: str  # a digest of the path that it came from, by which a changed file is known again


def iri(id: str) -> str:
    """What the IRIs of a source's own nodes start with. It stays the same when the source is replaced."""
    return f"urn:roomwise:{KIND}:{id}"


def id_in(node: str) -> str | None:
    """The id of the source that the node with this IRI came from."""
    return node.split(":")[3] if node.startswith(iri("")) else None


def listed(store: Store) -> list[tuple[Entry, Source]]:
    records = (store.read(KIND, entry.id) for entry in store.entries(KIND))
    return [(record.entry, Source.of(record)) for record in records if record]


def body_of(store: Store, entry: Entry) -> Entry | None:
    """The record that holds a stored source's triples."""
    record = store.read(KIND, entry.id) if entry.version else None
    return store.find(Source.of(record).type, entry.id) if record else None


def to_records(store: Store, entry: Entry, source: Source, triples: Sequence[Triple]) -> list[Record]:
    """New records, or the next versions of those of `entry`. The second is named by the first one's id."""
    body = Entry(source.type, entry.id, f"{entry.id}-triples", cites=frozenset([entry.id]))
    old = body_of(store, entry)
    return [source.record(entry), Record(replace(body, version=old.version if old else None), triples)]


def removal(store: Store, entries: Sequence[Entry]) -> tuple[list[Record], list[Entry]]:
    """What to rewrite and what to remove so that nothing is left of these rooms or sources, or drawn from them."""
    gone, queue = set(entries), [*entries]
    for entry in queue:
        derived = {e for e in store.entries(None, citing=entry.id) if e.kind not in (chats.CHAT, chats.TURN)} - gone
        gone |= derived
        queue += derived
    rewritten, forgotten = chats.forgetting(store, gone)
    return rewritten, [*gone.union(forgotten)]
