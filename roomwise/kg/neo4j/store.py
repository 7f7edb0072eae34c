"""The store protocol on Neo4j."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from neo4j import ManagedTransaction
from neo4j.exceptions import ClientError

from roomwise.errors import Unavailable
from roomwise.kg.neo4j import projection, writing
from roomwise.kg.neo4j.connection import Connection
from roomwise.kg.raw import cypher
from roomwise.kg.raw.bounds import Query
from roomwise.kg.raw.result import Result
from roomwise.kg.store import Entry, Record, check_format, name_key, new_version

T = TypeVar("T")

_OLDEST = (5, 26)  # the first to take labels as parameters
_TRIES = 50

_SCHEMA = {
    "roomwise_store": "CONSTRAINT roomwise_store IF NOT EXISTS FOR (s:RoomwiseStore) REQUIRE s.id IS UNIQUE",
    "roomwise_iri": "CONSTRAINT roomwise_iri IF NOT EXISTS FOR (n:Roomwise) REQUIRE n.iri IS UNIQUE",
    "roomwise_id": "CONSTRAINT roomwise_id IF NOT EXISTS FOR (r:RoomwiseRecord) REQUIRE r.id IS UNIQUE",
    "roomwise_key": "INDEX roomwise_key IF NOT EXISTS FOR (r:RoomwiseRecord) ON (r.key)",
    "roomwise_kind": "INDEX roomwise_kind IF NOT EXISTS FOR (r:RoomwiseRecord) ON (r.kind)",
    "roomwise_cites": "INDEX roomwise_cites IF NOT EXISTS FOR (c:RoomwiseCitation) ON (c.key)",
}
_ALL = "MATCH (r:RoomwiseRecord) RETURN properties(r)"
_OF_KIND = "MATCH (r:RoomwiseRecord {kind: $kind}) RETURN properties(r)"
_CITING = """MATCH (r)-[:CITES]->(:RoomwiseCitation {key: $citing})
WHERE $kind IS NULL OR r.kind = $kind RETURN properties(r)"""
_FOUND = """
CALL () {
    MATCH (r:RoomwiseRecord {id: $id}) RETURN r, 0 AS rank
    UNION ALL MATCH (r:RoomwiseRecord {key: $key}) RETURN r, 1 AS rank
}
WITH r, rank, r.kind = $kind AS fits WHERE fits ORDER BY rank LIMIT 1
"""
_FIND = _FOUND + "RETURN properties(r)"
_READ = _FOUND + "RETURN properties(r), [(r)-[d:DESCRIBES]->() | [d.version, d.triples]]"


class Neo4jStore:
    language = "cypher"

    def __init__(self, address: str) -> None:
        self.connection = Connection(address)
        self._checked = self._indexed = False

    def entries(self, kind: str | None, citing: str | None = None) -> list[Entry]:
        query = _CITING if citing else _OF_KIND if kind else _ALL
        found = self._reading(lambda tx: [*map(_entry, filter(None, tx.run(query, kind=kind, citing=citing).value()))])
        return sorted(found, key=lambda entry: entry.name.casefold())

    def find(self, kind: str, key: str) -> Entry | None:
        return self._reading(lambda tx: next(map(_entry, tx.run(_FIND, _sought(kind, key)).value()), None))

    def read(self, kind: str, key: str) -> Record | None:
        def read(tx: ManagedTransaction) -> Record | None:
            for header, parts in tx.run(_READ, _sought(kind, key)).values():
                if [version for version, _ in parts] != [header["version"]] * header["nodes"]:
                    raise _Torn
                return Record(_entry(header), projection.parsed(text for _, text in parts))
            return None

        return self._reading(read)

    def select(self, text: str, parameters: Mapping[str, Any] | None = None) -> list[dict[str, Any]]:
        return self._reading(lambda tx: tx.run(text, dict(parameters or {})).data())

    def query(self, query: Query) -> Result:
        return cypher.run(query, self.connection.session)

    def write(self, put: Sequence[Record] = (), remove: Sequence[Entry] = ()) -> list[Entry]:
        self._check()
        if not self._indexed:
            self._index()
        written = [replace(record.entry, version=new_version()) for record in put]
        self.connection.write(lambda tx: writing.write(tx, put, written, remove))
        return written

    def close(self) -> None:
        self.connection.close()
        self._checked = self._indexed = False

    def _reading(self, work: Callable[[ManagedTransaction], T]) -> T:
        """Neo4j lets a reader see a write that is half applied, so a read that meets one is made again."""

        def whole(tx: ManagedTransaction) -> T:
            try:
                return work(tx)
            except ClientError as error:
                if error.code == "Neo.ClientError.Statement.EntityNotFound":
                    raise _Torn from error
                raise

        self._check()
        for attempt in range(_TRIES):
            try:
                return self.connection.read(whole)
            except _Torn:
                time.sleep(attempt / 250)
        raise Unavailable("A record in Neo4j is incomplete. If it was edited by hand, remove it and add it again.")

    def _check(self) -> None:
        def check(tx: ManagedTransaction) -> None:
            result = tx.run("MATCH (s:RoomwiseStore) RETURN s.format")
            for stored in result.value():
                check_format(stored)
            agent = result.consume().server.agent
            if tuple(int(n) for n in agent.partition("/")[2].partition("-")[0].split(".")[:2]) < _OLDEST:
                raise Unavailable(f"Roomwise needs Neo4j 5.26 or later, and the server is {agent}.")

        if not self._checked:
            self.connection.read(check)
            self._checked = True

    def _index(self) -> None:
        def create(tx: ManagedTransaction) -> None:
            for name in missing:
                tx.run("CREATE " + _SCHEMA[name]).consume()

        present = self.connection.read(lambda tx: tx.run("SHOW INDEXES YIELD name").value())
        if missing := [name for name in _SCHEMA if name not in present]:
            self.connection.write(create)
            self.select("UNWIND $names AS name CALL db.awaitIndex(name) RETURN name", {"names": missing})
        self._indexed = True


class _Torn(Exception):
    pass


def _sought(kind: str, key: str) -> dict[str, Any]:
    return {"kind": kind, "id": key, "key": name_key(kind, key)}


def _entry(header: dict[str, Any]) -> Entry:
    try:
        return Entry(header["kind"], header["name"], header["id"], header["version"], frozenset(header["cites"]))
    except KeyError:
        raise _Torn from None
