import math

import pytest
import shapely

from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools.layout.customs import roles
from roomwise.tools.layout.proposing import propose


def spans(ontology, type="bedroom", degrees=0.0):
    """Of a room with a door in its south wall and a window in its west wall, turned about the origin."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    points = [(0, 0), (3.8, 0), (3.8, 3.4), (0, 3.4), (2.8, 0), (3.6, 0), (0, 1.1), (0, 2.3)]
    at = [(x * cos - y * sin, x * sin + y * cos) for x, y in points]
    openings = [{"kind": "door", "start": at[4], "end": at[5]}, {"kind": "window", "start": at[6], "end": at[7]}]
    scene = Scene(Room.of({"type": type, "outline": at[:4], "openings": openings}), ontology)
    return scene, propose(scene)


def share(spans, role, thing):
    return sum(
        span.probability
        for span in spans
        if span.role == role and thing.box.footprint.distance(shapely.LineString(span[:2]).centroid) < 0.01
    )


@pytest.mark.parametrize("type", ["bedroom", "garage", "no such type", None])
def test_every_role_has_several_spans_on_the_walls(ontology, type):
    scene, found = spans(ontology, type, 33)
    for role in roles(ontology):
        chances = [span.probability for span in found if span.role == role]
        assert len(chances) > 1 and sum(chances) == pytest.approx(1) and chances == sorted(chances, reverse=True)
    assert all(scene.floor.exterior.buffer(1e-6).covers(shapely.LineString(span[:2])) for span in found)


@pytest.mark.parametrize("degrees", [0, 33, 180])
def test_nothing_goes_in_the_doorway_and_a_desk_likes_the_window_more_than_a_wardrobe(ontology, degrees):
    scene, found = spans(ontology, degrees=degrees)
    door, window = scene.openings
    assert not any(share(found, role, door) for role in ("bed", "wardrobe", "desk"))
    assert share(found, "desk", window) > 0.2 > share(found, "wardrobe", window)


def test_a_room_with_no_outline_gets_none(ontology):
    assert propose(Scene(Room(type="bedroom"), ontology)) == []
