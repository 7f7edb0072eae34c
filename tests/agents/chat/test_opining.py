import pytest

from roomwise import Roomwise
from roomwise.kg import opinions
from roomwise.models.sentiment import SentimentModel
from tests.agents.chat.conftest import LOUNGE

BOTH = "I love the sofa but the room feels dark"


def stored(workspace):
    return [(one.label, one.polarity) for one in opinions.standing(opinions.in_chats(workspace._library.store))]


def touched(answer):
    return {change.target for advice in answer.advice for change in advice.changes}


def test_advice_keeps_the_sofa_and_goes_after_the_light_in_later_chats_too(address):
    with Roomwise(address) as workspace:
        workspace.add(LOUNGE)
        assert "sofa-1" in touched(workspace.ask("How can I improve it?", "lounge"))
        assert "you like the sofa and you don't like the light" in workspace.ask(BOTH, "lounge", "first").text
        assert stored(workspace) == [("sofa", "positive"), ("light", "negative")]
        for chat in ("first", "second"):
            answer = workspace.ask("How can I improve it?", "lounge", chat)
            assert "to make it bright" in answer.text and "sofa-1" not in touched(answer)
        workspace.remove_chat("first")
        assert not stored(workspace)
        workspace.ask(BOTH, "lounge")
        workspace.remove("lounge")
        assert not workspace._library.store.entries(None)


def test_an_opinion_is_a_prediction_in_the_graph(workspace, say):
    say(BOTH, room="lounge")
    rows = workspace._library.store.select(
        "PREFIX rw: <urn:roomwise:schema:> SELECT * "
        "{ ?o a rw:Opinion; rw:basis 'predicted'; rw:model ?m; rw:confidence ?c; "
        "rw:sentence ?s; rw:about/rw:name 'lounge' }"
    )
    assert [(row["s"], row["c"] >= 0.5) for row in rows] == [(BOTH, True)] * 2


def test_a_later_opinion_supersedes_and_undo_brings_the_earlier_one_back(workspace, say):
    say("I love the sofa", "Actually I don't like it", room="lounge")
    assert stored(workspace) == [("sofa", "negative")]
    assert "Undone" in say("undo").text
    assert stored(workspace) == [("sofa", "positive")]
    say("undo")
    assert not stored(workspace)
    assert "sofa-1" in touched(say("How can I improve it?"))


def test_facts_beside_an_opinion_are_kept_as_facts(workspace, say):
    answer = say("I love my green velvet sofa")
    (sofa,) = workspace.room(answer.room).objects
    assert (sofa.color, sofa.material) == ("green", "velvet")
    assert [(one.room, one.things) for one in opinions.in_chats(workspace._library.store)] == [
        (answer.room, (sofa.id,))
    ]


def test_a_liked_thing_still_moves_on_an_order(say):
    assert say("I love the rug", "Move the rug 20 cm towards the door", room="lounge").changes


@pytest.mark.parametrize("message", ["The sofa is dark blue.", "How wide is the sofa?", "Is the room too dark?"])
def test_a_description_or_a_question_never_loads_the_model(message, workspace, say, monkeypatch):
    monkeypatch.delattr(SentimentModel, "load")
    say(message, room="lounge")
    assert not stored(workspace)


def test_a_chat_and_a_description_count_in_the_verdict(workspace, say):
    before = say("Is it cosy?", room="bedroom").verdict
    after = say("The room feels cold and unwelcoming", "Is it cosy?")
    assert after.verdict.negative > before.negative and "“The room feels cold and unwelcoming” (chat)" in after.text
    room = workspace.describe("A 3 by 4 m bedroom with a bed and white walls. It feels horribly cramped.")
    (kept,) = workspace.add(room, name="described")
    assert "“It feels horribly cramped.” (the room's description)" in workspace.ask("Is it spacious?", kept.id).text
