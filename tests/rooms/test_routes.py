import random

import numpy as np
import shapely

from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.model import Room
from roomwise.rooms.routes import AMPLE_M, Routes
from roomwise.rooms.scene import Scene


def test_the_narrowest_point_is_the_widest_disc_that_gets_through(ontology):
    """Checked against a slower method: shrinking the free floor until the two ends come apart."""
    rng, ends, pinched = random.Random(0), [(0.8, 0.8), (6.2, 4.2)], 0
    for _ in range(60):
        objects = [
            {
                "label": "wardrobe",
                "center": [rng.uniform(2.6, 4.4), rng.uniform(0, 5), 0.5],
                "size": [rng.uniform(0.3, 1.9), rng.uniform(0.2, 0.8), 1],
                "yaw": rng.choice([0, 90, rng.uniform(0, 360)]),
            }
            for _ in range(rng.randint(3, 9))
        ]
        scene = Scene(Room.of({"outline": [[0, 0], [7, 0], [7, 5], [0, 5]], "objects": objects}), ontology)
        start, goal = (np.array([complex(*end)]) for end in ends)
        (gap,) = Routes(Floorspace(scene)).narrowest(start, [goal])
        free = scene.floor.difference(shapely.union_all([thing.box.footprint for thing in scene.objects]))
        assert gap.width < 0.02 or joins(free, ends, gap.width - 0.01)
        assert gap.width == AMPLE_M or not joins(free, ends, gap.width + 0.01)
        pinched += 0 < gap.width < AMPLE_M
    assert pinched > 20


def joins(free, ends, width):
    return any(part.contains(shapely.MultiPoint(ends)) for part in shapely.get_parts(free.buffer(-width / 2)))
