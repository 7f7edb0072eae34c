"""All the descriptions here are model-written."""

from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.readers.description import Ambiguous, describe, read_description
from roomwise.readers.description.words import WORDS
from roomwise.rooms.model import Room

FT = 0.3048


@pytest.fixture
def read(ontology):
    def read(first, *later):
        room = read_description(first, ontology) if isinstance(first, str) else first
        for text in later:
            room = describe(text, room, ontology)
        return room

    return read


@pytest.fixture
def plan():
    return Room.of(
        {
            "source": "plan.json",
            "outline": [[0, 0], [4, 0], [4, 3], [0, 3]],
            "openings": [{"kind": "window", "start": [3, 3], "end": [4, 3]}],
            "objects": [
                {"label": "bed", "center": [1, 1, 0.35], "size": [1.6, 2, 0.5], "basis": {"size": "measured"}},
                {"label": "chair", "center": [3.5, 2.6, 0.45], "size": [0.5, 0.5, 0.9], "color": "#1a2a6c"},
                {"label": "chair", "center": [3.5, 0.4, 0.45], "size": [0.5, 0.5, 0.9], "color": "#b22222"},
                {"label": "desk", "kind": "desk", "color": "#ffffff", "basis": {"color": "predicted"}},
            ],
        }
    )


def labels(room):
    return Counter(item.label for item in room.objects)


def one(room, label):
    (item,) = (item for item in room.objects if item.label == label)
    return item


def places(item):
    return [(place.relation, place.to) for place in item.placed]


@pytest.mark.parametrize(
    "text",
    [
        "My bedroom is 4 x 3 m. The walls are white and the floor is oak. There's a grey bed and two chairs.",
        "bedroom 4x3 white walls oak floor grey bed 2 chairs",
        "Room: bedroom\nSize: 400 x 300 cm\nWalls: white\nFloor: oak\nFurniture: grey bed, two chairs",
        "Bedroom, four metres long and three metres wide\n- white walls\n- oak floor\n- bed (grey)\n- chairs x2",
        "a 4m by 3m bedrom with white walls, oak flooring, a couple of chiars and a bed. its grey",
    ],
)
def test_one_room_in_many_styles(read, text):
    room = read(text)
    assert (room.type, room.outline[2], room.wall_color, room.floor_material) == ("bedroom", (4, 3), "white", "oak")
    assert labels(room) == {"bed": 1, "chair": 2}
    assert (one(room, "bed").color, room.units, room.surveyed) == ("grey", "metric", ())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("bed desk wardrobe", {"bed": 1, "desk": 1, "wardrobe": 1}),
        ("Two Couches and a dreser", {"couch": 2, "dresser": 1}),
        ("a 3 seater sofa and a pair of curtains", {"sofa": 1, "curtains": 1}),
        ("two nightstands with a lamp on each", {"nightstand": 2, "lamp": 2}),
        ("a wardrobe with sliding doors and a desk with three drawers", {"wardrobe": 1, "desk": 1}),
        ("a painting of a chair", {"painting": 1}),
        ("This is a picture of a bathroom with a mirror", {"mirror": 1}),
        ("a light blue sofa and lots of natural light", {"sofa": 1}),
        ("My office has a desk. The TV is in the lounge. In the kitchen there's a table.", {"desk": 1}),
        ("a bedroom with an ensuite with a shower, and a bed", {"bed": 1}),
        ("I have a corner sofa. The sofa is grey. I love my sofa.", {"corner sofa": 1}),
        ("a lamp on the desk and a lamp on the table", {"lamp": 2, "desk": 1, "table": 1}),
        ("I don't like my sofa and I want to get rid of the rug. I don't want a TV.", {"sofa": 1, "rug": 1}),
    ],
)
def test_objects(read, text, expected):
    room = read(text)
    assert labels(room) == expected
    assert not room.openings


