"""A whole store as one RDF file, and that file as records again.

The default graph lists the records. In TriG and JSON-LD each is a named graph. Turtle has no graphs, so there a record
lists the subjects that are its alone, and reifies what it says of a subject that other records speak of too.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any, Literal

import pyoxigraph as ox

from roomwise import limits, progress
from roomwise.errors import BadInput
from roomwise.kg.raw.prefixes import PREFIXES
from roomwise.kg.store import FORMAT_VERSION, Entry, Record, Store
from roomwise.ontology.triples import RDF

Format = Literal["trig", "turtle", "jsonld"]
FORMATS: dict[Format, ox.RdfFormat] = {
    "trig": ox.RdfFormat.TRIG,
    "turtle": ox.RdfFormat.TURTLE,
    "jsonld": ox.RdfFormat.JSON_LD,
}
TYPE = "export"  # what adding one reports
RESERVED = ("urn:roomwise:store", "urn:roomwise:record:", "urn:roomwise:staged:")  # no record's triples use these

_EXPORT, _RECORD = ox.NamedNode("urn:roomwise:store:export"), "urn:roomwise:record:"
_FORMAT, _RECORDS, _KIND, _NAME, _ORDER, _SIZE, _CITES, _DESCRIBES, _HOLDS = (
    ox.NamedNode(f"urn:roomwise:store:{name}")
    for name in ("format", "records", "kind", "name", "order", "size", "cites", "describes", "holds")
)
_PARTS = [ox.NamedNode(RDF + part) for part in ("subject", "predicate", "object")]
_PREFIXES = {"store": "urn:roomwise:store:", **PREFIXES}
_BEGINNING = re.compile(rb'(@prefix .*\n)+store:export store:format |\[\{"@id":"urn:roomwise:store:export"')
_PASSES = 5


class Export(bytes):
    warning: str | None = None  # why it would be refused as an upload


def dump(store: Store, format: Format) -> Export:
    records, syntax = _snapshot(store), FORMATS[format]
    sharing = None if syntax.supports_datasets else Counter(s for r in records for s in {t.subject for t in r.triples})

    def quads() -> Iterator[ox.Quad]:
        yield ox.Quad(_EXPORT, _FORMAT, ox.Literal(FORMAT_VERSION))
        yield ox.Quad(_EXPORT, _RECORDS, ox.Literal(len(records)))
        for order, record in enumerate(records):
            yield from _quads(record, order, sharing)

    tally = count()
    counted = (quad for quad, _ in zip(quads(), tally, strict=False))
    # JSON-LD would read an IRI such as <k:x> as one of the prefixes.
    data = Export(ox.serialize(counted, format=syntax, prefixes=None if format == "jsonld" else _PREFIXES) or b"")
    if next(tally) > limits.STATEMENTS or len(data) > limits.FILE_BYTES:
        data.warning = (
            f"This export is too large to upload: the limits are {limits.STATEMENTS:,} statements and "
            f"{limits.FILE_BYTES // 2**20} MB. To restore it, save it and run: roomwise add FILE"
        )
    return data


def begins(head: bytes) -> bool:
    """Whether a file starts just as `dump` writes one."""
    return bool(_BEGINNING.match(head))


def is_export(quads: Iterable[ox.Quad]) -> bool:
    return any(quad.predicate == _FORMAT and quad.subject == _EXPORT for quad in quads)


def load(quads: Iterable[ox.Quad]) -> list[Record]:
    """The records of an export, oldest first and with no versions."""
    graphs: dict[Any, list[ox.Triple]] = defaultdict(list)
    about: dict[Any, dict[Any, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for quad in dict.fromkeys(quads):
        if isinstance(quad.graph_name, ox.DefaultGraph):
            about[quad.subject][quad.predicate].append(quad.object)
        else:
            graphs[quad.graph_name].append(quad.triple)

    def one(node: Any, predicate: ox.NamedNode) -> Any:
        (term,) = about[node][predicate]
        return term

    def record(node: ox.NamedNode) -> Record:
        said = about[node]
        triples = graphs[node] + [ox.Triple(s, p, o) for s in said[_DESCRIBES] for p in about[s] for o in about[s][p]]
        triples += (ox.Triple(*(one(statement, part) for part in _PARTS)) for statement in said[_HOLDS])
        if len(triples) != int(one(node, _SIZE).value):
            raise ValueError
        cites = frozenset(key.value for key in said[_CITES])
        id = node.value.removeprefix(_RECORD)
        return Record(Entry(one(node, _KIND).value, one(node, _NAME).value, id, cites=cites), triples)

    try:
        if (format := one(_EXPORT, _FORMAT).value) != str(FORMAT_VERSION):
            raise BadInput(f"the export has format {format[:20]}, and this Roomwise reads {FORMAT_VERSION}; upgrade it")
        nodes = [node for node in about if isinstance(node, ox.NamedNode) and node.value.startswith(_RECORD)]
        if len(nodes) != int(one(_EXPORT, _RECORDS).value):
            raise ValueError
        return [record(node) for node in sorted(nodes, key=lambda node: int(one(node, _ORDER).value))]
    except (TypeError, ValueError):
        raise BadInput("the export is cut short, or statements were added or taken out by hand") from None


def _snapshot(store: Store) -> list[Record]:
    """Oldest first. What others write meanwhile is read again, so that records which belong together agree."""
    read: dict[Entry, Record | None] = {}
    for _ in range(_PASSES):
        entries = sorted(store.entries(None), key=lambda entry: entry.version or "")
        if not (unread := [entry for entry in entries if entry not in read]):
            break
        read |= {entry: store.read(entry.kind, entry.id) for entry in progress.track(unread, "Exporting")}
    return [record for entry in entries if (record := read[entry])]


def _quads(record: Record, order: int, sharing: Counter[Any] | None) -> Iterator[ox.Quad]:
    entry, node = record.entry, ox.NamedNode(_RECORD + record.entry.id)
    triples: Sequence[Any] = sorted(record.triples, key=str)
    header: list[tuple[ox.NamedNode, Any]] = [(_KIND, entry.kind), (_NAME, entry.name), (_ORDER, order)]
    header += [(_SIZE, len(triples)), *((_CITES, key) for key in sorted(entry.cites))]
    yield from (ox.Quad(node, predicate, ox.Literal(value)) for predicate, value in header)
    if sharing is None:
        yield from (ox.Quad(t.subject, t.predicate, t.object, node) for t in triples)
        return
    yield from (ox.Quad(node, _DESCRIBES, s) for s in dict.fromkeys(t.subject for t in triples) if sharing[s] == 1)
    for triple in triples:
        if sharing[triple.subject] > 1:
            yield ox.Quad(node, _HOLDS, statement := ox.BlankNode())
            yield from (ox.Quad(statement, part, term) for part, term in zip(_PARTS, triple, strict=True))
    yield from (ox.Quad(t.subject, t.predicate, t.object) for t in triples)
