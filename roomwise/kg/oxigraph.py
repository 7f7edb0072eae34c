"""The embedded store: a folder, with one named graph for each record."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from secrets import token_hex
from typing import Any, TypeVar

import pyoxigraph as ox

from roomwise.errors import Unavailable
from roomwise.kg.lease import PATIENCE_S, Lease
from roomwise.kg.raw import sparql
from roomwise.kg.raw.bounds import Query
from roomwise.kg.raw.result import Result
from roomwise.kg.store import FORMAT_VERSION, Entry, Record, check, check_format, name_key, new_version
from roomwise.kg.terms import plain

T = TypeVar("T")

_FLUSH_QUADS = 10_000  # left to itself, RocksDB keeps hundreds of megabytes of recent writes in memory
_FULL = re.compile(r"No space|not enough space|quota|too large", re.IGNORECASE)

_RECORD = "urn:roomwise:record:"
_STAGED = "urn:roomwise:staged:"
_STORE = ox.NamedNode("urn:roomwise:store")
_FORMAT, _STAGING, _KIND, _NAME, _KEY, _ID, _VERSION, _CITES, _KIND_CITES = (
    ox.NamedNode(f"urn:roomwise:store:{name}")
    for name in ("format", "staging", "kind", "name", "key", "id", "version", "cites", "kindCites")
)


class OxigraphStore:
    language = "sparql"

    def __init__(self, folder: Path, patience: float = PATIENCE_S) -> None:
        self._folder = folder
        self._lease = Lease(folder, self._open, patience)
        self._unflushed = 0

    def entries(self, kind: str | None, citing: str | None = None) -> list[Entry]:
        predicate, value = (_CITES, citing) if citing else (_KIND, kind)
        if kind and citing:  # or finding a room's labels would read every turn of every chat about it
            predicate, value = _KIND_CITES, f"{kind}/{citing}"
        found = self._reading(lambda db: [_entry(db, graph) for graph in _graphs(db, predicate, value)]) or []
        return sorted(found, key=lambda entry: entry.name.casefold())

    def find(self, kind: str, key: str) -> Entry | None:
        return self._reading(lambda db: _find(db, kind, key))

    def read(self, kind: str, key: str) -> Record | None:
        def read(db: ox.Store) -> Record | None:
            if not (entry := _find(db, kind, key)):
                return None
            graph = _graph(entry)
            return Record(
                entry, [q.triple for q in db.quads_for_pattern(None, None, None, graph) if q.subject != graph]
            )

        return self._reading(read)

    def select(self, text: str, parameters: Mapping[str, Any] | None = None) -> list[dict[str, Any]]:
        def select(db: ox.Store) -> list[dict[str, Any]]:
            _drop_abandoned(db)
            rows = db.query(text, use_default_graph_as_union=True)
            assert isinstance(rows, ox.QuerySolutions)
            columns = [variable.value for variable in rows.variables]
            return [dict(zip(columns, map(plain, row), strict=True)) for row in rows]

        # With no folder yet, a count must still give its row.
        return self._using(select) if self._folder.exists() else select(ox.Store())

    def query(self, query: Query) -> Result:
        def back_up(db: ox.Store, copy: Path) -> None:
            _drop_abandoned(db)
            db.backup(copy)

        return sparql.run(query, self._folder, lambda copy: self._reading(lambda db: back_up(db, copy)))

    def write(self, put: Sequence[Record] = (), remove: Sequence[Entry] = ()) -> list[Entry]:
        written = [replace(record.entry, version=new_version()) for record in put]

        def write(db: ox.Store) -> None:
            if self._unflushed > _FLUSH_QUADS:  # first, so that a failure here is still a write that didn't happen
                db.flush()
                self._unflushed = 0
            _check(db, [record.entry for record in put], remove)
            _drop_abandoned(db)
            staging = _Staging(db)
            staging.steps += (f"DROP SILENT GRAPH {_graph(entry)}" for entry in remove)
            for entry, record in zip(written, put, strict=True):
                staging.put(entry, record, kept=record.entry not in remove)
            self._unflushed += staging.commit()

        self._using(write)
        return written

    def close(self) -> None:
        self._lease.release()

    def _reading(self, work: Callable[[ox.Store], T]) -> T | None:
        """Looking into a store that isn't there doesn't create it."""
        return self._using(work) if self._folder.exists() else None

    def _using(self, work: Callable[[ox.Store], T]) -> T:
        try:
            return self._lease.run(work)
        except (OSError, RuntimeError) as error:
            self._lease.release()
            cause = error.strerror if isinstance(error, OSError) and error.strerror else str(error).rpartition(": ")[2]
            remedy = "Free some space on its disk, then retry" if _FULL.search(cause) else "Check ROOMWISE_STORE"
            raise Unavailable(f"The store's folder can't be used ({cause}). {remedy}.") from None

    def _open(self) -> ox.Store:
        sparql.sweep(self._folder)
        db = ox.Store(self._folder / "graph")
        if stored := _values(db.quads_for_pattern(_STORE, _FORMAT, None, ox.DefaultGraph())):
            check_format(stored[0])
        else:
            db.add(ox.Quad(_STORE, _FORMAT, ox.Literal(FORMAT_VERSION)))
        _drop_abandoned(db)
        return db


class _Staging:
    """Users' text never goes into an update: it is staged as data, and one update moves it into place."""

    def __init__(self, db: ox.Store) -> None:
        self.steps: list[str] = []
        self._db = db
        self._marks: list[ox.NamedNode] = []
        self._quads: list[ox.Quad] = []

    def put(self, entry: Entry, record: Record, kept: bool) -> None:
        graph = _graph(entry)
        if kept and not record.entry.version:  # it is staged in its own graph, and is no record until it has its header
            self._stage(record.triples, graph)
            self._move(_header(entry), f"ADD STAGE TO {graph}; DELETE DATA {{ {_STORE} {_STAGING} {graph} }}")
        elif kept and len(record.triples) > _FLUSH_QUADS:  # copying a large record is slow, so only changes are moved
            old = {quad.triple for quad in self._db.quads_for_pattern(None, None, None, graph)}
            new = {*_header(entry), *record.triples}
            self._move(old - new, f"DELETE {{ GRAPH {graph} {{ ?s ?p ?o }} }} WHERE {{ GRAPH STAGE {{ ?s ?p ?o }} }}")
            self._move(new - old, f"ADD STAGE TO {graph}")
        else:
            self.steps.append(f"DROP SILENT GRAPH {graph}")
            self._move([*_header(entry), *record.triples], f"ADD STAGE TO {graph}")

    def commit(self) -> int:
        """Returns the number of quads that are yet to be flushed."""
        marks = [ox.Quad(_STORE, _STAGING, stage) for stage in self._marks]
        if bulk := len(self._quads) > _FLUSH_QUADS:  # not a transaction, so the marks must be on the disk first
            self._db.extend(marks)
            self._db.flush()
            self._db.bulk_extend(self._quads)
        else:
            self._db.extend(marks + self._quads)
        self._db.update(";".join(self.steps))
        return 0 if bulk else len(self._quads)

    def _stage(self, triples: Iterable[ox.Triple], stage: ox.NamedNode) -> None:
        self._marks.append(stage)
        self._quads += (ox.Quad(t.subject, t.predicate, t.object, stage) for t in triples)

    def _move(self, triples: Iterable[ox.Triple], step: str) -> None:
        self._stage(triples, stage := ox.NamedNode(_STAGED + token_hex(8)))
        self.steps += [step.replace(" STAGE ", f" {stage} "), *_unstage([stage])]


