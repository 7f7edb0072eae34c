import pytest

from benchmarks.graph_questions import CATALOGUE, ROOMS
from roomwise import Roomwise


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
    assert "“percentage”" in roomwise.ask("what percentage of rooms have a rug?").text
