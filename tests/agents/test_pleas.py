"""Requests for help, as people write them, end in advice."""

import pytest

from roomwise import Roomwise

LOUNGE = "The living room is 3.6 x 5 m with white walls. It has a brown sofa, an armchair, a coffee table and a TV."


@pytest.fixture(scope="module")
def roomwise(tmp_path_factory):
    with Roomwise(tmp_path_factory.mktemp("pleas") / "store") as workspace:
        yield workspace


@pytest.mark.parametrize(
    "message",
    [
        "Had a go at the lounge over the weekend. After any comments really.",
        "I've been working on this room for a month. What do you think?",
        "Need help with the lounge. The stuff in the pictures came with the flat.",
        "How can I smarten up this door?",
        "What should I do with this chimney breast?",
    ],
)
def test_a_plea_ends_in_advice_and_changes_nothing(roomwise, message):
    answer = roomwise.ask(message, roomwise.describe(LOUNGE))
    assert answer.advice
    assert not answer.changes
    assert "nothing to explain" not in answer.text
    assert "Add a chimney" not in answer.text


def test_a_room_with_no_size_is_arranged_by_rule_of_thumb(roomwise):
    room = roomwise.describe(LOUNGE.replace("is 3.6 x 5 m with", "has"))
    first = roomwise.ask("how should I arrange the furniture?", room).advice[0]
    assert "sofa on the longest wall" in first.text
    assert not first.changes


def test_tidying_is_not_answered_with_a_colour(roomwise):
    room = roomwise.describe(f"{LOUNGE} There is a red rug, a green throw, blue curtains and a yellow lamp.")
    assert "#" not in roomwise.ask("help me organise this room", room).text


@pytest.mark.parametrize(
    "question",
    [
        "what goes with navy?",
        "how high do I hang a picture?",
        "what is Japandi?",
        "how far should the sofa be from the TV?",
    ],
)
def test_with_no_room_the_ontology_answers_with_its_source(roomwise, question):
    answer = roomwise.ask(question)
    assert answer.status == "answered"
    assert any(finding.source for finding in answer.findings)