@pytest.mark.parametrize(
    ("text", "absent", "wanted"),
    [
        ("no tv, rug or curtains, just a bed", {"tv", "rug", "curtains"}, set()),
        ("We don't have a rug or curtains, but there is a bed", {"rug", "curtains"}, set()),
        ("theres no tv i dont have a rug i have a bed", {"tv", "rug"}, set()),
        ("bed no rug thinking of getting a plant", {"rug"}, {"plant"}),
        ("Not much in it: a bed. I don't even have a rug.", {"rug"}, set()),
        ("I don't have much furniture, just a bed", set(), set()),
        ("No rug, a grey bed", {"rug"}, set()),
        ("a room without windows, with a bed", {"window"}, set()),
        ("We got rid of the TV and bought a bed", {"tv"}, set()),
        ("Bed: 1\nDesk: none", {"desk"}, set()),
        ("I'd love a rug under the bed, and I'm thinking of buying a mirror", set(), {"rug", "mirror"}),
        ("A bed. There's no rug yet but we plan to get one.", {"rug"}, {"rug"}),
        ("A bed. A rug would be nice.\n\nWish list:\n- desk\n- mirror", set(), {"rug", "desk", "mirror"}),
    ],
)
def test_denials_and_wishes_are_not_objects(read, text, absent, wanted):
    room = read(text)
    assert (labels(room), set(room.absent), set(room.wanted)) == ({"bed": 1}, absent, wanted)


def test_relations(read):
    room = read(
        "Under the window is a desk with a lamp on it. The bed is against the wall. A plant in the corner. "
        "The stool is between the bed and the desk."
    )
    assert places(one(room, "desk")) == [("under", "window-1")]
    assert places(one(room, "lamp")) == [("on", "desk-1")]
    assert places(one(room, "bed")) == [("against", "wall")]
    assert places(one(room, "plant")) == [("in_corner", "wall")]
    assert places(one(room, "stool")) == [("beside", "bed-1"), ("beside", "desk-1")]


def test_length_follows_the_kind_and_the_rest_is_assumed(read, ontology):
    room = read("A sofa and a bed. The sofa is 2.2 m long. It's dark green. The bed is 1.9 m long.")
    sofa, bed = room.objects
    assert sofa.size == (2.2, ontology.kinds["sofa"].depth, ontology.kinds["sofa"].height)
    assert (sofa.basis, sofa.color) == ({"depth": "assumed", "height": "assumed"}, "dark green")
    assert (bed.size[1], bed.basis_of("depth"), bed.basis_of("width")) == (1.9, "stated", "assumed")


def test_a_screen_is_measured_on_its_diagonal(read):
    room = read("a 55 inch TV")
    assert room.objects[0].size[::2] == pytest.approx((1.218, 0.685), abs=0.001)
    assert room.units == "imperial"


def test_a_distance_or_a_year_is_not_a_size(read):
    assert read("a sink dated 2007").objects[0].size is None
    assert [item.size for item in read("The sofa is 2 m from the TV").objects] == [None, None]


def test_a_size_too_large_for_the_last_object_is_the_rooms(read):
    room = read("A bedroom with a bed. It's 4 x 3 m.")
    assert (room.outline[2], room.objects[0].size) == ((4, 3), None)


def test_an_uncounted_plural_is_assumed_until_it_is_counted(read):
    assert [item.basis for item in read("some plants").objects] == [{"count": "assumed"}] * 2
    assert [item.basis for item in read("some plants", "there are three plants").objects] == [{}] * 3


def test_sizes_without_a_unit(read):
    room = read("a 12x14 bedroom with a bed 200x160")
    assert room.outline[2] == pytest.approx((12 * FT, 14 * FT))
    assert (room.basis, room.units) == ({}, "imperial")
    assert (room.objects[0].size[:2], room.objects[0].basis_of("width")) == ((1.6, 2.0), "stated")


def test_the_shell(read):
    room = read("Scandi lounge, 180 sq ft, 9 ft ceilings. The ceiling is pale blue. Beige carpet. One navy wall.")
    assert (room.area, room.height) == pytest.approx((180 * FT**2, 9 * FT))
    assert (room.style, room.ceiling_color, room.wall_color) == ("scandinavian", "pale blue", None)
    assert (room.floor_color, room.floor_material, room.objects) == ("beige", "carpet", ())


def test_openings_get_no_coordinates(read):
    room = read("Two south-facing windows, each 1.2 m wide, and a glass door.")
    seen = [(o.kind, o.width, o.faces, o.glazed, o.start) for o in room.openings]
    assert seen == [("window", 1.2, "south", False, None)] * 2 + [("door", None, None, True, None)]


def test_light(read):
    room = read("a floor lamp, 800 lumens, 4000K. a table lamp with a warm bulb")
    seen = [(item.lumens, item.kelvin, item.basis_of("kelvin")) for item in room.objects]
    assert seen == [(800, 4000, "stated"), (None, 2700, "assumed")]
    assert [item.kelvin for item in read("warm lighting, two lamps").objects] == [2700, 2700]


