from concurrent.futures import ThreadPoolExecutor

import pytest

from roomwise import Roomwise
from roomwise.errors import BadInput, NotFound
from tests.conftest import ROOT

FILE = ROOT / "examples" / "bedroom.json"


def messages(workspace, chat="talk"):
    return [message for message, _ in workspace.transcript(chat)]


def test_a_chat_survives_reopening_the_store(workspace, say):
    before = workspace.room("bedroom")
    answer = say("The desk is 140 cm wide.", "How wide is the bed?", room="bedroom")
    workspace.close()
    with Roomwise() as reopened:
        assert reopened.transcript("talk")[-1] == ("How wide is the bed?", answer)
        assert reopened.ask("and how deep is it?", chat="talk").value == 2
        reopened.ask("undo", chat="talk")
        assert reopened.room("bedroom") == before


def test_chats_are_listed_latest_first(workspace, say):
    say("How wide is the bed?", room="bedroom")
    say("How wide is the sofa?", "and how deep is it?", room="lounge", chat="other")
    assert [(chat.id, chat.title, workspace.room(chat.room).name) for chat in workspace.chats()] == [
        ("other", "How wide is the sofa?", "lounge"),
        ("talk", "How wide is the bed?", "bedroom"),
    ]


def test_removing_a_room_removes_its_turns(workspace, say):
    say("How wide is the bed?", room="bedroom", chat="only")
    say("How wide is the bed?", "Is it bigger than the lounge?", room="bedroom")
    say("How wide is the sofa?", room="lounge")
    workspace.remove("bedroom")
    assert [(chat.id, chat.title) for chat in workspace.chats()] == [("talk", "How wide is the sofa?")]
    assert say("How wide is the rug?").value == 1.2
    assert messages(workspace) == ["How wide is the sofa?", "How wide is the rug?"]


def test_removing_a_chat_leaves_its_room(workspace, say):
    room = say("My study is 3 by 3 metres.").room
    workspace.remove_chat("talk")
    assert (workspace.chats(), workspace.room(room).floor_area) == ([], 9)
    for call in (workspace.transcript, workspace.remove_chat):
        with pytest.raises(NotFound):
            call("talk")
    say("Hello")
    assert messages(workspace) == ["Hello"]


@pytest.mark.parametrize("message", ["How wide is the bed?", "The desk is 140 cm wide."])
def test_a_file_is_not_stored(tmp_path, message):
    with Roomwise() as workspace:
        answer = workspace.ask(message, FILE)
    assert (answer.status, answer.room, answer.chat) == ("answered", None, None)
    assert not (tmp_path / "store").exists()


def test_a_named_chat_keeps_its_own_copy_of_a_file(workspace, say):
    rooms, contents = workspace.rooms(), FILE.read_bytes()
    say("The desk is 140 cm wide.", room=FILE)
    assert say("How wide is the desk?").value == say("How wide is the desk?", room=FILE).value == 1.4
    assert (workspace.rooms(), FILE.read_bytes()) == (rooms, contents)


def test_an_edit_to_a_file_is_never_undone_in_a_stored_room(workspace, say):
    before = workspace.room("lounge")
    say("The walls are navy.", "How big is the lounge?", "undo", room=FILE)
    assert workspace.room("lounge") == before


def test_an_edit_is_stored_when_the_message_goes_on_to_another_room(workspace, say):
    say("What if I removed the dresser?", "Do it. How big is the lounge?", room="bedroom")
    assert "dresser" not in [one.label for one in workspace.room("bedroom").objects]


def test_without_remembering_nothing_is_written(workspace):
    before = workspace.room("bedroom")
    assert workspace.ask("The desk is 140 cm wide.", "bedroom", "talk", remember=False).chat is None
    assert (workspace.room("bedroom"), workspace.chats()) == (before, [])


@pytest.mark.parametrize(("message", "chat"), [(" ", "talk"), ("a" * 5000, "talk"), ("Hello", "a/b"), ("Hello", "")])
def test_bad_input_starts_no_chat(workspace, message, chat):
    with pytest.raises(BadInput):
        workspace.ask(message, "bedroom", chat)
    assert workspace.chats() == []


@pytest.mark.parametrize("chats", [["talk"] * 3, ["one", "two", "three"]])
def test_concurrent_turns_are_all_kept(workspace, chats):
    said = ["The desk is blue.", "The chair is blue.", "The dresser is blue."]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(workspace.ask, said, ["bedroom"] * 3, chats))
    assert {one.label for one in workspace.room("bedroom").objects if one.color == "blue"} == {
        "desk",
        "chair",
        "dresser",
    }
    assert sorted(message for chat in set(chats) for message in messages(workspace, chat)) == sorted(said)


def test_a_turn_that_is_overtaken_is_worked_out_afresh(workspace, say):
    interruptions = ["The bed is 140 cm wide."]

    def interrupt(_):
        if interruptions:
            say(interruptions.pop(), room="bedroom")

    assert workspace.ask("How wide is the bed?", "bedroom", "talk", on_finding=interrupt).value == 1.4
    assert messages(workspace) == ["The bed is 140 cm wide.", "How wide is the bed?"]
