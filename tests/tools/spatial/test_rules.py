import math
import random

import pytest

from roomwise.ontology import shipped
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools.criteria import check, fill
from roomwise.tools.findings import Context
from roomwise.tools.measures import is_spatial

RULES = [rule for rule in shipped().criteria.values() if is_spatial(rule)]
DOOR = {"kind": "door", "start": [0.5, 0], "end": [1.4, 0]}
WINDOW = {"kind": "window", "start": [5, 1], "end": [5, 2.2], "sill": 0.9, "height": 1.2}


def put(label, x, y, width, depth, height, yaw=0, z=0, **more):
    return {"label": label, "center": [x, y, z + height / 2], "size": [width, depth, height], "yaw": yaw, **more}


def chairs(y, *xs):
    return [put("chair", x, y, 0.38, 0.4, 0.9) for x in xs]


def room(*objects, door=DOOR, **more):
    outline = [[0, 0], [5, 0], [5, 4], [0, 4]]
    return Room.of({"outline": outline, "openings": [door, WINDOW], "objects": objects, **more})


def findings(room, *ids):
    context = Context(Scene(room, shipped()))
    return [finding for rule in RULES if not ids or rule.id in ids for finding in check(context, rule)]


def worst(room, id):
    return findings(room, id)[0]


BED = put("bed", 3, 3, 1.6, 2, 0.6, 180)
SOFA = put("sofa", 2.5, 3.55, 2, 0.9, 0.8, 180)
TABLE = put("dining table", 3, 2, 1.6, 0.9, 0.75)
KITCHEN = [put("kitchen sink", 2, 3.7, 1, 0.6, 0.9, 180), put("cooker", 4, 3.7, 0.6, 0.6, 0.9, 180)]


def test_every_rule_has_a_source_a_guideline_and_known_kinds():
    assert len(RULES) > 70
    for rule in RULES:
        assert rule.guideline and (rule.source.url or rule.source.grade == "convention" or "2011" in rule.source.label)
        assert {*rule.subject, *rule.target, *rule.excluding, *rule.ignoring} <= set(shipped().kinds)
        assert not (rule.general and rule.id.startswith(("ada-", "child-")))


