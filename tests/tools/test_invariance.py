"""Moving, turning or mirroring a room changes no measurement."""

import json
import re
from itertools import permutations
from random import Random
from typing import get_args

import pytest

from benchmarks import layouts
from roomwise.ontology import shipped
from roomwise.rooms.model import Room
from roomwise.rooms.relations import Relation, holds
from roomwise.rooms.scene import Scene
from roomwise.tools import TOOLS
from roomwise.tools.criteria import check
from roomwise.tools.findings import Context
from tests.conftest import ROOT
from tests.strategies import moved, strewn

EXAMPLES = [Room.of(json.loads(path.read_text())) for path in sorted((ROOT / "examples").glob("*.json"))]
MIRRORED = {"left_of": "right_of", "right_of": "left_of"}


def case(seed):
    """A room, and arguments for `moved`. A scan keeps the phone's origin, so its floor lies below 0."""
    rng = Random(seed + 6)
    shift = complex(rng.uniform(-300, 300), rng.uniform(-300, 300))
    motion = shift, rng.choice([rng.uniform(0, 360), 90, 45]), rng.random() < 0.5, rng.choice([0, -1.4])
    return EXAMPLES[seed] if seed < len(EXAMPLES) else strewn(seed), motion


def judged(room):
    context = Context(Scene(room, shipped()))
    return [finding for criterion in shipped().criteria.values() for finding in check(context, criterion)]


def readings(room):
    found = {}
    for finding in sorted(judged(room), key=lambda finding: finding.value or 0):
        found.setdefault(finding.criterion, []).extend((finding.value, finding.polarity, finding.severity))
    return found


def questions(room):
    ids = [part.id for part in (*room.objects[:5], *room.openings[:2])]
    for attribute in ("area", "width", "length", "diagonal", "perimeter", "volume", "free_area"):
        yield "size", {"things": "room", "attribute": attribute}
    yield from (("outline", {"aspect": aspect}) for aspect in ("shape", "walls", "shortest-wall", "longest-wall"))
    for id in ids:
        yield from (("distance", {"one": id, "other": to}) for to in (*ids, "wall", "floor", "ceiling"))
        yield from (("size", {"things": id, "attribute": attribute}) for attribute in ("size", "elevation"))
        yield "nearest", {"to": id}
        yield "between", {"one": id, "other": ids[0]}
        yield "clearance", {"thing": id}
    for place in (None, "in_corner"):
        yield "fit", {"thing": "desk", "width": 1.2, "depth": 0.6, "place": place}
    yield "fit", {"thing": "armchair", "place": "beside", "by": ids[:1]}


def answers(room):
    context, found = Context(Scene(room, shipped())), {}
    for tool, arguments in questions(room):
        value = TOOLS[tool](context, arguments)[0].value
        found[tool, str(arguments)] = sorted(value) if isinstance(value, list) else [value]  # a mirror swaps sides
    return found


def relations(room, mirror=False):
    scene = Scene(room, shipped())
    pairs = [*permutations(scene.things.values(), 2), *((thing, None) for thing in scene.objects)]
    return {
        (one.id, MIRRORED.get(how, how) if mirror else how, other and other.id)
        for one, other in pairs
        for how in get_args(Relation)
        if holds(scene, one, how, other)
    }


def about(found, slack):
    return {key: pytest.approx(values, abs=slack) for key, values in found.items()}


@pytest.mark.parametrize("seed", [*range(30), 37, 43, 103, 147])
def test_every_criterion_reads_the_same(seed):
    room, motion = case(seed)
    assert readings(moved(room, *motion)) == about(readings(room), 0.011)  # the widest circle is found to a centimetre


@pytest.mark.parametrize("seed", [*range(16), 187])
def test_the_scene_tools_answer_the_same(seed):
    room, motion = case(seed)
    assert answers(moved(room, *motion)) == about(answers(room), 0.0011)


@pytest.mark.parametrize("seed", range(14))
def test_things_stand_the_same_to_each_other(seed):
    room, motion = case(seed)
    assert relations(moved(room, *motion), mirror=motion[2]) == relations(room)


def test_real_rooms_give_whole_sentences_however_they_are_turned(data, monkeypatch):
    monkeypatch.setattr(layouts, "DATA", data)
    for real in layouts.rooms("sweethome3d", "train"):
        assert not [f.text for f in judged(real) if re.search(r"[{}]|\b(inf|nan)\b", f.text)]
        assert readings(moved(real, 3 - 7j, 33, mirror=True)) == about(readings(real), 0.011)
