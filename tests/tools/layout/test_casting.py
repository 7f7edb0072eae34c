from pathlib import Path

import pytest
import shapely

from benchmarks.layout_limits import shape
from roomwise.ontology import shipped
from roomwise.readers import read_path
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Context
from roomwise.tools.layout.brief import Brief, Wish
from roomwise.tools.layout.inventory import Inventory
from roomwise.tools.layout.solving import solve
from roomwise.tools.layout.wishes import is_met

LIVING_ROOM = Path(__file__).parents[3] / "examples" / "living-room.json"


def part_of(size, company):
    table = {"id": "it", "label": "table", "size": size, "center": (2, 2, size[2] / 2), "yaw": 0}
    others = [{"label": one} if isinstance(one, str) else one for one in company]
    room = Room.of({"outline": [(0, 0), (5, 0), (5, 4), (0, 4)], "objects": [table, *others]})
    movers = Inventory(Scene(room, shipped()), Brief()).movers
    return next(unit.piece.kind.id for unit in movers if unit.piece.thing.id == "it")


def office_chair(y):
    return {"label": "office chair", "center": (2, y, 0.5), "yaw": 0}


@pytest.mark.parametrize(
    ("size", "company", "part"),
    [
        ((1.3, 0.6, 0.5), ["sofa", {"label": "tv", "size": (1, 0.2, 0.6), "center": (2, 2, 0.8)}], "tv-stand"),
        ((1.3, 0.6, 0.5), ["sofa"], "coffee-table"),
        ((1.3, 0.6, 0.5), ["sofa", "coffee table"], "console-table"),
        ((0.45, 0.45, 0.55), ["bed"], "nightstand"),
        ((0.6, 0.4, 0.65), ["sofa"], "side-table"),
        ((1.2, 0.35, 0.8), ["chair", "chair"], "console-table"),
        ((1.4, 0.8, 0.75), ["chair", "chair", "office chair"], "dining-table"),
        ((1.4, 0.8, 0.75), ["chair"], "desk"),
        ((1.8, 0.7, 0.75), [office_chair(1.4), office_chair(2.6)], "desk"),
    ],
)
def test_a_bare_table_gets_its_part_from_its_size_its_load_and_its_company(size, company, part):
    assert part_of(size, company) == part


def test_a_loosely_labelled_living_room_is_laid_out_as_a_person_would():
    room = read_path(LIVING_ROOM, shipped())[0]
    scene = Scene(solve(Context(Scene(room, shipped())), Brief(), 1).layouts[0].room, shipped())
    sofa, tv, rug = (scene.of(kind)[0].item for kind in ("sofa", "tv", "rug"))
    assert is_met(scene, Wish("tv", "opposite", "sofa"))
    assert shape(sofa).distance(shape(tv)) > 1.3
    assert (tv.yaw - sofa.yaw) % 360 == pytest.approx(180, abs=1)
    assert shape(rug).intersects(shape(sofa))
    dining = shape(max(scene.of("table"), key=lambda table: table.volume).item)
    chairs = [shape(chair.item) for chair in scene.of("chair") if not chair.is_a("armchair")]
    assert shapely.union_all(chairs).centroid.distance(dining.centroid) < 0.05
