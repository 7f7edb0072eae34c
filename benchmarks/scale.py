"""Does a big store slow things down? One room's questions among 10 and 10,000 rooms, and joins beside rdflib."""

import argparse
import json
import random
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pyoxigraph as ox
import rdflib

from benchmarks import neo4j
from roomwise import Roomwise, kg
from roomwise.kg import rooms
from roomwise.kg.store import Record
from roomwise.ontology import shipped
from roomwise.rooms.model import Room

HERE = Path(__file__).parent
QUESTIONS = ("How wide is the bed?", "How far is the bed from the door?", "Is it cosy?", "How big is the room?")
PREFIXES = "PREFIX rw: <urn:roomwise:schema:> PREFIX k: <urn:roomwise:kind:> PREFIX bot: <https://w3id.org/bot#> "
JOINS = {
    "rooms with a wide sofa": (
        "SELECT (COUNT(DISTINCT ?r) AS ?n) { ?s a k:sofa ; rw:width ?w . ?r bot:containsElement ?s FILTER (?w > 2) }",
        "MATCH (r:Room)-[:CONTAINS]->(s:Sofa) WHERE s.width > 2 RETURN count(DISTINCT r) AS n",
    ),
    "rooms with a bed and a desk": (
        "SELECT (COUNT(DISTINCT ?r) AS ?n) { ?b a k:bed . ?r bot:containsElement ?b, ?d . ?d a k:desk }",
        "MATCH (:Bed)<-[:CONTAINS]-(r:Room)-[:CONTAINS]->(:Desk) RETURN count(DISTINCT r) AS n",
    ),
    "tall things in big rooms": (
        "SELECT (COUNT(*) AS ?n) { ?r rw:floorArea ?a ; bot:containsElement/rw:height ?h FILTER (?a > 12 && ?h > 1) }",
        "MATCH (r:Room)-[:CONTAINS]->(e) WHERE r.floorArea > 12 AND e.height > 1 RETURN count(*) AS n",
    ),
}


def records():
    """Copies of five rooms, without end, in a seeded order. The first is the bedroom."""
    paths = [HERE.parent / "examples" / "bedroom.json", *sorted((HERE / "data" / "rooms").glob("*.json"))]
    models, choose = [Room.of(json.loads(path.read_text())) for path in paths], random.Random(0).choice
    yield rooms.to_record(models[0], shipped())
    for n in range(10**9):
        yield rooms.to_record(choose(models).model_copy(update={"name": f"room {n}"}), shipped())


def fill(address, new: list[Record]):
    with closing(kg.connect(address)) as store:
        for start in range(0, len(new), 100):
            store.write(new[start : start + 100])


def timed(work, repeats):
    """The median seconds, and the result. A first call warms up."""
    result, times = work(), []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times), result


def question_ms(address, repeats):
    with Roomwise(address) as roomwise:

        def ask():
            for question in QUESTIONS:
                roomwise._library._scene.cache_clear()  # so that the room is read from the store each time
                assert roomwise.ask(question, "bedroom").status == "answered"

        timed(ask, repeats)  # the JVM compiles as it goes, which would flatter the later figure
        return 1000 * timed(ask, repeats)[0] / len(QUESTIONS)


def one_room(name, address, count, repeats):
    source = records()
    fill(address, [next(source) for _ in range(10)])
    few = question_ms(address, repeats)
    for start in range(10, count, 500):
        fill(address, [next(source) for _ in range(min(500, count - start))])
    many = question_ms(address, repeats)
    print(
        f"{name}: {few:.1f} ms a question among 10 rooms, {many:.1f} ms among {count:,}: {many / few:.2f}×", flush=True
    )


def joins(addresses, size):
    source, new, memory, total = records(), [], rdflib.Graph(), 0
    while total < size:
        new.append(record := next(source))
        total += len(record.triples)
        memory.parse(data=ox.serialize(record.triples, format=ox.RdfFormat.N_TRIPLES), format="nt")
    baseline = {
        join: timed(lambda text=sparql: int(next(iter(memory.query(PREFIXES + text)))[0]), 1)
        for join, (sparql, _) in JOINS.items()
    }
    for name, address in addresses.items():
        fill(address, new)
        with closing(kg.connect(address)) as store:
            for join, (sparql, cypher) in JOINS.items():
                text = PREFIXES + sparql if store.language == "sparql" else cypher
                (seconds, rows), (slow, count) = timed(lambda text=text: store.select(text), 5), baseline[join]
                assert rows == [{"n": count}]
                print(f"{name}, {total:,} triples, {join}: {seconds:.3f} s; rdflib {slow:.2f} s: {slow / seconds:.0f}×")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=10_000, help="0 leaves that part out")
    parser.add_argument("--triples", type=int, default=1_000_000, help="0 leaves that part out")
    parser.add_argument("--repeats", type=int, default=25)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, neo4j.running(heap_mb=2048) as server:
        if given.triples:
            joins({"embedded": f"{folder}/joins", "Neo4j": server.address}, given.triples)
            server.clear()
        if given.rooms:
            one_room("embedded", f"{folder}/rooms", given.rooms, given.repeats)
            one_room("Neo4j", server.address, given.rooms, given.repeats)


if __name__ == "__main__":
    main()
