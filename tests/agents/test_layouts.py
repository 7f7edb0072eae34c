"""Layouts, asked for in a chat."""

import pytest

from roomwise import Roomwise

TYPED = "My bedroom is 3.5 by 4 m, with a window, a double bed and a wardrobe."


@pytest.fixture
def roomwise(tmp_path):
    with Roomwise(tmp_path / "store") as roomwise:
        yield roomwise


def layouts(answer):
    return [advice for advice in answer.advice if advice.replaces]


def test_one_layout_takes_the_place_of_another(roomwise):
    offered = roomwise.ask(f"{TYPED} How should I arrange it?")
    before, (first, second, *_) = roomwise.room("bedroom"), layouts(offered)
    assert not any(item.center for item in before.objects)
    assert "door" in offered.text.partition("Assumed:")[2]
    for words, advice in (("do the second one", second), ("do the first one", first)):
        roomwise.ask(words, chat=offered.chat)
        assert roomwise.room("bedroom").arrangement == roomwise.preview(before, advice.changes).arrangement
    roomwise.ask("undo", chat=offered.chat)
    assert roomwise.room("bedroom").arrangement == roomwise.preview(before, second.changes).arrangement


def test_a_layout_is_not_applied_to_a_room_that_has_changed(roomwise, bedroom):
    (room,) = roomwise.add(bedroom)
    chat = roomwise.ask("rearrange my furniture", room.name).chat
    changed = roomwise.change(room.name, [{"op": "remove", "target": "chair-1"}])
    assert "has changed" in roomwise.ask("do the first one", chat=chat).text
    assert roomwise.room(room.name) == changed


def test_wishes_are_neither_facts_nor_orders_and_can_follow(roomwise):
    (room,) = roomwise.add(roomwise.describe(TYPED))
    answer = roomwise.ask("How should I arrange my bedroom? I want the bed opposite the window.", room.name)
    assert "the double bed opposite the window" in layouts(answer)[0].pros[0]
    answer = roomwise.ask("and the wardrobe in a corner", chat=answer.chat)
    assert "opposite the window and the wardrobe in a corner" in layouts(answer)[0].pros[0]
    assert roomwise.room(room.name) == room


@pytest.mark.parametrize("terms", ["but leave the bed where it is", "except the bed", "without moving the bed"])
def test_what_is_to_stay_stays(roomwise, bedroom, terms):
    offered = layouts(roomwise.ask(f"Rearrange everything {terms}", bedroom))
    assert offered
    assert all(change.target != "bed-1" for advice in offered for change in advice.changes)


def test_a_new_piece_moves_nothing_that_it_need_not(roomwise):
    room = {
        "type": "bedroom",
        "outline": [[0, 0], [5, 0], [5, 4], [0, 4]],
        "openings": [{"kind": "door", "start": [0.2, 0], "end": [1, 0]}],
        "objects": [{"label": "bed", "center": [1.6, 3, 0.25], "size": [1.6, 2, 0.5], "yaw": 180}],
    }
    offered = layouts(roomwise.ask("Where does a 140 cm desk go?", room))
    assert offered
    for advice in offered:
        (change,) = advice.changes
        assert (change.op, change.fields["size"][0]) == ("add", 1.4)


def test_a_room_with_no_size_gets_a_question_and_then_layouts(roomwise):
    asked = roomwise.ask("My bedroom has a double bed and a wardrobe. How should I arrange it?")
    assert "how long and wide" in asked.text
    assert not layouts(asked)
    assert layouts(roomwise.ask("The room is 3 by 4 m.", chat=asked.chat))


@pytest.mark.parametrize(
    "message",
    [
        "Is the room well arranged?",
        "Where is the desk?",
        "How do I arrange the cushions?",
        "What's wrong with the layout?",
    ],
)
def test_other_questions_get_no_layouts(roomwise, bedroom, message):
    assert not layouts(roomwise.ask(message, bedroom))