@pytest.mark.parametrize(
    ("id", "objects", "value", "polarity"),
    [
        ("bed-foot", [BED], 2.0, "positive"),
        ("bed-side-second", [put("bed", 4.0, 3, 1.6, 2, 0.6, 180)], 0.2, "negative"),
        ("bed-headboard", [put("bed", 3, 2.2, 1.6, 2, 0.6, 180)], 0.8, "negative"),
        ("bed-sees-door", [put("bed", 3, 1.5, 1.6, 2, 0.6)], 111.3, "negative"),
        ("wardrobe-front", [BED, put("wardrobe", 1.5, 3, 1, 0.6, 2, 270)], 0.4, "negative"),
        ("faces-wall", [put("sofa", 2.5, 3.5, 2, 0.9, 0.8)], 0.05, "negative"),
        ("coffee-gap", [SOFA, put("coffee table", 2.5, 2.4, 1, 0.6, 0.4)], 0.4, "positive"),
        ("dining-back", [put("table", 3, 3, 1.6, 0.9, 0.75), *chairs(3.5, 2.6, 3.4)], 0.55, "negative"),
        ("dining-place", [TABLE, *chairs(1.5, 2.4, 2.8, 3.2, 3.6)], 0.4, "negative"),
        ("tv-distance", [SOFA, put("tv", 2.5, 0.05, 0.87, 0.1, 0.5, z=0.8)], 3.507, "negative"),
        ("tv-height", [SOFA, put("tv", 2.5, 1.55, 1.2, 0.1, 0.7, z=1.7)], 26.57, "negative"),
        ("seat-faces-tv", [SOFA, put("tv", 4.5, 3.55, 1.2, 0.1, 0.7, 90, z=0.7)], 90, "negative"),
        ("screen-glare", [put("tv", 2, 1.6, 1.2, 0.1, 0.7, 270, z=0.7)], 0, "negative"),
        ("triangle-sum", [*KITCHEN, put("fridge", 2, 1.6, 0.6, 0.6, 1.8)], 6.0, "positive"),
        ("aisle", [*KITCHEN, put("kitchen island", 3, 2.3, 3, 0.8, 0.9)], 0.7, "negative"),
        ("toilet-side", [put("toilet", 4.7, 3.65, 0.4, 0.7, 0.8, 180)], 0.3, "negative"),
        ("window-blocked", [put("wardrobe", 4.6, 1.6, 1.4, 0.6, 2.2, 90)], 1, "negative"),
        ("window-blocked", [put("desk", 4.6, 1.6, 1.4, 0.6, 0.75, 90)], 0, "positive"),
        ("child-window", [put("desk", 4.6, 1.6, 1.4, 0.6, 0.75, 90)], 0.1, "negative"),
        ("rug-dining", [TABLE, put("rug", 3, 2, 3, 1.5, 0.01)], 0.3, "negative"),
        ("pendant", [TABLE, put("pendant lamp", 3, 2, 0.4, 0.4, 0.3, z=1.55)], 0.8, "positive"),
        ("art-sofa", [SOFA, put("painting", 2.5, 3.98, 1, 0.04, 0.6, z=1.4)], 0.6, "negative"),
        ("curtain-width", [put("curtains", 4.9, 1.6, 1.6, 0.1, 2.3, 90)], 0.2, "positive"),
        ("ada-protrude", [put("wall shelf", 2, 3.85, 1, 0.3, 0.05, z=1.3)], 0.3, "negative"),
        ("open-floor", [put("bookcase", 2.5, 3.5, 5, 1, 2)], 3, "positive"),
    ],
)  # fmt: skip
def test_a_rule_measures_what_a_tape_would(id, objects, value, polarity):
    finding = worst(room(*objects), id)
    assert (finding.value, finding.polarity) == (pytest.approx(value, rel=0.005, abs=0.005), polarity)
    assert finding.line


@pytest.mark.parametrize(
    "objects",
    [
        [TABLE, put("chair", 3, 1.7, 0.45, 0.45, 0.9)],
        [TABLE, put("lamp", 3, 2, 0.3, 0.3, 0.5, z=0.75), BED | {"center": [1, 3, 0.3]}],
        [put("worktop", 2, 3.7, 3, 0.6, 0.9), put("sink", 2, 3.7, 0.6, 0.5, 1)],
        [put("bath", 2, 3.6, 1.7, 0.8, 0.6), put("shower", 2.4, 3.6, 0.8, 0.8, 2)],
        [put("rug", 3, 3, 3, 2, 0.02), BED, put("nightstand", 2.04, 3.8, 0.4, 0.4, 0.5)],
        [put("corner sofa", 3, 3, 2.5, 2, 0.8, 180), put("coffee table", 3.3, 2.4, 0.9, 0.5, 0.4)],
    ],
)
def test_what_overlaps_by_design_is_no_collision(objects):
    assert worst(room(*objects), "collision").polarity == "positive"


def test_a_collision_is_serious_unless_it_rests_on_a_guess():
    wardrobe = put("wardrobe", 2.2, 3, 1, 0.6, 2)
    assert worst(room(BED, wardrobe), "collision").severity == "serious"
    for doubt in ({"size": None}, {"yaw": None}, {"label": "zorblax"}):
        finding = worst(room(BED, wardrobe | doubt), "collision")
        assert finding.severity == "moderate" and finding.assumptions


def test_through_a_wall():
    assert worst(room(put("bed", 3, 3.04, 1.6, 2, 0.6)), "in-bounds").polarity == "positive"
    finding = worst(room(put("bed", 3, 3.4, 1.6, 2, 0.6)), "in-bounds")
    assert (finding.value, finding.severity) == (0.4, "serious")


