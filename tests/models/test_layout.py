import cmath
import math
import subprocess
import sys

import numpy as np
import pytest
import shapely
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from roomwise.models.layout import Classifier, Plan
from roomwise.models.layout.cuts import LONG, Mark, choose, long_walls
from roomwise.models.layout.views import View
from roomwise.models.layout.walls import Ring, Surface, code
from roomwise.rooms.model import Room
from roomwise.training.layout.examples import labels

ELL = [(0, 0), (7, 0), (7, 3), (4.5, 3), (4.5, 5), (0, 5)]
OPENINGS = [("door", (0, 0.2), (0, 1.0)), ("window", (1, 5), (2.5, 5))]
CLASSIFIER = Classifier()


def ring(outline=ELL, openings=OPENINGS, move=lambda z: z):
    def moved(point):
        z = move(complex(*point))
        return z.real, z.imag

    parts = [{"kind": kind, "start": moved(start), "end": moved(end)} for kind, start, end in openings]
    return Ring.of(Room.of({"outline": [moved(point) for point in outline], "openings": parts}))


def readings(ring, mirrored=False):
    views = (View(turns, mirrored, (n + 0.5) / len(ring)) for turns in range(4) for n in range(len(ring)))
    return {tuple(view.codes(ring)) for view in views}


def test_the_papers_example():
    assert code(Surface.WALL, 0b01, 4.0) == 0b000_01_0101000 == 168
    assert 168 in ring([(0, 0), (3, 0), (3, 4), (0, 4)], []).codes


def test_a_length_past_the_codes_reach_leaves_its_other_fields_alone():
    assert code(Surface.WALL, 0, 150) == 127
    assert code(Surface.DOOR, 3, 150) < 4096


def test_openings_are_segments_of_their_own():
    walls = ring()
    assert walls.lengths[walls.surfaces == Surface.DOOR] == pytest.approx([0.8])
    assert walls.lengths[walls.surfaces == Surface.WINDOW] == pytest.approx([1.5])
    assert walls.lengths.sum() == pytest.approx(24)


def test_a_door_outranks_the_window_round_it_and_a_stray_opening_is_ignored():
    walls = ring(openings=[("door", (2, -0.1), (3, -0.1)), ("window", (1, 0), (4, 0)), ("door", (2, 2), (3, 2))])
    assert walls.surfaces[walls.surfaces > 0].tolist() == [Surface.WINDOW, Surface.DOOR, Surface.WINDOW]


def test_a_slanted_wall_is_marked():
    walls = ring([(1, 0), (4, 0), (4, 3), (0, 3), (0, 1)], [])
    assert walls.lengths[walls.surfaces == Surface.SLANTED_WALL] == pytest.approx([math.sqrt(2)])


@pytest.mark.parametrize("degrees", [17, 45, 90, 200])
def test_views_are_the_codes_of_the_room_turned_and_mirrored(degrees):
    turn = cmath.rect(1, math.radians(degrees))
    assert tuple(ring(move=lambda z: z * turn + 90).codes) in readings(ring())
    assert tuple(ring(move=lambda z: z.conjugate() * turn).codes) in readings(ring(), mirrored=True) - readings(ring())


def test_a_long_wall_has_a_candidate_across_from_each_corner_and_jamb():
    wall = next(wall for wall in long_walls(ring()) if wall.stops[-1] == pytest.approx(7))
    marks = dict(zip(wall.stops.round(2), wall.marks, strict=True))
    assert (marks[1.0], marks[2.5], marks[4.5], marks[7.0]) == (Mark.JAMB, Mark.JAMB, Mark.CORNER, Mark.END)
    assert (wall.depths[0], wall.depths[-1]) == pytest.approx((5, 3))
    assert wall.codes.max() < 2**16
    assert wall.mirrored.mirrored.codes.tolist() == wall.codes.tolist()
    assert choose(wall, np.where(wall.marks == Mark.CORNER, 0.4, 0.1) + (wall.stops == 2.5) / 10) == [2.5, 4.5]


def sound(walls):
    divided, chances, parts = CLASSIFIER.label([Plan(walls, ["bedroom"])])[0]
    assert divided.lengths.sum() == pytest.approx(walls.lengths.sum())
    assert all(divided.lengths[divided.surfaces < Surface.PASSAGE] < LONG + 1e-3)
    assert chances.sum(axis=1) == pytest.approx(1, abs=1e-3)
    assert np.isfinite(parts).all()


@pytest.mark.parametrize(
    "outline",
    [
        [(0, 0), (200, 0), (200, 200), (0, 200)],
        [(0, 0), (60, 0), (60, 0.01), (0, 0.01)],
        [(0, 0), (0.2, 0), (0, 0.2)],
        [(0, 0), (0, 0), (2, 0), (4, 0), (4, 3), (4, 3), (0, 3), (0, 0)],
        [(5 * math.cos(n * math.tau / 2000), 5 * math.sin(n * math.tau / 2000)) for n in range(2000)],
        [*((n / 10, 0.5 * (n % 2)) for n in range(999)), (99.8, 6), (0, 6)],
    ],
    ids=["hangar", "slit", "speck", "repeats", "round", "saw"],
)
def test_odd_rooms_are_labelled(outline):
    sound(ring(outline))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.floats(0.1, 30), min_size=3, max_size=60))
def test_any_star_is_labelled(radii):
    corners = [cmath.rect(radius, n * math.tau / len(radii)) for n, radius in enumerate(radii)]
    outline = [(z.real, z.imag) for z in corners]
    assume(shapely.Polygon(outline).is_valid)
    sound(ring(outline, [("door", *outline[:2]), ("window", *outline[1:3])]))


def test_a_batch_gives_what_each_plan_gives_alone():
    plans = [Plan(ring(), ["bedroom"]), Plan(ring(ELL[:3], []), ["no such type"]), Plan(ring(), ["kitchen"])]
    for plan, together in zip(plans, CLASSIFIER.label(plans), strict=True):
        assert together.labels == pytest.approx(CLASSIFIER.label([plan])[0].labels, abs=1e-4)


def test_the_shipped_labels_are_the_ontologys(ontology):
    assert CLASSIFIER.labels == labels(ontology), "run `roomwise train layout`"


def test_it_runs_without_torch():
    script = "import sys, roomwise.models.layout as m; m.Classifier().labels; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
