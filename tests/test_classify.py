import json
import subprocess
import sys
from random import Random

import pytest

from roomwise import Roomwise
from roomwise.errors import BadInput, NotFound
from roomwise.workspace import Upload

WORDS = {"Sleep": ("bed", "mattress", "pillow"), "Work": ("desk", "office chair", "filing cabinet")}
UNLABELLED = ("Zed oak bed", "Yan steel desk")
UNNAMED = {
    "name": "r1",
    "area": 12,
    "objects": [{"label": name, "color": "white"} for name in ("bed", "wardrobe", "nightstand", "dresser")],
}
EX = "http://example.org/"


def shop(*more, each=15):
    """`Aisle` is filled in along with the label, and would give it away."""
    random = Random(0)
    rows = [
        f"{label[0]}{n},Model {n} {random.choice(['oak', 'steel'])} {random.choice(words)},{label},{label} aisle"
        for label, words in WORDS.items()
        for n in range(each)
    ]
    rows += [f"{name[0]},{name},," for name in (more or UNLABELLED)]
    return Upload("shop.csv", "\n".join(["sku,name,Sales dept.,Aisle", *rows]).encode())


def staff():
    """Only a person's papers tell of their group. `employs` is the label's inverse."""
    lines = [f"@prefix : <{EX}> ."]
    for n in range(28):
        group, topic = (("db", "databases"), ("ml", "learning"))[n % 2]
        lines.append(f":p{n} a :Person . :paper{n} a :Paper ; :author :p{n} ; :about :{topic} .")
        lines += [f":p{n} :worksIn :{group} . :{group} :employs :p{n} ."] * (n < 26)
    return Upload("staff.ttl", "\n".join(lines).encode())


def values(labels):
    return {label.name: label.value for label in labels}


@pytest.fixture
def roomwise():
    with Roomwise() as opened:
        yield opened


def test_a_column_is_learnt_written_back_corrected_and_taken_back(address):
    with Roomwise(address) as roomwise:
        roomwise.add(shop())
        done = roomwise.classify("sales dept.")
        assert values(done.labels) == {"Zed oak bed": "Sleep", "Yan steel desk": "Work"}
        assert done.report.examples == 30
        store = roomwise._library.store
        query = {
            "sparql": "SELECT ?basis ?value { ?label ?p ?basis ; ?about ?product . "
            "?product <urn:roomwise:column:salesDept> ?value FILTER(?basis = 'predicted') } ORDER BY ?value",
            "cypher": "MATCH (l:Label)-[:ABOUT]->(p:Product) RETURN l.basis AS basis, p.salesDept AS value "
            "ORDER BY value",
        }
        assert store.select(query[store.language]) == [{"basis": "predicted", "value": value} for value in WORDS]
        asked = {"subject": "products", "where": [{"field": "sales_dept", "value": "Sleep"}], "aggregate": "count"}
        (count,) = roomwise.run("query_graph", {"query": asked})
        assert count.value == 16
        assert "Predicted labels among these: 1" in count.text

        before = store.entries(None)
        assert roomwise.classify("Sales dept.").labels == []
        assert store.entries(None) == before

        assert roomwise.correct("Zed oak bed", "sales dept", "work").value == "Work"
        again = roomwise.classify("Sales dept.")
        assert (again.report.examples, [*values(again.labels)]) == (31, ["Yan steel desk"])
        roomwise.undo_run()
        assert [label.run for label in roomwise.labels() if label.run] == [done.run]
        roomwise.undo_run()
        assert [(label.value, label.basis) for label in roomwise.labels()] == [("Work", "stated")]
        with pytest.raises(NotFound):
            roomwise.undo_run()
        roomwise.remove("shop.csv")
        assert store.entries(None) == []


def test_replacing_a_file_drops_only_the_stale_labels(roomwise):
    roomwise.add(shop())
    roomwise.classify("Sales dept.")
    roomwise.add(shop("Zed oak bed", "Yan pine pillow"))
    assert values(roomwise.labels()) == {"Zed oak bed": "Sleep"}
    assert values(roomwise.classify("Sales dept.").labels) == {"Yan pine pillow": "Sleep"}


