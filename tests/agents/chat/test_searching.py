import pytest

from benchmarks.graph_questions import CATALOGUE, ROOMS
from roomwise import Roomwise, limits
from roomwise.workspace import Upload


@pytest.fixture(scope="module")
def roomwise(tmp_path_factory):
    with Roomwise(tmp_path_factory.mktemp("graph")) as roomwise:
        roomwise.add(*ROOMS, CATALOGUE)
        yield roomwise


@pytest.mark.parametrize("room", [None, "Maple lounge"])
@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("how many sofas do we have across all rooms?", 5),
        ("cheapest oak desk", ["Greta"]),
        ("rooms with more than one sofa", ["Harbour living room"]),
        ("which bedrooms don't have a wardrobe?", ["Maple box room", "Orchard guest room"]),
        ("sofas cheaper than Corso", ["Alva", "Dunmore", "Gemma"]),
        ("how wide is the cheapest sofa?", 1.52),
        ("Which room has the widest desk?", ["Harbour study"]),
        ("do all the bedrooms have a window?", True),
        ("how many brands are there?", 6),
    ],
)
def test_a_question_across_the_graph_shows_its_query(roomwise, room, question, value):
    answer = roomwise.ask(question, room, remember=False)
    assert answer.value == value and not answer.changes
    assert answer.findings[0].query.splitlines()[-1] in answer.text


@pytest.mark.parametrize(
    "question",
    [
        "how many sofas are there?",
        "how much room is there around the table?",
        "what colours suit small bedrooms?",
        "what's the cheapest way to make it cosy?",
    ],
)
def test_a_question_on_the_room_in_hand_is_left_alone(roomwise, question):
    assert "The query:" not in roomwise.ask(question, "Maple lounge", remember=False).text


def test_a_follow_up_narrows_the_last_query_or_swaps_a_value(roomwise):
    chat = roomwise.ask("which rooms are over 20 m²?").chat
    assert "Maple lounge" in roomwise.ask("which have blue seating?", chat=chat).value
    roomwise.ask("cheapest oak desk", chat=chat)
    assert roomwise.ask("what about walnut?", chat=chat).value == ["Irving"]


def test_products_are_held_to_the_gap_beside_the_sofa(roomwise):
    answer = roomwise.ask("Scandinavian tables under 300 that fit beside my sofa", "Maple lounge")
    assert answer.value == ["Arne", "Dagny"] and answer.findings[1].value == 0.55
    assert roomwise.ask("tables under 300 that fit beside my sofa").status == "needs_input"


def test_a_comparison_takes_its_value_from_the_room_in_hand(roomwise):
    assert "Corso" in roomwise.ask("products of the same material as my sofa", "Maple lounge").value


def test_stored_rooms_are_judged_for_a_quality(roomwise):
    answer = roomwise.ask("Which of my bedrooms is cosiest?")
    assert "4 rooms were judged" in answer.findings[0].text


def test_words_that_were_not_followed_are_owned_up_to(roomwise):
    assert "“famously”" in roomwise.ask("which rooms famously have a rug?").text
    assert roomwise.ask("which rooms are haunted?").status == "needs_input"


def test_a_follow_up_that_finds_nothing_counts_the_matches_among_all(roomwise):
    everywhere = roomwise.ask("which rooms have blue seating?").value
    answer = roomwise.ask("which have blue seating?", chat=roomwise.ask("which rooms are under 2 m²?").chat)
    assert answer.value == [] and f"Among all rooms, {len(everywhere)} match" in answer.text


def test_blanks_files_and_columns_can_be_asked_for():
    with Roomwise() as roomwise:
        roomwise.add(Upload("spring.csv", b"name,price,department\nAsk desk,,Study\nBo sofa,900,Lounge\n"))
        roomwise.add(Upload("autumn.csv", b"name,price,department\nCy sofa,1200,\n"))
        for question, value in {
            "which products have no price?": ["Ask desk"],
            "products without a department": ["Cy sofa"],
            "which products are in the Lounge department?": ["Bo sofa"],
            "which sofas are in autumn.csv?": ["Cy sofa"],
            "how many products are in each catalogue?": ["autumn.csv", "spring.csv"],
            "sofas for less than 1k": ["Bo sofa"],
        }.items():
            assert roomwise.ask(question).value == value, question


def test_stored_rooms_do_not_hide_what_the_notes_say(bedroom):
    with Roomwise() as roomwise:
        roomwise.add(bedroom)
        roomwise.add(Upload("notes.md", b"A console table is used in a hallway."), sort="document")
        for question in ("Where is a console table used?", "Where are console tables used?"):
            assert "used in a hallway" in roomwise.ask(question).text


def test_with_no_room_only_a_question_on_one_asks_for_it():
    with Roomwise() as roomwise:
        assert "notes on chesterfield" in roomwise.ask("what is a chesterfield made of?").text
        for question in ("what style is my room?", "is it cosy?"):
            assert roomwise.ask(question).text.startswith("Tell me about the room")


def test_a_total_over_more_rooms_than_are_listed_goes_with_any_of_them(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "GRAPH_ROWS", 2)
    with Roomwise(tmp_path) as roomwise:
        roomwise.add(*({"name": name, "area": 10} for name in ("attic", "den", "snug")))
        assert roomwise.ask("what is the total area of all my rooms?").value == 30
        roomwise.remove("snug")
        assert not roomwise.chats()


def test_a_rug_fits_under_the_furniture(tmp_path, bedroom):
    query = {"subject": "products", "where": [{"field": "kind", "value": "rug"}]}
    with Roomwise(tmp_path) as roomwise:
        roomwise.add(Upload("shop.csv", b"name,category,width (cm),depth (cm)\nLoom,rug,200,280\nVast,rug,500,700\n"))
        assert roomwise.run("products_that_fit", {"query": query}, bedroom)[0].value == ["Loom"]
