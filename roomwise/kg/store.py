"""What the rest of Roomwise may ask of a graph store."""

import time
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any, Protocol

from pyoxigraph import Triple

from roomwise.errors import Conflict, Unavailable
from roomwise.kg.raw.bounds import Query
from roomwise.kg.raw.result import Result

FORMAT_VERSION = 1


def new_version() -> str:
    return f"{time.time_ns():016x}{token_hex(4)}"


class NameTaken(Conflict):
    def __init__(self, name: str) -> None:
        super().__init__(f"The name '{name}' is taken.")
        self.name = name


@dataclass(frozen=True)
class Entry:
    """A record's header. Its name is unique within its kind, whatever the letter case."""

    kind: str
    name: str
    id: str = field(default_factory=lambda: token_hex(6))
    version: str | None = None  # each write's sorts after the last; None until the first
    cites: frozenset[str] = frozenset()  # keys to find it by: its project, or the ids of the records it draws on


@dataclass(frozen=True)
class Record:
    """A named graph: the unit that is written, replaced and removed."""

    entry: Entry
    triples: Sequence[Triple]


class Store(Hashable, Protocol):
    """Safe to call from any thread. Raises Unavailable when it can't be reached."""

    language: str  # of its queries: "sparql" or "cypher"

    def entries(self, kind: str | None, citing: str | None = None) -> list[Entry]:
        """In order of name. With no kind, those of every kind."""

    def find(self, kind: str, key: str) -> Entry | None:
        """By id, else by name."""

    def read(self, kind: str, key: str) -> Record | None: ...

    def select(self, text: str, parameters: Mapping[str, Any] | None = None) -> list[dict[str, Any]]:
        """Runs a read query that Roomwise itself wrote. Values are plain: an IRI is a str, and an unbound one None.

        SPARQL sees the union of the records, with a triple once for each record that holds it. `parameters` are
        Cypher's $values.
        """

    def query(self, query: Query) -> Result:
        """Runs a query that someone else wrote, within its bounds. Raises BadInput if it does more than read."""

    def write(self, put: Sequence[Record] = (), remove: Sequence[Entry] = ()) -> list[Entry]:
        """All or nothing. Returns the new entries of `put`.

        Raises Conflict if an entry's version isn't the stored one, and NameTaken if another record has its name.
        """

    def close(self) -> None: ...


def name_key(kind: str, name: str) -> str:
    return f"{kind}/{name.casefold()}"


def check(put: Sequence[Entry], remove: Sequence[Entry], versions: Mapping[str, str], ids: Mapping[str, str]) -> None:
    """Refuses a write, given the stored records' `versions` by id and their `ids` by name key."""
    for entry in (*put, *remove):
        if versions.get(entry.id) != entry.version:
            raise Conflict(f"Someone else has just changed '{entry.name}'. Look at it again, then retry.")
    rewritten = {entry.id for entry in (*put, *remove)}
    taken = {key for key, id in ids.items() if id not in rewritten}
    for entry in put:
        if (key := name_key(entry.kind, entry.name)) in taken:
            raise NameTaken(entry.name)
        taken.add(key)


def check_format(stored: object, what: str = "The store") -> None:
    if str(stored) != str(FORMAT_VERSION):
        raise Unavailable(f"{what} has format {stored}, and this Roomwise reads {FORMAT_VERSION}. Upgrade it.")
