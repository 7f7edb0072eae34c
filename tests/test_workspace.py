from concurrent.futures import ThreadPoolExecutor

import pytest

from roomwise import Roomwise
from roomwise.errors import BadInput, NotFound
from roomwise.workspace import Id, Upload
from tests.conftest import ROOT

BEDROOM = ROOT / "examples" / "bedroom.json"
RULES = ROOT / "examples" / "house-rules.ttl"


@pytest.fixture
def roomwise():
    with Roomwise() as roomwise:
        yield roomwise


def test_a_rule_and_a_quality_added_in_turtle_alone_reach_an_answer(roomwise):
    roomwise.add(RULES)
    answer = roomwise.ask("Is this room good for stargazing?", BEDROOM)
    assert answer.quality == "good-for-stargazing"
    assert "The bed is 1.62 m from the window; we like it within 1 m." in answer.text
    assert answer.findings[0].source == "Our studio's handbook"
    roomwise.remove(RULES.name)
    assert roomwise.ask("Is this room good for stargazing?", BEDROOM).quality != "good-for-stargazing"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"gap"', '"vibes"', "no measure is called 'vibes'"),
        ("k:bed ;", "k:bedd ;", "no 'bedd'"),
        ("rw:max 1.0 ;", "", "rw:min or rw:max"),
        ("r:bed-by-window a", "r:bed-by-window", "not valid Turtle"),
    ],
)
def test_bad_turtle_is_refused_by_its_cause(roomwise, old, new, cause):
    with pytest.raises(BadInput, match=cause):
        roomwise.add(BEDROOM, Upload("mine.ttl", RULES.read_text().replace(old, new).encode()))
    assert (roomwise.rooms(), roomwise.sources()) == ([], [])


def test_a_taken_name_is_never_overwritten_even_in_a_race(roomwise):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: roomwise.add(BEDROOM), range(4)))
    assert [room.name for room in roomwise.rooms()] == ["bedroom", "bedroom 2", "bedroom 3", "bedroom 4"]


def test_one_bad_file_stores_none(roomwise):
    with pytest.raises(BadInput, match=r"empty\.json"):
        roomwise.add(BEDROOM, Upload("empty.json", b""))
    assert roomwise.rooms() == []


def test_a_change_is_stored_and_answers_follow(roomwise):
    (room,) = roomwise.add(BEDROOM, name="Attic")
    assert roomwise.ask("How tall is the desk?", "attic").value == 0.75
    roomwise.change(room.id, [{"op": "set", "target": "desk-1", "fields": {"size": [1.2, 0.6, 0.9]}}])
    assert roomwise.ask("How tall is the desk?", "attic").value == 0.9
    assert roomwise.room("Attic").objects[2].sources == {"height": "edit"}


def test_several_rooms_under_one_name_are_a_project(roomwise):
    roomwise.add(BEDROOM, ROOT / "examples" / "living-room.json", name="Flat")
    assert roomwise.ask("How big is the bedroom?", "flat").value == 14.28
    assert len(roomwise.remove("flat")) == 2


def test_an_id_is_never_a_path(roomwise):
    with pytest.raises(NotFound):
        roomwise.ask("How big is it?", Id(BEDROOM))