def _drop_abandoned(db: ox.Store) -> None:
    if abandoned := _values(db.quads_for_pattern(_STORE, _STAGING, None, ox.DefaultGraph())):
        db.update(";".join(_unstage(map(ox.NamedNode, abandoned))))


def _unstage(stages: Iterable[ox.NamedNode]) -> list[str]:
    return [f"DROP SILENT GRAPH {stage}; DELETE DATA {{ {_STORE} {_STAGING} {stage} }}" for stage in stages]


def _check(db: ox.Store, put: Sequence[Entry], remove: Sequence[Entry]) -> None:
    graphs = {entry.id: _graph(entry) for entry in (*put, *remove)}
    versions = {id: v for id, g in graphs.items() for v in _values(db.quads_for_pattern(g, _VERSION, None, g))}
    keys = (name_key(entry.kind, entry.name) for entry in put)
    check(put, remove, versions, {key: g.value.removeprefix(_RECORD) for key in keys for g in _graphs(db, _KEY, key)})


def _graph(entry: Entry) -> ox.NamedNode:
    return ox.NamedNode(_RECORD + entry.id)


def _values(quads: Iterable[ox.Quad]) -> list[str]:
    return [quad.object.value for quad in quads if not isinstance(quad.object, ox.Triple)]


def _graphs(db: ox.Store, predicate: ox.NamedNode, value: str | None) -> list[ox.NamedNode]:
    """The records whose header says so. A staged copy's subject isn't its graph, so it is passed over."""
    quads = db.quads_for_pattern(None, predicate, None if value is None else ox.Literal(value))
    return [q.graph_name for q in quads if isinstance(q.graph_name, ox.NamedNode) and q.subject == q.graph_name]


def _find(db: ox.Store, kind: str, key: str) -> Entry | None:
    graphs = _graphs(db, _ID, key) + _graphs(db, _KEY, name_key(kind, key))
    return next((entry for graph in graphs if (entry := _entry(db, graph)).kind == kind), None)


def _header(entry: Entry) -> list[ox.Triple]:
    facts = [(_KIND, entry.kind), (_NAME, entry.name), (_KEY, name_key(entry.kind, entry.name)), (_ID, entry.id)]
    facts += [(_VERSION, entry.version or ""), *((_CITES, id) for id in entry.cites)]
    facts += [(_KIND_CITES, f"{entry.kind}/{id}") for id in entry.cites]
    return [ox.Triple(_graph(entry), predicate, ox.Literal(value)) for predicate, value in facts]


def _entry(db: ox.Store, graph: ox.NamedNode) -> Entry:
    quads = list(db.quads_for_pattern(graph, None, None, graph))
    said = {quad.predicate: value for quad, value in zip(quads, _values(quads), strict=True)}
    cites = frozenset(_values(quad for quad in quads if quad.predicate == _CITES))
    return Entry(said[_KIND], said[_NAME], said[_ID], said[_VERSION], cites)
