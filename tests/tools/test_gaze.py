import pytest

from roomwise import Roomwise
from roomwise.tools.advice.remedies import Remedy


def photographed(shares, ratings=None):
    regions = [
        {"label": label, "box": [0, 0, 0.1, 0.1], "confidence": 0.9, "shows": f"{label}-1", "attention": share}
        for label, share in shares.items()
    ]
    spots = [{"x": 0.5, "y": 0.5, "attention": share, "region": n} for n, share in enumerate(shares.values())]
    scores = [{"dimension": name, "score": score} for name, score in (ratings or {}).items()]
    photo = {"id": "0" * 16, "name": "a.jpg", "width": 4, "height": 3, "regions": regions, "spots": spots}
    objects = [{"label": label} for label in shares]
    return {"type": "living room", "surveyed": [], "objects": objects, "photos": [photo | {"ratings": scores}]}


QUIET = photographed({"fireplace": 0.45, "sofa": 0.1}, {"complexity": 0.3, "organisation": 0.7, "hominess": 0.8})
BUSY = photographed(
    {"tv": 0.18, "laptop": 0.15, "sofa": 0.12, "plant": 0.12, "painting": 0.1},
    {"complexity": 0.85, "organisation": 0.2, "hominess": 0.2},
)


@pytest.fixture(scope="module")
def roomwise(tmp_path_factory):
    with Roomwise(tmp_path_factory.mktemp("store")) as roomwise:
        yield roomwise


@pytest.mark.parametrize(
    ("question", "quiet", "busy"),
    [
        ("What would my guests notice first?", "fireplace", "TV"),
        ("Has the room got a focal point?", True, False),
        ("Is anything in here distracting?", False, True),
        ("How much attention does the sofa get?", 0.1, 0.12),
        ("What is its complexity score?", 0.3, 0.85),
    ],
)
def test_a_photo_answers(roomwise, question, quiet, busy):
    assert [roomwise.ask(question, room).value for room in (QUIET, BUSY)] == [quiet, busy]


def test_with_no_photo_it_asks_for_one(roomwise, bedroom):
    answer = roomwise.ask("What do people notice first?", bedroom)
    assert (answer.status, answer.value) == ("needs_input", None)
    assert "photo" in answer.text


@pytest.mark.parametrize("quality", ["calm", "autism-friendly"])
def test_gaze_and_ratings_count_in_verdicts(roomwise, quality):
    for room, polarity in ((QUIET, "positive"), (BUSY, "negative")):
        findings = roomwise.ask(f"Is it {quality}?", room).findings
        assert {f.tool for f in findings if f.polarity == polarity} >= {"gaze", "aesthetics"}


def test_an_estimate_says_that_it_is_one_and_weighs_little(roomwise):
    findings = {finding.criterion: finding for finding in roomwise.ask("Is it cosy?", QUIET).findings}
    assert "unvalidated" in findings["seems-homely"].text
    assert findings["seems-homely"].weight < findings["soft-seat"].weight / 4


def test_a_thing_that_was_removed_draws_no_eye(roomwise):
    room = QUIET | {"objects": [{"label": "sofa"}]}
    assert roomwise.ask("What do people notice first?", room).value == "sofa"


def test_shares_and_ratings_are_in_the_graph(address):
    with Roomwise(address) as roomwise:
        (added,) = roomwise.add(BUSY)
        assert roomwise.room(added.id).photos == added.photos


def test_nothing_distracts_once_all_that_drew_the_eye_is_gone(roomwise):
    assert "nothing stands out" in roomwise.run("attention", {"asks": "distracting"}, BUSY | {"objects": []})[0].text


@pytest.mark.parametrize(
    ("question", "ratings", "remedy"),
    [
        ("Does it look messy?", {"organisation": 0.37}, "square-up"),
        ("Why does it look so busy?", {"complexity": 0.85}, "fewer-patterns"),
        ("Why is it so gloomy?", {"light": 0.2}, "let-the-light-in"),
        ("What do you think of my room?", {}, "clear-round-the-best"),
    ],
)
def test_what_a_photo_shows_to_be_wrong_gets_advice(roomwise, ontology, question, ratings, remedy):
    answer = roomwise.ask(question, photographed({"sofa": 0.1, "plant": 0.08}, ratings))
    assert ontology.terms(Remedy)[remedy].sentence in [advice.text for advice in answer.advice]


def test_it_says_what_is_passed_over_and_how_to_show_it_off(roomwise):
    assert roomwise.ask("What gets overlooked?", QUIET).value == ["sofa"]
    assert "the sofa" in roomwise.ask("How do I make the sofa stand out more?", QUIET).advice[0].text


def test_a_spot_with_no_box_goes_by_its_own_label(roomwise):
    room = photographed({"sofa": 0.1})
    room["photos"][0]["spots"].insert(0, {"x": 0.9, "y": 0.1, "attention": 0.3, "label": "kettle"})
    assert "notice the kettle at the top right first" in roomwise.ask("What do people notice first?", room).text
