"""The contract that both stores keep."""

import subprocess
import sys
import threading
from dataclasses import replace

import pyoxigraph as ox
import pytest

from roomwise import kg
from roomwise.errors import BadInput, Conflict
from roomwise.kg import rooms
from roomwise.kg.store import Entry, NameTaken, Record

AWKWARD = r"""
@prefix a: <http://a.example/> . @prefix b: <http://b.example/ns#> .
a:x a a:RoomwiseRecord, b:Room, [], "text", <http://a.example/%60)%20DELETE%20(n>, <http://a.example/> ;
    a:name "Stuhl"@de, "chair"@en-gb, "chair", "", 3, 2.5, true ; b:name "nul\u0000 \u2028 😀 \\u0060" ;
    a:iri "mine" ; a:big 123456789012345678901234567890 ;
    a:odd "x"^^a:type, "x"^^<http://www.w3.org/2001/XMLSchema#integer> ;
    a:nan "NaN"^^<http://www.w3.org/2001/XMLSchema#double> ; <http://a.example/$p'(> 1 ;
    a:list (1 a:y [ a:z a:x ]) ; a:knows a:x, a:y ; b:knows a:y ; a:describes a:y ; a:long <http://a.example/LONG> .
""".replace("LONG", "é" * 9000)


def triples(turtle):
    return [quad.triple for quad in ox.parse(turtle, ox.RdfFormat.TURTLE)]


def record(name, text="x", **entry):
    return Record(
        Entry("room", name, **entry), [ox.Triple(ox.NamedNode("urn:s"), ox.NamedNode("urn:p"), ox.Literal(text))]
    )


@pytest.fixture
def store(address):
    store = kg.connect(address)
    yield store
    store.close()


def test_a_record_is_found_by_id_or_by_name_in_any_case(store):
    (entry,) = store.write([record("Küche", cites=frozenset({"a"}))])
    assert store.find("room", entry.id) == store.find("room", "KÜCHE") == entry
    assert store.entries("room") == store.entries("room", citing="a") == [entry]
    assert store.find("chat", entry.id) is None


def test_writing_again_replaces_everything_and_text_stays_text(store):
    (entry,) = store.write([record("a", "old")])
    hostile = '" } ; DROP ALL ; \\u0022 #\n'
    store.write([replace(record("a", hostile), entry=entry)])
    assert [t.object.value for t in store.read("room", "a").triples] == [hostile]


def test_a_failed_write_changes_nothing(store):
    (first,) = store.write([record("a")])
    with pytest.raises(NameTaken):
        store.write([record("b"), record("A")])
    with pytest.raises(Conflict):
        store.write([record("c")], remove=[replace(first, version="stale")])
    assert store.entries("room") == [first]


def test_an_id_comes_before_a_name_and_names_can_be_swapped(store):
    a, b = store.write([record("a", id="one"), record("one", id="two")])
    assert store.find("room", "one") == a
    a, b = store.write([Record(replace(a, name="one"), []), Record(replace(b, name="a", cites=frozenset("k")), [])])
    assert store.entries(None) == [b, a]
    assert store.entries(None, citing="k") == [b]
    assert store.read("room", "a") == Record(b, [])


def test_any_rdf_reads_back_exactly_even_where_records_overlap(store):
    first, second = triples(AWKWARD), triples(AWKWARD)[::2]
    entries = store.write([Record(Entry("graph", "a"), first), Record(Entry("graph", "b"), second * 2)])
    assert set(store.read("graph", "a").triples) == set(first)
    store.write(remove=entries[:1])
    assert sorted(store.read("graph", "b").triples, key=str) == sorted(second, key=str)
    assert store.read("graph", "a") is None


def test_a_room_comes_back_and_can_be_queried(store, bedroom, ontology):
    (entry,) = store.write([rooms.to_record(bedroom, ontology)])
    assert rooms.from_record(store.read("room", entry.id)) == bedroom.model_copy(update={"id": entry.id})
    query = {
        "sparql": """PREFIX rw: <urn:roomwise:schema:> SELECT ?room ?width ?none {
            ?room <https://w3id.org/bot#containsElement> [ a <urn:roomwise:kind:bed> ; rw:width ?width ] }""",
        "cypher": "MATCH (r:Room)-[:CONTAINS]->(b:Bed) RETURN r.iri AS room, b.width AS width, b.none AS none",
    }
    assert store.select(query[store.language]) == [
        {"room": f"urn:roomwise:room:{entry.id}", "width": 1.6, "none": None}
    ]


def test_a_reader_never_sees_half_a_write(store):
    def version(n):
        return triples("".join(f"<urn:s:{i}> <urn:p> {n} ." for i in range(40)))

    def rewrite(entry):
        for n in range(1, 20):
            (entry,) = store.write([Record(entry, version(n))])

    writer = threading.Thread(target=rewrite, args=store.write([Record(Entry("graph", "a"), version(0))]))
    writer.start()
    while writer.is_alive():
        read = store.read("graph", "a").triples
        assert (len(read), len({triple.object for triple in read})) == (40, 1)


COUNT = """
import sys
from dataclasses import replace
from roomwise import kg
from roomwise.errors import Conflict
from roomwise.kg.store import Record

store, done = kg.connect(sys.argv[1]), 0
while done < 15:
    (entry,) = store.entries("room")
    try:
        done += len(store.write([Record(replace(entry, name=str(int(entry.name) + 1)), [])]))
    except Conflict:
        pass
store.close()
"""


def test_two_processes_lose_no_write(store, address):
    store.write([record("0")])
    store.close()
    processes = [subprocess.Popen([sys.executable, "-c", COUNT, address]) for _ in range(2)]
    assert [process.wait() for process in processes] == [0, 0]
    assert [entry.name for entry in store.entries("room")] == ["30"]


@pytest.mark.parametrize("wrong", ["http://me:secret@127.0.0.1", "bolt://me:secret@", "bolt://me:1/secret@127.0.0.1"])
def test_a_wrong_address_is_refused_without_its_password(wrong):
    with pytest.raises(BadInput) as refusal:
        kg.connect(wrong)
    assert "secret" not in str(refusal.value)
