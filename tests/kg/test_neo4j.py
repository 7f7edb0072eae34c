"""What only Neo4j has: its property graph, its login, its outages, and several servers on one store."""

from contextlib import closing
from pathlib import Path

import pyoxigraph as ox
import pytest

from benchmarks.serving import Client, served
from roomwise import Roomwise, kg
from roomwise.errors import Unavailable
from roomwise.kg import names
from roomwise.kg.store import Entry, Record

BEDROOM = Path(__file__).parents[2] / "examples" / "bedroom.json"


def graph(name, turtle):
    return Record(
        Entry("graph", name), [q.triple for q in ox.parse(f"@prefix : <urn:x:> . {turtle}", ox.RdfFormat.TURTLE)]
    )


@pytest.fixture
def store(neo4j):
    with closing(kg.connect(neo4j.address)) as store:
        yield store


def test_no_kind_or_outside_class_takes_one_of_our_labels(ontology):
    assert names.label("urn:roomwise:kind:coffee-table") == "CoffeeTable"
    assert names.label("urn:roomwise:schema:Product") == "Product"
    assert names.label("https://schema.org/Product") == names.label("urn:roomwise:kind:product") == "OtherProduct"
    assert len({names.label(f"urn:roomwise:kind:{id}") for id in ontology.kinds}) == len(ontology.kinds)
    assert names.relationship("urn:x:madeOf") == "MADE_OF"


def test_a_node_shows_what_all_the_records_now_say_of_it(store, neo4j):
    a, b = store.write(
        [graph("a", ":oak a :Wood ; :n 1 ; :suits :brass ."), graph("b", ":oak :n 2.5 ; :suits :wool .")]
    )
    oak = "MATCH (n {iri: 'urn:x:oak'}) RETURN n:Wood AS wood, n.n AS n, [(n)-[:SUITS]->(m) | m.iri] AS suits"
    assert neo4j.run(oak)[0] | {"suits": None} == {"wood": True, "n": [1, 2.5], "suits": None}
    store.write(remove=[a])
    assert neo4j.run(oak) == [{"wood": False, "n": 2.5, "suits": ["urn:x:wool"]}]
    store.write(remove=[b])
    assert neo4j.run("MATCH (n) RETURN labels(n) AS labels") == [{"labels": ["RoomwiseStore"]}]


def test_other_peoples_data_is_left_alone(store, neo4j):
    neo4j.run("CREATE (:Room {iri: 'urn:x:oak', name: 'theirs'})")
    written = store.write([graph("a", ":oak :n 1 .")])
    neo4j.run("MATCH (theirs:Room), (ours:Roomwise) CREATE (ours)-[:NOTED]->(theirs)")
    store.write(remove=written)
    assert neo4j.run("MATCH (ours)-[:NOTED]->(theirs) RETURN ours, theirs") == [
        {"ours": {"iri": "urn:x:oak"}, "theirs": {"iri": "urn:x:oak", "name": "theirs"}}
    ]


def test_a_newer_format_is_refused(store, neo4j):
    neo4j.run("CREATE (:RoomwiseStore {id: 'store', format: 99})")
    with pytest.raises(Unavailable, match="format 99"):
        store.write([graph("a", "")])


def test_the_login_may_come_from_settings_and_is_never_shown(neo4j, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", neo4j.password)
    with closing(kg.connect(f"neo4j://127.0.0.1:{neo4j.port}/neo4j")) as store:
        assert store.entries(None) == []
    for wrong, cause in ((f"me:secret@127.0.0.1:{neo4j.port}", "login"), (f"127.0.0.1:{neo4j.port}/lost", "lost")):
        with closing(kg.connect(f"bolt://{wrong}")) as store, pytest.raises(Unavailable, match=cause) as refusal:
            store.entries(None)
        assert "secret" not in str(refusal.value)


def test_an_outage_is_reported_and_outlived(neo4j):
    with Roomwise(neo4j.address) as roomwise:
        added = roomwise.add(BEDROOM)
        neo4j.stop()
        try:
            with pytest.raises(Unavailable, match="can't be reached") as refusal:
                roomwise.rooms()
        finally:
            neo4j.start()
        assert neo4j.password not in str(refusal.value)
        assert roomwise.rooms() == added
        assert roomwise.remove("bedroom") == ["bedroom"]


def test_a_write_that_the_driver_repeats_is_made_once(store, monkeypatch):
    write = store.connection.write
    monkeypatch.setattr(store.connection, "write", lambda work: (write(work), write(work)))
    assert store.write([graph("a", ":oak :n 1 .")]) == store.entries(None)


def test_two_servers_share_rooms_and_chats(neo4j, bedroom):
    with served(neo4j.address) as first, served(neo4j.address) as second:
        one, other = Client(first.port), Client(second.port)
        with closing(one.connection), closing(other.connection):
            id = one.call("POST", "/rooms", bedroom.to_file())["rooms"][0]["id"]
            chat = other.ask("How wide is the bed?", id)["chat"]
            assert one.call("POST", "/ask", {"question": "How long is it?", "chat": chat})["value"] == 2
            one.call("PATCH", f"/rooms/{id}", {"changes": [{"op": "set", "target": "room", "fields": {"height": 3}}]})
            assert other.ask("How high is the ceiling?", id)["value"] == 3