@pytest.mark.parametrize(
    ("text", "complete"),
    [
        ("A bed and a desk. That's all.", True),
        ("a bed and nothing else", True),
        ("The room is empty except for a bed", True),
        ("The bedroom feels empty", False),
        ("The shelves are empty and there's nothing on the walls", False),
    ],
)
def test_only_a_full_list_is_surveyed(read, text, complete):
    assert read(text).surveyed == (None if complete else ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("Lovely weather today.", "nothing about a room"),
        ("an 8x7 room", "metres or feet"),
        ("The room is -3 x 4 m", "negative"),
        ("The room is 400 x 300 m", "absurd"),
        ("a bedroom with a 90 m ceiling", "absurd"),
        ("a 20 m sofa", "absurd"),
        ("a room with 5000 chairs", "at most"),
    ],
)
def test_bad_input(read, text, cause):
    with pytest.raises(BadInput, match=cause):
        read(text)


def test_a_text_past_the_limit(read):
    with pytest.raises(TooLarge):
        read("a" * (limits.DESCRIPTION_CHARS + 1))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "thanks!",
        "I have a bed",
        "is there a rug?",
        "what curtains go with grey walls?",
        "is my bed blue",
        "where is my piano?",
        "what if I had a sofa",
        "I like the chair",
        "I don't have enough chairs",
        "I don't like desks",
        "I want the desk gone",
        "I'd like the bed to be blue",
    ],
)
def test_a_text_that_adds_nothing_returns_the_same_room(read, plan, text):
    assert read(plan, text) is plan


def test_a_question_keeps_what_it_presupposes(read):
    room = read("a bed", "What rug goes with my grey sofa and white walls?")
    assert (labels(room), one(room, "sofa").color, room.wall_color) == ({"bed": 1, "sofa": 1}, "grey", "white")


def test_a_correction_replaces_the_fact_and_its_basis(read, plan):
    room = read(plan, "my bed is 140 wide", "the bed is 70 cm high", "the desk is actually blue")
    bed, desk = one(room, "bed"), one(room, "desk")
    assert (bed.size, bed.center, bed.basis) == ((1.4, 2, 0.7), (1, 1, 0.45), {"depth": "measured"})
    assert (desk.color, desk.basis, desk.sources) == ("blue", {}, {"color": "description"})


def test_relabelling_keeps_the_object(read, plan):
    item = read(plan, "the desk is a dressing table").objects[3]
    assert (item.id, item.label, item.kind) == ("desk-1", "dressing table", None)


def test_adding_and_removing(read):
    room = read("a lamp on a desk, no rug", "another lamp", "I also have a lamp", "there is no desk", "I bought a rug")
    assert (labels(room), room.absent) == ({"lamp": 3, "rug": 1}, ("desk",))
    assert not room.objects[0].placed


@pytest.mark.parametrize(
    ("text", "materials"),
    [
        ("the blue chair is oak", ["oak", None]),
        ("the red chair is oak", [None, "oak"]),
        ("the chair by the window is oak", ["oak", None]),
        ("the chairs are oak", ["oak", "oak"]),
    ],
)
def test_adjectives_and_places_tell_objects_apart(read, plan, text, materials):
    chairs = [item for item in read(plan, text).objects if item.label == "chair"]
    assert [(chair.material, chair.color) for chair in chairs] == [*zip(materials, ("#1a2a6c", "#b22222"), strict=True)]


@pytest.mark.parametrize("text", ["the chair is oak", "I sold the chair"])
def test_an_unclear_reference_is_not_guessed(read, plan, text):
    with pytest.raises(Ambiguous) as raised:
        read(plan, text)
    assert (raised.value.phrase, raised.value.ids) == ("the chair", ("chair-1", "chair-2"))


def test_one_and_the_other(read):
    room = read("two armchairs", "one of the armchairs is red", "the other armchair is blue")
    assert [item.color for item in room.objects] == ["red", "blue"]


_VOCABULARY = "sofa|chairs|lamp|window|walls|ceiling|room|kitchen|bulbs|grey|oak|two|one|4x3|2 m|90 cm wide|big|'s"
_WORD = st.sampled_from(_VOCABULARY.split("|")) | st.sampled_from([" ".join(words) for words in WORDS])


@settings(max_examples=300)
@given(st.lists(_WORD, max_size=25).map(" ".join))
def test_any_run_of_words_gives_a_valid_room_or_bad_input(ontology, text):
    with suppress(BadInput):
        room = read_description(text, ontology)
        assert Room.of(room.to_file()) == room
