"""What the rest of Roomwise may ask of a graph store."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Protocol

from pyoxigraph import Triple

from roomwise.errors import Conflict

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


class Store(Protocol):
    """Safe to call from any thread. Raises Unavailable when it can't be reached."""

    def entries(self, kind: str | None, citing: str | None = None) -> list[Entry]:
        """In order of name. With no kind, those of every kind."""

    def find(self, kind: str, key: str) -> Entry | None:
        """By id, else by name."""

    def read(self, kind: str, key: str) -> Record | None: ...

    def write(self, put: Sequence[Record] = (), remove: Sequence[Entry] = ()) -> list[Entry]:
        """All or nothing. Returns the new entries of `put`.

        Raises Conflict if an entry's version isn't the stored one, and NameTaken if another record has its name.
        """

    def close(self) -> None: ...
