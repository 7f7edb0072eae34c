from hypothesis import HealthCheck, given, settings

from roomwise import kg
from roomwise.kg import rooms
from tests import strategies


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(strategies.rooms)
def test_a_room_comes_back_from_the_graph_exactly(tmp_path, ontology, room):
    store = kg.connect(str(tmp_path))
    (entry,) = store.write([rooms.to_record(room, ontology)])
    back = rooms.from_record(store.read("room", entry.id))
    store.write(remove=[entry])
    store.close()
    assert back == room.model_copy(update={"id": entry.id})


def test_objects_are_typed_with_the_ontologys_classes(ontology, bedroom):
    said = {(t.predicate.value, t.object.value) for t in rooms.to_record(bedroom, ontology).triples}
    assert ("http://www.w3.org/1999/02/22-rdf-syntax-ns#type", "urn:roomwise:kind:wardrobe") in said
