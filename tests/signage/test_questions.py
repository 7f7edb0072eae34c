"""Questions on stored results, on both stores."""

import pytest

from roomwise import Roomwise
from roomwise.kg import signs
from roomwise.kg.signs import Confusion, Face, MeaningIndices, SignResult, Trial
from roomwise.workspace import Upload

GOOD = {
    "count": 4,
    "confidence": 0.9,
    "detection_time": 0.5,
    "false_rate": 0.0,
    "correction_time": 0.0,
    "recognised": 1,
    "in_view": 6,
}
POOR = GOOD | {"confidence": 0.3, "detection_time": 5, "false_rate": 0.4, "recognised": 0.5}


def trial(design, others, confusions=()):
    meanings = [
        MeaningIndices(meaning="way_out", **GOOD),
        *(MeaningIndices(meaning=m, **others) for m in ("lift", "stairs")),
    ]
    faces = [Face(meaning="lift", contrast=9 * others["confidence"], mounting_height=2 * others["confidence"])]
    return Trial(design=design, meanings=meanings, faces=faces, confusions=list(confusions), **others)


RESULT = SignResult(
    trials=[trial("navy", GOOD), trial("chalk", POOR, [Confusion(meaning="lift", taken_for="stairs", share=0.4)])],
    winner="navy",
    verdict="'navy' works better.",
)


@pytest.fixture
def roomwise():
    with Roomwise() as roomwise:
        signs.keep(roomwise._library, "navy vs chalk", RESULT, RESULT.verdict)
        yield roomwise


@pytest.mark.parametrize("with_room", [False, True])
def test_questions_are_answered_with_or_without_a_room(roomwise, bedroom, with_room):
    expected = {
        "Which signs get confused?": ["lift", "stairs"],
        "Is the exit easy to spot?": True,
        "Is the elevator sign easy to spot in chalk?": False,
        "Which design works better?": "navy",
        "Is navy better than chalk?": "navy",
        "chalk or navy?": "navy",
        "Do the chalk signs meet the ADA rules?": False,
        "What is the contrast of the lift sign in navy?": pytest.approx(8.1),
    }
    assert {q: roomwise.ask(q, bedroom if with_room else None, remember=False).value for q in expected} == expected


def test_what_is_not_stored_is_not_made_up(roomwise, bedroom):
    assert "No cafe sign was found" in roomwise.ask("Is the cafe sign easy to spot?").text
    assert roomwise.ask("Is the bed easy to spot?", bedroom).findings[0].tool != "signage"
    assert "stairs" in roomwise.ask("Which signs get confused?").text
    roomwise.remove("navy vs chalk")
    assert not any("stairs" in answer.text for one in roomwise.chats() for _, answer in roomwise.transcript(one.id))
    answer = roomwise.ask("Which signs get confused?")
    assert answer.status == "needs_input" and "roomwise signs compare" in answer.text


def test_a_result_is_restored_whole_from_an_export(roomwise, address):
    with Roomwise(address) as other:
        other.add(Upload("all.trig", roomwise.export()))
        store = other._library.store
        assert [result for _, result in signs.read(store, SignResult, signs.listed(store, SignResult))] == [RESULT]
        assert other.run("signs", {"asks": "better"})[0].value == "navy"


def test_a_follow_up_changes_the_meaning_and_a_rooms_contrast_is_not_a_signs(roomwise, bedroom):
    assert roomwise.ask("Is the exit easy to spot in chalk?", chat="c").value is True
    assert roomwise.ask("And the lift?", chat="c").value is False
    assert roomwise.ask("Is there enough contrast in the room?", bedroom).findings[0].tool != "signage"


def test_designs_named_like_colours_are_still_colours_for_a_wall(roomwise, bedroom):
    assert roomwise.ask("Is navy better than chalk for the walls?", bedroom).findings[0].tool != "signage"
