import pytest
from pydantic import ValidationError

from roomwise import Roomwise, limits
from roomwise.errors import BadInput
from roomwise.kg.query import Query
from roomwise.workspace import Upload

AWKWARD = 'Tom\'s "den" } \\u0027 $v1'
ROOMS = [
    {
        "name": "lounge",
        "area": 20,
        "project": "Elm",
        "objects": [{"label": "sofa", "color": "navy"}] + [{"label": "armchair"}] * 2,
    },
    {
        "name": "box",
        "type": "nursery",
        "area": 6,
        "project": "Elm",
        "openings": [{"kind": "window"}],
        "objects": [{"label": "stool", "color": "red"}],
    },
    {"name": AWKWARD, "objects": [{"label": "desk", "material": "oak and steel", "size": [1.2, 0.6, 0.7]}]},
]
CATALOGUE = """name,category,price,material,designer,weight
Ask,desk,200,oak,Ida Holm,12
Bo,desk,,steel,Al Roy,30
Cy,sofa,900,,Ida Holm,
"""
OUTSIDE = b"""@prefix bot: <https://w3id.org/bot#> .
<urn:x:plant> a bot:Space ; <urn:x:name> "plant room" ; <urn:x:area> 3 ; bot:containsElement [ a bot:Element ] ."""
SEATING, CHAIR, WINDOW = ({"field": "kind", "value": kind} for kind in ("seating", "chair", "window"))
BLUE = {"field": "colour", "value": "blue"}
CASES = [
    ({"subject": "rooms", "where": [{"field": "area", "op": "<", "value": 10}]}, ["box"]),
    ({"subject": "rooms", "aggregate": "count"}, 3),
    ({"subject": "objects", "aggregate": "count"}, 5),
    ({"subject": "products", "group_by": "catalogue"}, ["shop.csv"]),
    ({"subject": "rooms", "where": [{"field": "room_type", "value": "bedroom"}]}, ["box"]),
    ({"subject": "rooms", "where": [{"has": [SEATING, BLUE]}]}, ["lounge"]),
    (
        {"subject": "rooms", "where": [{"has": [CHAIR], "op": ">=", "value": 2}, {"has": [WINDOW], "negated": True}]},
        ["lounge"],
    ),
    (
        {"subject": "rooms", "where": [{"any": [{"has": [SEATING], "op": "is", "value": 0}, {"has": [WINDOW]}]}]},
        ["box", AWKWARD],
    ),
    ({"subject": "rooms", "where": [{"field": "name", "value": AWKWARD}]}, [AWKWARD]),
    ({"subject": "rooms", "counting": [SEATING], "order": "lowest"}, [AWKWARD, "box", "lounge"]),
    ({"subject": "rooms", "measure": "area", "order": "highest", "limit": 1, "skip": 1}, ["box"]),
    ({"subject": "rooms", "measure": "area", "aggregate": "average"}, 13),
    ({"subject": "objects", "where": [SEATING, BLUE | {"negated": True}]}, ["stool"]),
    ({"subject": "objects", "where": [{"field": "material", "value": "metal"}], "measure": "width"}, 1.2),
    ({"subject": "objects", "where": [{"field": "project", "value": "elm"}], "aggregate": "count"}, 4),
    ({"subject": "products", "where": [{"field": "weight", "op": ">", "value": 20}]}, ["Bo"]),
    ({"subject": "products", "group_by": "designer", "order": "highest"}, ["Ida Holm", "Al Roy"]),
    ({"subject": "products", "measure": "price", "aggregate": "sum"}, 1100),
    ({"subject": "products", "where": [CHAIR], "measure": "price", "aggregate": "sum"}, None),
    ({"subject": "products", "where": [CHAIR], "aggregate": "count"}, 0),
]


def ask(roomwise, query):
    return roomwise.run("query_graph", {"query": query})[0]


def test_both_stores_give_these_rows_in_this_order(address, tmp_path):
    (catalogue := tmp_path / "shop.csv").write_text(CATALOGUE)
    with Roomwise(address) as roomwise:
        roomwise.add(*ROOMS, catalogue, Upload("building.ttl", OUTSIDE))
        assert [ask(roomwise, query).value for query, _ in CASES] == [value for _, value in CASES]
        small = ask(roomwise, CASES[0][0])
        assert "1 room with no area on record" in small.text
        assert len(small.cites) == 1 and "floorArea" in small.query


def test_a_room_that_was_never_named_is_listed():
    with Roomwise() as roomwise:
        roomwise.add({"area": 9})
        assert ask(roomwise, {"subject": "rooms"}).value == ["room"]


def test_a_long_list_says_that_it_was_cut(monkeypatch):
    monkeypatch.setattr(limits, "GRAPH_ROWS", 2)
    with Roomwise() as roomwise:
        roomwise.add(*ROOMS)
        found = ask(roomwise, {"subject": "rooms"})
    assert found.value == ["box", "lounge"] and "Only the first 2" in found.text


def test_added_synonyms_reach_what_was_stored_before_and_leave_with_their_file(tmp_path):
    (words := tmp_path / "words.ttl").write_text(
        '<urn:roomwise:kind:sofa> <http://www.w3.org/2004/02/skos/core#altLabel> "snorfle" .'
    )
    (catalogue := tmp_path / "shop.csv").write_text("name,category,price\nAsk,snorfle,200\n")
    with Roomwise() as roomwise:

        def seats():
            return [ask(roomwise, {"subject": of, "where": [SEATING]}).value for of in ("objects", "products")]

        roomwise.add({"objects": [{"label": "snorfle"}]}, catalogue)
        (source,) = roomwise.add(words).sources
        assert seats() == [["snorfle"], ["Ask"]]
        roomwise.remove(source.name)
        assert seats() == [[], []]


@pytest.mark.parametrize(
    "fields",
    [
        {"where": [{"field": "a b", "value": 1}]},
        {"where": [{"field": "area", "op": "<", "value": "big"}]},
        {"where": [{"has": [{"has": []}]}]},
        {"aggregate": "sum"},
    ],
)
def test_a_query_that_means_nothing_is_refused(fields):
    with pytest.raises(ValidationError):
        Query(subject="rooms", **fields)


def test_an_unknown_field_is_named():
    with Roomwise() as roomwise, pytest.raises(BadInput, match="no 'price'"):
        ask(roomwise, {"subject": "rooms", "measure": "price"})


def test_a_total_cites_catalogues_beyond_the_rows_that_are_fetched(monkeypatch):
    monkeypatch.setattr(limits, "GRAPH_ROWS", 2)
    with Roomwise() as roomwise:
        added = roomwise.add(Upload("a.csv", CATALOGUE.encode()), Upload("z.csv", b"name,price\nZed desk,5\n"))
        total = ask(roomwise, {"subject": "products", "measure": "price", "aggregate": "sum"})
    assert set(total.cites) == {source.id for source in added.sources}
