"""Whole questions, through the real planner, model and tools."""

import pytest

from roomwise import Room, Roomwise
from roomwise.errors import BadInput, TooLarge
from tests.conftest import ROOT

BEDROOM = ROOT / "examples" / "bedroom.json"
STUDY = {
    "outline": [[0, 0], [4, 0], [4, 3], [0, 3]],
    "openings": [{"kind": "door", "start": [0.2, 0], "end": [1.1, 0]}],
    "objects": [
        {"label": "desk", "center": [2, 2.65, 0.375], "size": [1.4, 0.7, 0.75], "yaw": 180, "material": "oak"},
        {"label": "lamp", "center": [2.5, 2.8, 0.95], "size": [0.2, 0.2, 0.4], "color": "navy"},
        {"label": "lamp", "center": [3.8, 0.2, 0.8], "size": [0.3, 0.3, 1.6], "color": "#c01010"},
        {"label": "Kallax", "center": [0.2, 2, 0.7], "size": [0.8, 0.4, 1.4], "yaw": 270},
        {"label": "plant"},
    ],
}


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    with Roomwise(tmp_path_factory.mktemp("none") / "store") as roomwise:
        yield roomwise.ask


@pytest.mark.parametrize(
    ("room", "question", "value"),
    [
        (BEDROOM, "Have I got a closet?", True),
        (BEDROOM, "is there a telly", False),
        (BEDROOM, "How wide is the wardrboe?", 1.5),
        (BEDROOM, "I'm buying a topper, so how long is the bed?", 2.0),
        (BEDROOM, "How big is the room?", 14.28),
        (BEDROOM, "How high is the ceiling?", 2.5),
        (BEDROOM, "What's the gap between the bed and the wardrobe?", 0.38),
        (BEDROOM, "Is the bed wider than 5 feet?", True),
        (BEDROOM, "Is the dresser taller than the wardrobe?", False),
        (BEDROOM, "Apart from the bed, what is biggest?", "wardrobe"),
        (BEDROOM, "What is closest to the window?", "desk"),
        (BEDROOM, "Is the chair red?", True),
        (BEDROOM, "Is the wardrobe wooden?", True),
        (BEDROOM, "Is the bed against a wall?", True),
        (BEDROOM, "Is the chair facing the desk?", True),
        (BEDROOM, "Standing at the door and facing the bed, is the desk on my left or right?", "right"),
        (BEDROOM, "Would a 3 m by 2 m table fit?", False),
        (BEDROOM, "Would a 40 x 40 cm stool fit next to the dresser?", True),
        (BEDROOM, "Would the wardrobe fit through the door?", True),
        (BEDROOM, "What colour scheme is it?", "analogous"),
        (STUDY, "How many lamps are there?", 2),
        (STUDY, "What is on the desk?", ["lamp"]),
        (STUDY, "What colour is the lamp on the desk?", "navy"),
        (STUDY, "How tall is the red lamp?", 1.6),
        (STUDY, "How tall is the kallax?", 1.4),
    ],
)
def test_direct_answers(ask, room, question, value):
    answer = ask(question, room)
    assert answer.value == (pytest.approx(value) if isinstance(value, float) else value), answer.text
    assert answer.status == "answered"
    assert all(finding.source and finding.tool and finding.question for finding in answer.findings)


@pytest.mark.parametrize(
    ("question", "status", "said"),
    [
        ("What colour is the piano?", "needs_input", "no piano"),
        ("How big is the xylophone?", "needs_input", "no xylophone"),
        ("How wide is the plant?", "needs_input", "typical"),
        ("How far is the plant from the desk?", "needs_input", "where the plant is"),
        ("What colour is the desk?", "needs_input", "don't know"),
        ("How tall is the lamp?", "needs_input", "Which lamp"),
        ("How much did the desk cost?", "needs_input", "don't know"),
        ("Who won the World Cup in 1998?", "out_of_scope", "interior design"),
    ],
)
def test_what_cannot_be_answered_has_no_value_or_verdict(ask, question, status, said):
    answer = ask(question, STUDY)
    assert (answer.status, answer.value, answer.verdict) == (status, None, None)
    assert said in answer.text


def test_the_papers_colours_span_43_degrees(ask):
    answer = ask("What is the hue span?", BEDROOM)
    assert 43 <= answer.value <= 44
    assert "analogous" in answer.text


def test_numbers_are_worded_in_the_users_units_and_valued_in_si(ask):
    answer = ask("How far is the bed from the wardrobe, in inches?", BEDROOM)
    assert (answer.value, answer.unit) == (0.38, "m")
    assert "15 in" in answer.text


def test_a_quality_is_split_into_weighed_sub_questions(ask):
    answer = ask("Does this room feel cosy?", BEDROOM)
    assert answer.quality == "cosy"
    assert len({finding.question for finding in answer.findings}) > 8
    assert {finding.tool for finding in answer.findings} == {"harmony", "rules"}
    for polarity, share in answer.verdict:
        assert share == pytest.approx(sum(f.weight or 0 for f in answer.findings if f.polarity == polarity), abs=0.005)
    assert "Not known:" in answer.text and "the lamps" in answer.text


def test_a_serious_fault_decides_the_verdict(ask):
    blocker = {"label": "wardrobe", "center": [0.65, 0.35, 1], "size": [1.2, 0.6, 2], "yaw": 0}
    clear, blocked = (
        ask("Is it well arranged?", STUDY | {"objects": STUDY["objects"] + more}) for more in ([], [blocker])
    )
    assert clear.verdict.positive > 0.5 < blocked.verdict.negative
    assert "door" in blocked.text


def test_an_empty_room_is_not_judged_on_its_colours(ask):
    answer = ask("Do the colours go together?", Room())
    assert (answer.status, answer.verdict) == ("needs_input", None)


def test_a_home_is_answered_for_the_room_that_is_named(ask, data):
    home = data / "rooms" / "sh3d" / "2BedroomApartment.xml"
    assert "'Kitchen'" in ask("How big is the kitchen?", home).text


def test_every_real_scan_and_plan_gets_a_verdict(ask, data):
    files = [*data.glob("rooms/roomplan/*.json"), *data.glob("rooms/sh3d/*.xml"), *data.glob("rooms/sh3d/*.sh3d")]
    answers = {file.name: ask("Does this room feel cosy?", file) for file in files if file.name != "expected.json"}
    assert len(answers) > 20
    assert [name for name, answer in answers.items() if not answer.verdict] == []


def test_empty_and_endless_questions_are_refused(ask):
    with pytest.raises(BadInput, match="empty"):
        ask("  ", BEDROOM)
    with pytest.raises(TooLarge):
        ask("why " * 2000, BEDROOM)


def test_how_many_would_fit_is_not_how_many_there_are(ask):
    answer = ask("How many wardrobes could I fit in?", {"outline": [[0, 0], [4, 0], [4, 3], [0, 3]]})
    assert 10 < answer.value < 25 and "packed tight" in answer.text.lower()


def test_a_shell_whose_furniture_is_unknown_is_said_to_be_taken_as_empty(ask):
    shell = STUDY | {"objects": []}
    texts = [ask("Is it wheelchair-accessible?", room).text for room in (shell | {"surveyed": ["door"]}, shell)]
    assert ["that the room is empty" in text for text in texts] == [True, False]
