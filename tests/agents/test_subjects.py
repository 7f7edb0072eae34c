"""A request is answered on its own subject, within what the room's description allows."""

import pytest

from roomwise import Roomwise
from roomwise.readers.description.bans import bans
from roomwise.rooms.scene import Scene
from roomwise.tools.decorating.filling import Absent, Filler
from roomwise.tools.decorating.subjects import Subject
from roomwise.tools.findings import Context

LOUNGE = "Living room 4 x 5 m, white walls, oak floor. A green sofa, a coffee table and a TV."


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with Roomwise(tmp_path_factory.mktemp("store")) as roomwise:
        yield roomwise


@pytest.mark.parametrize(
    ("question", "said", "unsaid"),
    [
        ("Any ideas for the blank wall above the couch?", "Above the green sofa", "rug"),
        ("What size rug should I get?", "2 m × 3 m", "lamp"),
        ("Ideas for lighting and art?", "frames", "cushion"),
        ("Help with this room, I already have curtains", "This is what", "pole"),
        ("How do I make it cosy without going boho?", "cosy", "Boho"),
        ("Just painted the walls white. Now what?", "This is what", "already done"),
    ],
)
def test_advice_keeps_to_what_is_asked(home, question, said, unsaid):
    answer = home.ask(question, home.describe(LOUNGE))
    assert answer.advice
    assert said in answer.text
    assert unsaid not in answer.text


def test_a_description_rules_out_paint(home):
    question = "Any ideas for an accent wall?"
    assert "Paint" in home.ask(question, home.describe(LOUNGE)).text
    assert "Paint" not in home.ask(question, home.describe(f"{LOUNGE} We rent.")).text


@pytest.mark.parametrize(
    ("text", "banned"),
    [
        ("Not allowed to paint.", ("paint",)),
        ("A rental.", ("works",)),
        ("We rent but can paint.", ()),
        ("A painting.", ()),
    ],
)
def test_bans(text, banned):
    assert bans(text) == banned


def test_two_names_for_one_room(home):
    room = home.describe("Attic bedroom 3 x 4 m, white walls, a double bed.")
    assert (room.type, room.wall_color, len(room.objects)) == ("bedroom", "white", 1)


def test_every_idea_can_be_filled(home, ontology):
    filler = Filler(Context(Scene(home.describe(LOUNGE), ontology)), "a blue theme")
    for subject in ontology.terms(Subject).values():
        for idea in subject.idea:
            try:
                assert "{" not in filler.fill(idea.text)
            except Absent as absent:
                assert str(absent) in ontology.kinds
