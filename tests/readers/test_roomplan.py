import json
import math

import pytest
import shapely

from roomwise.errors import BadInput
from roomwise.readers import read, read_path
from roomwise.rooms.scene import Scene

CORNERS = [(0, 0), (5, 0), (5, 2), (3, 2), (3, 4), (0, 4)]  # an L, which differs from its mirror image
TURN, GROUND = math.radians(25), -1.3


def world(x, y, z):
    return [7 + x * math.cos(TURN) - y * math.sin(TURN), z + GROUND, -(x * math.sin(TURN) + y * math.cos(TURN))]


def entity(category, centre, dimensions, along=0.0, **rest):
    """`along` is the bearing of its own x on the plan; its front is then 90° clockwise of that."""
    cos, sin = math.cos(math.radians(along) + TURN), math.sin(math.radians(along) + TURN)
    transform = [cos, 0, -sin, 0, 0, 1, 0, 0, sin, 0, cos, 0, *world(*centre), 1]
    return {"category": {category: {}}, "dimensions": dimensions, "transform": transform, **rest}


def wall(a, b):
    along = math.degrees(math.atan2(b[1] - a[1], b[0] - a[0]))
    return entity("wall", ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2, 1.2), [math.dist(a, b), 2.4, 0], along)


@pytest.fixture
def scan():
    floor = {"dimensions": [5, 4, 0], "polygonCorners": [[*world(x, y, 0)[::2], 0] for x, y in CORNERS]}
    floor["transform"] = [1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, GROUND, 0, 1]
    return {
        "walls": [wall(a, b) for a, b in zip(CORNERS, CORNERS[1:] + CORNERS[:1], strict=True)],
        "floors": [floor],
        "doors": [entity("door", (3, 1, 1), [0.8, 2, 0], 90)],
        "windows": [entity("window", (4, 0, 1.5), [1, 1, 0])],
        "objects": [
            entity("table", (1, 3, 0.2), [1, 0.4, 0.5], attributes={"TableType": "coffee"}),
            entity("washerDryer", (4.5, 1, 0.4), [0.6, 0.8, 0.6], 270) | {"category": "washerDryer"},
        ],
        "sections": [{"label": "livingRoom", "center": world(1, 1, 1)}],
    }


@pytest.fixture
def rooms(ontology):
    return lambda scan: read(json.dumps(scan).encode(), "scan.json", ontology)


def test_a_turned_room_comes_out_square_unmirrored_and_on_the_floor(scan, rooms):
    [room] = rooms(scan)
    assert shapely.Polygon(room.outline).equals(shapely.Polygon(CORNERS))
    assert (room.name, room.type, room.height, room.basis["outline"]) == ("scan", "living-room", 2.4, "measured")
    table, washer = room.objects
    assert (table.kind, table.center, table.size, table.yaw) == ("coffee-table", (1, 3, 0.2), (1, 0.5, 0.4), 180)
    assert (washer.label, washer.yaw, washer.basis_of("width")) == ("washer dryer", 90, "measured")
    window = room.openings[1]
    assert ({window.start, window.end}, window.sill, window.height) == ({(3.5, 0), (4.5, 0)}, 1, 1)


def test_a_scan_says_nothing_about_what_it_cannot_detect(scan, rooms, ontology):
    [room] = rooms(scan)
    assert set(room.surveyed) <= ontology.kinds.keys()
    assert [Scene(room, ontology).lists_all(ontology.kinds[id]) for id in ("bed", "rug")] == [True, False]


@pytest.mark.parametrize(("missing", "basis"), [(0, "measured"), (1, "assumed")])
def test_with_no_floor_the_outline_comes_from_the_walls(scan, rooms, missing, basis):
    [room] = rooms(scan | {"floors": None, "walls": scan["walls"][missing:]})
    assert shapely.Polygon(room.outline).area == pytest.approx(16, abs=0.02)
    assert (room.basis["outline"], room.objects[0].center[2]) == (basis, 0.2)


def test_a_floor_is_split_only_where_there_is_a_room_on_each_side_of_a_wall(scan, rooms):
    scan["walls"].append(wall((3, 0.05), (3, 2)))
    assert len(rooms(scan)) == 1
    scan["sections"].append({"label": "kitchen", "center": world(4, 1, 1)})
    found = {room.name: room for room in rooms(scan)}
    assert {name: round(shapely.Polygon(r.outline).area, 1) for name, r in found.items()} == {
        "Living room": 12,
        "Kitchen": 4,
    }
    assert [part.id for part in found["Kitchen"].parts] == ["washer-dryer-1", "door-1", "window-1"]
    assert [part.id for part in found["Living room"].parts] == ["table-1", "door-1"]


def test_a_structure_is_counted_once(scan, rooms):
    assert [len(room.objects) for room in rooms(scan | {"rooms": [scan, scan]})] == [2, 2]


def test_storeys_stay_apart(scan, rooms):
    def upstairs(node):
        return node | {"story": 1, "transform": [v + 2.7 * (i == 13) for i, v in enumerate(node["transform"])]}

    for key in ("walls", "floors", "objects"):
        scan[key] += [upstairs(node) for node in scan[key]]
    below, above = rooms(scan)
    assert below.objects == above.objects
    assert (len(below.openings), len(above.openings)) == (2, 0)


def test_a_damaged_scan_is_refused_with_the_place(scan, rooms):
    scan["objects"][1]["transform"].pop()
    with pytest.raises(BadInput, match=r"RoomPlan scan: objects\[1\].transform"):
        rooms(scan)


def test_real_beds_sofas_and_toilets_face_into_the_room(data, ontology):
    paths = [path for path in data.glob("rooms/roomplan/*.json") if path.name != "expected.json"]
    scenes = [Scene(room, ontology) for path in paths for room in read_path(path, ontology)]
    boxes = [(scene.floor, thing.box) for scene in scenes for thing in scene.of("bed", "sofa", "toilet")]
    assert len(boxes) > 10
    assert all(floor.contains(shapely.Point(box.point(0, box.size[1] / 2 + 0.2))) for floor, box in boxes)
