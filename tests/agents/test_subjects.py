"""A request is answered on its own subject, within what the room's description allows."""

import pytest

from roomwise import Roomwise
from roomwise.errors import BadInput
from roomwise.ontology import shipped
from roomwise.readers.description.bans import bans
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools.decorating.filling import Absent, Filler
from roomwise.tools.decorating.subjects import Subject, Topic, subject_of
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
        ("Any ideas for a bean bag?", "For the bean bag", "cushion"),
        ("Do I need a mirror?", "Yes, I'd add one", "rug"),
        ("Would a steel lamp look odd next to the sofa?", "needn't match", "Yes"),
        ("What would go well with my sofa?", "Let the green sofa lead", "coffee table"),
        ("Help, I'm after a boho feel", "tapestry", "if you haven't"),
        ("Tips? I'm afraid of it being too industrial", "Add wood and curves", "steel"),
        ("Can't decide what colour to paint the walls", "I'd choose", "leave paint out"),
        ("Need advice on the layout and the wall colour", "lay it out", "didn't follow"),
        ("Any advice? Please excuse the mess", "This is what", "uncluttered"),
        ("Help with the lounge. We have a sofa and a coffee table, and it feels bare.", "This is what", "oval"),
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
        topic = Topic(subject, 0, 1, ontology.kinds["bookcase"], ontology.styles["boho"])
        for idea in subject.idea:
            try:
                assert "{" not in filler.fill(idea.text, topic)
            except Absent as absent:
                assert str(absent) in ontology.kinds


def test_every_kind_inherits_a_subject(ontology):
    assert {kind.id for kind in ontology.kinds.values() if not subject_of(kind, ontology)} == {"thing", "opening"}


def test_an_idea_does_not_add_what_the_room_has(home):
    question = "Help, it feels too sterile"
    assert "rug" in home.ask(question, home.describe(LOUNGE)).text
    assert "wool rug" not in home.ask(question, home.describe(f"{LOUNGE} There is a blue rug.")).text


def test_a_tip_does_not_borrow_a_citation(home):
    tips = [one for one in home.ask("How do I make it tidier?", home.describe(LOUNGE)).advice if not one.changes]
    assert {tip.source for tip in tips} == {"Roomwise's own rule of thumb"}


@pytest.mark.parametrize(("height", "is_normal"), [(75, True), (110, False)])
def test_a_measurement_is_compared_with_the_typical_one(home, height, is_normal):
    room, chat = home.describe(f"An office with a desk {height} cm high."), f"normal-{height}"
    home.ask("How high is the desk?", room, chat=chat)
    assert home.ask("Is that normal?", room, chat=chat).value is is_normal


def test_an_ambiguous_statement_gives_its_options(home):
    answer = home.ask("The table is red.", home.describe("A lounge with a coffee table and a dining table."))
    assert answer.status == "needs_input"
    assert len(answer.findings[0].options) == 2


@pytest.mark.parametrize("field", ["nonsense", "field", "3 seats", "sofa*wide"])
def test_an_unknown_field_in_an_idea_is_named(field):
    with pytest.raises(BadInput, match="no field and no kind"):
        Filler(Context(Scene(Room(), shipped())), "").fill(f"Buy {{{field}}}.")