@pytest.mark.parametrize(
    ("door", "polarity"),
    [
        ({"hinge": "start", "swing": "in"}, "negative"),
        ({"hinge": "end", "swing": "in"}, "positive"),
        ({}, "positive"),
        ({"hinge": "start", "swing": "out"}, "positive"),
    ],
)
def test_a_swing_depends_on_its_hinge(door, polarity):
    assert worst(room(put("cabinet", 0.55, 0.85, 0.5, 0.4, 1), door=DOOR | door), "door-swing").polarity == polarity


@pytest.mark.parametrize("door", [{}, {"swing": "out"}, {"swing": "none"}, {"kind": "opening"}])
def test_a_wardrobe_across_any_doorway_blocks_it(door):
    finding = worst(room(put("wardrobe", 0.95, 0.45, 1.2, 0.6, 2), door=DOOR | door), "door-swing")
    assert finding.severity == "serious" and "wardrobe-1" in finding.objects


@pytest.mark.parametrize(("gap", "severity"), [(0.0, "serious"), (0.2, "serious"), (0.4, "moderate"), (0.8, None)])
def test_a_route_finds_the_gap_in_a_barrier_of_unknown_things(gap, severity):
    barrier = [put("zorblax", 1, 1.3, 2, 0.3, 1), put("quux", 3.5 + gap / 2, 1.3, 3 - gap, 0.3, 1)]
    finding = worst(room(BED, *barrier), "route")
    assert (finding.value, finding.severity) == (gap, severity)
    assert finding.objects == ["bed-1", "zorblax-1", "quux-1"]
    assert math.dist(*finding.line) == pytest.approx(gap, abs=1e-6)


def test_a_route_takes_the_wider_way_round():
    assert worst(room(BED, put("bookcase", 2.2, 1.3, 4.2, 0.3, 1)), "route").value == 0.7


def test_a_tall_divider_cuts_the_sight_lines():
    assert worst(room(BED), "sight-lines").value > 0.95
    assert worst(room(put("bookcase", 2, 1.3, 4, 0.3, 2)), "sight-lines").polarity == "negative"


def test_a_guessed_role_is_named():
    finding = worst(room(BED, put("storage", 1.7, 3, 1, 0.6, 2, 270)), "wardrobe-front-minimum")
    assert finding.assumptions == ["that the storage is a wardrobe"] and finding.severity == "moderate"


def test_a_described_room_says_what_is_unknown():
    found = findings(Room.of({"objects": [{"label": "bed"}, {"label": "wardrobe"}]}))
    phrases = {"where the furniture stands", "the room's shape", "where the doors and windows are"}
    assert {"where the furniture stands"} <= {finding.missing for finding in found} - {None} <= phrases
    assert {finding.criterion for finding in found if not finding.missing} == {"child-tip"}


def test_sentences_agree_with_their_subject():
    assert fill("{subject} {subject:hangs|hang}.", {"subject": "the curtains"}) == "The curtains hang."
    assert fill("{subject} {subject:hangs|hang}.", {"subject": "the blind"}) == "The blind hangs."


def scattered(seed, count=10, side=5):
    rng = random.Random(seed)
    labels = ["bed", "sofa", "table", "chair", "wardrobe", "desk", "tv", "toilet", "rug", "armchair", "zorblax"]
    objects = [
        put(rng.choice(labels), *(rng.uniform(0.3, side - 0.3) for _ in "xy"), *(rng.uniform(0.3, 1.4) for _ in "wdh"))
        | {"yaw": rng.choice([0, 90, 180, 270, rng.uniform(0, 360)])}
        for _ in range(count)
    ]
    return room(
        *objects, outline=[[0, 0], [side, 0], [side, side - 1], [side - 1, side - 1], [side - 1, side], [0, side]]
    )


def test_a_crowded_hall_is_checked():
    assert findings(scattered(1, 300, 25))
