from contextlib import closing

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from roomwise import kg
from roomwise.kg import rooms
from roomwise.rooms import model
from roomwise.rooms.model import Room
from tests import strategies
from tests.strategies import colours, texts

shares = st.floats(0, 1)
regions = st.fixed_dictionaries(
    {"label": texts, "box": st.tuples(*[shares] * 4), "confidence": shares},
    optional={"color": colours, "shows": st.sampled_from(["bed-1", "door-1"]) | texts, "attention": shares},
)
spots = st.fixed_dictionaries(
    {"x": shares, "y": shares, "attention": shares}, optional={"region": st.integers(0, 3), "label": texts}
)
photos = st.fixed_dictionaries(
    {
        "id": st.binary(min_size=8, max_size=8).map(bytes.hex),
        "name": texts,
        "width": st.integers(1, 9_000),
        "height": st.integers(1, 9_000),
        "regions": st.lists(regions, max_size=3),
        "spots": st.lists(spots, max_size=3),
        "ratings": st.lists(st.fixed_dictionaries({"dimension": texts, "score": shares}), max_size=3),
    }
)
guesses = st.fixed_dictionaries({"about": texts, "text": texts}, optional={"assumes": texts})
more = st.fixed_dictionaries(
    {"photos": st.lists(photos, max_size=2), "guesses": st.lists(guesses, max_size=3)},
    optional=dict.fromkeys(["wanted", "banned", "remarks"], st.lists(texts, max_size=3))
    | dict.fromkeys(["type", "style", "source", "floor_material"], texts),
)

_PART = {"basis": {"height": "assumed"}, "sources": {"height": "edit", "color": "a.jpg"}}
_ITEM = {"label": "lamp", "kind": "floor-lamp", "center": [1, 0, 1], "size": [1, 0, 2], "yaw": 0, "color": "red"}
_ITEM |= {"material": "oak", "pinned": True, "lumens": 0, "kelvin": 2700, "placed": [{"relation": "on", "to": "x"}]}
_DOOR = {"kind": "door", "start": [0, 0], "end": [1, 0], "width": 1, "sill": 0, "height": 2, "hinge": "end"}
_DOOR |= {"swing": "out", "glazed": True, "faces": "north"}
_REGION = {"label": "a", "box": [0, 0, 1, 1], "confidence": 0, "color": "red", "shows": "lamp-1", "attention": 0}
_PHOTO = {"id": "0" * 16, "name": "a.jpg", "width": 4, "height": 3, "regions": [_REGION]}
_PHOTO |= {
    "spots": [{"x": 0, "y": 1, "attention": 0, "region": 0, "label": "a"}],
    "ratings": [{"dimension": "a", "score": 0}],
}
EVERYTHING = Room.of(
    dict.fromkeys(["name", "type", "project", "source", "style", "wall_material", "floor_material"], "oak")
    | dict.fromkeys(["wall_color", "floor_color", "ceiling_color"], "#102030")
    | dict.fromkeys(["surveyed", "absent", "wanted", "banned", "remarks"], ("b", "a"))
    | {"id": "old", "units": "imperial", "outline": [[0, 0], [3, 0], [0, 3]], "area": 9, "height": 2.5, **_PART}
    | {"objects": [_ITEM | _PART], "openings": [_DOOR | _PART], "photos": [_PHOTO]}
    | {"guesses": [{"about": "up", "text": "z", "assumes": "y"}]}
)


def test_the_full_example_leaves_no_field_out():
    def unset(part):
        if isinstance(part, tuple):
            return [field for one in part for field in unset(one)]
        if not isinstance(part, model.Model):
            return []
        return [*type(part).model_fields.keys() - part.model_fields_set, *unset(tuple(dict(part).values()))]

    assert unset(EVERYTHING) == []


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(room=st.builds(lambda room, more: Room.of(room.to_file() | more), strategies.rooms, more))
@example(room=EVERYTHING)
def test_a_room_comes_back_from_the_graph_exactly(address, ontology, room):
    with closing(kg.connect(address)) as store:
        (entry,) = store.write([rooms.to_record(room, ontology)])
        back = rooms.from_record(store.read("room", entry.id))
        store.write(remove=[entry])
    assert back == room.model_copy(update={"id": entry.id})


def test_objects_are_typed_with_the_ontologys_classes(ontology, bedroom):
    said = {(t.predicate.value, t.object.value) for t in rooms.to_record(bedroom, ontology).triples}
    assert ("http://www.w3.org/1999/02/22-rdf-syntax-ns#type", "urn:roomwise:kind:wardrobe") in said
