import pytest

from roomwise import Roomwise


def item(workspace, id, room="bedroom"):
    return next((one for one in workspace.room(room).objects if one.id == id), None)


def test_a_room_is_described_bit_by_bit():
    with Roomwise() as workspace:
        first = workspace.ask("My bedroom is 4 by 3 metres.")
        workspace.ask("There is a double bed and two chairs.", chat=first.chat)
        both = workspace.ask("The walls are sage green. What is the floor area?", chat=first.chat)
        assert (both.value, both.unit, both.room) == (12, "m2", first.room)
        assert workspace.ask("How many chairs are there?", chat=first.chat).value == 2
        (room,) = workspace.rooms()
        assert (room.id, room.type, len(room.objects), room.wall_color) == (first.room, "bedroom", 3, "sage green")


def test_a_described_room_never_overwrites_a_stored_one(workspace, say):
    before = workspace.room("bedroom")
    assert workspace.room(say("My bedroom is 5 by 5 metres.").room).floor_area == 25
    assert workspace.room("bedroom") == before


def test_a_room_that_is_only_hinted_at_is_not_stored(workspace, say):
    assert say("What curtains go with my grey sofa?").room is None
    assert len(workspace.rooms()) == 2


def test_follow_ups(say):
    assert say("How wide is the bed?", room="bedroom").value == 1.6
    assert say("and how deep is it?").value == 2
    assert say("what about the desk?").value == 0.6
    assert "60 cm" in say("why?").text


def test_chats_do_not_share_a_topic(say):
    say("How wide is the bed?", room="bedroom")
    say("How wide is the desk?", room="bedroom", chat="other")
    assert say("and how deep is it?").value == 2


def test_two_questions_in_one(say):
    answer = say("How tall is the wardrobe and how wide is the desk?", room="bedroom")
    assert [finding.value for finding in answer.findings] == [2, 1.2]


@pytest.mark.parametrize("question", ["What if I removed the dresser?", "What if I painted the walls navy?"])
def test_a_what_if_changes_nothing_until_it_is_done(workspace, say, question):
    before = workspace.room("bedroom")
    answer = say(question, room="bedroom")
    assert answer.advice[0].changes
    assert (answer.changes, workspace.room("bedroom")) == ([], before)
    assert say("do it").changes
    assert workspace.room("bedroom") != before
    say("undo")
    assert workspace.room("bedroom") == before


def test_advice_is_picked_by_number_and_done_once(workspace, say):
    second = say("What can I do to improve it?", room="bedroom").advice[1]
    assert {c.target for c in say("do the second one").changes} == {c.target for c in second.changes}
    after = workspace.room("bedroom")
    assert not say("do the second one").changes
    assert workspace.room("bedroom") == after


def test_corrections_are_stored_and_undone_latest_first(workspace, say):
    before = workspace.room("bedroom")
    say("The desk is 140 cm wide.", "The chair is blue.", room="bedroom")
    assert say("How wide is the desk?", room="bedroom", chat="other").value == 1.4
    assert item(workspace, "chair-1").color == "blue"
    say("undo")
    assert (item(workspace, "chair-1").color, item(workspace, "desk-1").size[0]) == ("#8e1d1f", 1.4)
    say("undo")
    assert workspace.room("bedroom") == before


@pytest.mark.parametrize("message", ["undo", "do it"])
def test_with_nothing_to_act_on_it_asks(workspace, say, message):
    answer = say(message, room="bedroom")
    assert (answer.status, answer.changes) == ("needs_input", [])


def test_undo_keeps_someone_elses_edit(workspace, say):
    say("The desk is 140 cm wide.", room="bedroom")
    workspace.change("bedroom", [{"op": "set", "target": "desk-1", "fields": {"color": "white"}}])
    say("undo")
    assert (item(workspace, "desk-1").size[0], item(workspace, "desk-1").color) == (1.2, "white")


@pytest.mark.parametrize(
    ("first", "then"), [("The desk is 140 cm wide.", "undo"), ("What if I painted the desk white?", "do it")]
)
def test_a_thing_that_someone_else_removed_stays_removed(workspace, say, first, then):
    say(first, room="bedroom")
    theirs = workspace.change("bedroom", [{"op": "remove", "target": "desk-1"}])
    assert say(then).status == "needs_input"
    assert workspace.room("bedroom") == theirs


def test_an_ambiguous_question_asks_back(say):
    answer = say("How tall is the table?", room="lounge")
    assert (answer.status, answer.value) == ("needs_input", None)
    assert say("the black one").value == 0.45


def test_an_ambiguous_correction_waits(workspace, say):
    before = workspace.room("lounge")
    assert say("The table is 50 cm high.", room="lounge").status == "needs_input"
    assert workspace.room("lounge") == before
    say("the black one")
    assert [item(workspace, id, "lounge").size[2] for id in ("table-1", "table-2")] == [0.75, 0.5]


def test_two_rooms_are_compared(say):
    assert say("Which is bigger, the bedroom or the lounge?").value == "lounge"
    assert say("Is it bigger than the lounge?", room="bedroom", chat="other").value is False


@pytest.mark.parametrize("question", ["Is the piano the biggest thing?", "Is the piano the closest thing to the door?"])
def test_a_claim_on_a_thing_that_is_not_there_says_so(say, question):
    answer = say(question, room="lounge")
    assert (answer.status, answer.text) == ("needs_input", "There is no piano in this room.")


def test_a_norm_can_be_asked_in_the_same_message(say):
    assert "typically" in say("How wide is the sofa? Is that normal?", room="lounge").text


@pytest.mark.parametrize("rug", ["rug", "1.2 m rug"])
def test_a_thing_that_is_kept_is_not_the_subject_of_the_advice(say, rug):
    answer = say(f"I want to keep the {rug}. What can I improve?", room="lounge")
    assert "leave the rug alone" in answer.text
    assert answer.advice and not any("Get a rug" in advice.text for advice in answer.advice)


@pytest.mark.parametrize(
    "message",
    [
        "That's not a wardrobe, it's a fridge",
        "thats a fridge, not a wardrobe",
        "No, it isn't a wardrobe. It's a fridge.",
    ],
)
def test_a_thing_that_was_misnamed_keeps_its_place(say, workspace, bedroom, message):
    say(message, room="bedroom")
    was = next(item for item in bedroom.objects if item.label == "wardrobe")
    now = next(item for item in workspace.room("bedroom").objects if item.id == was.id)
    assert (now.label, now.center, now.size) == ("fridge", was.center, was.size)