def test_labels_survive_an_export(roomwise, tmp_path):
    roomwise.add(shop())
    roomwise.classify("Sales dept.")
    with Roomwise(tmp_path / "other") as other:
        other.add(Upload("all.ttl", roomwise.export("turtle")))
        assert other.labels() == roomwise.labels() != []
        other.undo_run()
        assert other.labels() == []


@pytest.mark.parametrize("name", [EX + "worksIn", "ex:worksIn", "works in"])
def test_a_link_is_learnt_from_neighbours_and_not_from_its_inverse(roomwise, name):
    roomwise.add(staff())
    assert values(roomwise.classify(name).labels) == {EX + "p26": EX + "db", EX + "p27": EX + "ml"}
    assert roomwise.correct("p26", name, "ml").value == EX + "ml"
    roomwise.add(Upload("more.ttl", f"<{EX}p27> <{EX}worksIn> <{EX}db> .".encode()))
    assert values(roomwise.labels()) == {EX + "p26": EX + "ml"}


def test_refusals_name_the_cause_and_write_nothing(roomwise):
    roomwise.add(shop(each=4))
    with pytest.raises(BadInput, match="Too few examples"):
        roomwise.classify("Sales dept.")
    with pytest.raises(BadInput, match=r"Choose from: .*salesDept"):
        roomwise.classify("flavour")
    assert roomwise.labels() == roomwise.runs() == []


def test_a_stated_category_is_never_replaced(roomwise):
    roomwise.add(Upload("shop.csv", b"name,type\nOak bookcase,Misc\nVelvet three-seat sofa,\n"))
    roomwise.classify()
    assert values(roomwise.labels("category")) == {"Velvet three-seat sofa": "sofa"}


def test_a_part_is_not_counted_as_the_thing_it_belongs_to(roomwise):
    roomwise.add(Upload("shop.csv", b"name,price\nThree-seat sofa cover,20\n"))
    roomwise.classify()
    assert roomwise.labels("category")[0].review
    (found,) = roomwise.run(
        "query_graph", {"query": {"subject": "products", "where": [{"field": "kind", "value": "sofa"}]}}
    )
    assert found.value == []


def test_an_unknown_object_is_taken_for_its_predicted_kind_and_the_answer_says_so(roomwise):
    answer = roomwise.ask("How many seats are there?", {"objects": [{"label": "Windsor bergère"}]})
    assert answer.value == 1
    assert "I guessed" in answer.text


def test_a_rooms_label_is_shown_as_predicted_and_goes_when_stale(roomwise):
    roomwise.add(UNNAMED)
    assert {label.property for label in roomwise.classify().labels} == {"type", "style"}
    room = roomwise.room("r1")
    assert (room.type, room.basis_of("type")) == ("bedroom", "predicted")
    assert roomwise.save("r1", room.to_file(), if_digest=room.digest) == room == roomwise.room("r1")
    roomwise.change("r1", [{"op": "set", "target": "bed-1", "fields": {"color": "red"}}])
    assert [label.property for label in roomwise.labels()] == ["type"]
    roomwise.correct("r1", "room type", "study")
    assert (roomwise.room("r1").type, roomwise.room("r1").basis_of("type")) == ("study", "stated")
    assert roomwise.labels() == []


@pytest.mark.parametrize("question", ["What kind of room is this?", "What style is my room?"])
def test_a_room_that_is_not_stored_gets_a_guess_with_its_confidence(roomwise, question):
    answer = roomwise.ask(question, UNNAMED)
    assert answer.status == "answered"
    assert 0 < answer.findings[0].confidence <= 1
    assert "guess" in answer.text


def test_json_alone_is_on_standard_output(roomwise):
    roomwise.add(shop())
    roomwise.close()
    command = [sys.executable, "-c", "from roomwise.cli import main; main()", "classify", "--json", "--learn", "Aisle"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert {"name", "property", "value", "confidence"} <= json.loads(done.stdout)[0].keys()
    assert "held out" in done.stderr
