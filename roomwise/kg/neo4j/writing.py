"""One write, inside one transaction. Labels and names are parameters, like values: no query's text is ever built."""

from collections.abc import Sequence
from typing import Any

from neo4j import ManagedTransaction

from roomwise import progress
from roomwise.kg.neo4j import projection
from roomwise.kg.store import FORMAT_VERSION, Entry, Record, check, name_key

_BATCH = 2_000

# Writers queue for this node, so what one has checked stays true until it commits.
_LOCK = "MERGE (s:RoomwiseStore {id: 'store'}) ON CREATE SET s.format = $format SET s.id = 'store'"
_HEADERS = """
UNWIND $ids AS id MATCH (r:RoomwiseRecord {id: id}) RETURN r.id AS id, r.version AS version, r.key AS key
UNION UNWIND $keys AS key MATCH (r:RoomwiseRecord {key: key}) RETURN r.id AS id, r.version AS version, r.key AS key
"""
_RETRACT = """
UNWIND $ids AS id MATCH (r:RoomwiseRecord {id: id})
CALL (r) { MATCH (r)-[:CITES]->(c:RoomwiseCitation) DETACH DELETE c }
MATCH (r)-[d:DESCRIBES]->(n:Roomwise) DELETE d RETURN n.iri
"""
_REMOVE = "UNWIND $rows AS id MATCH (r:RoomwiseRecord {id: id}) DETACH DELETE r"
_PUT = """
UNWIND $rows AS row MERGE (r:RoomwiseRecord {id: row.id}) SET r = row
FOREACH (key IN row.cites | CREATE (r)-[:CITES]->(:RoomwiseCitation {key: key}))
"""
_SAID = """
UNWIND $rows AS iri MATCH (n:Roomwise {iri: iri})
RETURN iri, [(:RoomwiseRecord)-[d:DESCRIBES]->(n) | d.triples]
"""
_STRIP = """
UNWIND $rows AS iri MATCH (n:Roomwise {iri: iri})
REMOVE n:$([label IN labels(n) WHERE label <> 'Roomwise'])
WITH n MATCH (n)-[link]->(end:Roomwise) DELETE link RETURN DISTINCT end.iri
"""
_CREATE = "UNWIND $rows AS row CREATE (n:Roomwise) SET n = row[1], n:$(row[0])"
_UPDATE = "UNWIND $rows AS row MATCH (n:Roomwise {iri: row[1].iri}) SET n = row[1], n:$(row[0])"
_ENDS = "UNWIND $rows AS iri MERGE (:Roomwise {iri: iri})"
_LINK = """
UNWIND $rows AS row MATCH (start:Roomwise {iri: row[0]})
UNWIND row[1] AS link MATCH (end:Roomwise {iri: link[1]}) CREATE (start)-[:$(link[0])]->(end)
"""
_DESCRIBE = """
UNWIND $rows AS row MATCH (r:RoomwiseRecord {id: row[0]}) WITH r, row MATCH (n:Roomwise {iri: row[1]})
CREATE (r)-[:DESCRIBES {version: r.version, triples: row[2]}]->(n)
"""
# A node that someone else has linked to stays, bare, so that their relationship does.
_SWEEP = "UNWIND $rows AS iri MATCH (n:Roomwise {iri: iri}) WHERE NOT EXISTS { (n)--() } DELETE n"


def write(tx: ManagedTransaction, put: Sequence[Record], written: Sequence[Entry], remove: Sequence[Entry]) -> None:
    entries = [record.entry for record in put]
    ids = [entry.id for entry in (*entries, *remove)]
    tx.run(_LOCK, format=FORMAT_VERSION).consume()
    stored = tx.run(_HEADERS, ids=ids, keys=[name_key(entry.kind, entry.name) for entry in entries]).values()
    versions = {id: version for id, version, _ in stored}
    if any(versions.get(entry.id) == entry.version for entry in written):
        return  # the driver is retrying a commit that took effect after all
    check(entries, remove, versions, {key: id for id, _, key in stored})

    replaced = [entry.id for entry in (*entries, *remove) if entry.version]
    retracted = tx.run(_RETRACT, ids=replaced).value() if replaced else []
    _each(tx, _REMOVE, [entry.id for entry in remove])
    subjects = [projection.by_subject(record.triples) for record in put]
    _each(tx, _PUT, [_header(entry, len(about)) for entry, about in zip(written, subjects, strict=True)])

    # A node is drawn afresh from all that is now said of it, by these records and by any others.
    said: dict[str, list[Any]] = {iri: [] for iri in retracted}
    for about in subjects:
        for iri, triples in about.items():
            said.setdefault(iri, []).extend(triples)
    existing = dict(_each(tx, _SAID, [*said]))
    nodes = {iri: projection.node(iri, said[iri] + projection.parsed(existing.get(iri, ()))) for iri in said}
    loose = {iri for (iri,) in _each(tx, _STRIP, [*existing])} | {iri for iri in retracted if not said[iri]}
    _each(tx, _UPDATE, [[node.labels, node.properties] for iri, node in nodes.items() if iri in existing])
    _each(tx, _CREATE, [[node.labels, node.properties] for iri, node in nodes.items() if iri not in existing])
    ends = {end for node in nodes.values() for _, end in node.links}
    _each(tx, _ENDS, [*ends - nodes.keys()])
    _each(tx, _LINK, [[iri, [*node.links]] for iri, node in nodes.items() if node.links])
    described = zip(written, subjects, strict=True)
    _each(tx, _DESCRIBE, [[e.id, iri, projection.written(t)] for e, about in described for iri, t in about.items()])
    _each(tx, _SWEEP, [*loose - ends])


def _header(entry: Entry, nodes: int) -> dict[str, Any]:
    return vars(entry) | {"cites": sorted(entry.cites), "key": name_key(entry.kind, entry.name), "nodes": nodes}


def _each(tx: ManagedTransaction, query: str, rows: Sequence[Any]) -> list[Any]:
    starts = progress.track(range(0, len(rows), _BATCH), "Writing to Neo4j")
    return [found for start in starts for found in tx.run(query, rows=rows[start : start + _BATCH]).values()]
