import gzip
import json
import math
import zipfile

import pytest
import shapely

from roomwise.errors import BadInput, TooLarge
from roomwise.readers import read, read_path
from roomwise.rooms.scene import Scene


def tag(element, /, *children, **attributes):
    written = " ".join(f'{key}="{value}"' for key, value in attributes.items())
    return f"<{element} {written}>{''.join(children)}</{element}>"


def room(*corners, **attributes):
    return tag("room", *(tag("point", x=x, y=y) for x, y in corners), **attributes)


def wall(a, b, **attributes):
    return tag("wall", xStart=a[0], yStart=a[1], xEnd=b[0], yEnd=b[1], thickness=10, height=240, **attributes)


def piece(name, x=100, y=100, *children, element="pieceOfFurniture", **attributes):
    return tag(element, *children, name=name, x=x, y=y, **{"width": 80, "depth": 40, "height": 60} | attributes)


WEST = room((5, 5), (395, 5), (395, 295), (5, 295), name="West", floorColor="FF112233")
EAST = room((405, 5), (695, 5), (695, 295), (405, 295), name="East")
CORNERS = [(0, 0), (700, 0), (700, 300), (0, 300), (0, 0)]  # clockwise on the page, so the inside is on the right
SHELL = [wall(CORNERS[i], CORNERS[i + 1], leftSideColor="FF000000", rightSideColor="FFAABBCC") for i in range(4)]
PARTITION = wall((400, 0), (400, 300))


@pytest.fixture
def home(ontology):
    return lambda *parts: read(tag("home", *parts).encode(), "flat.xml", ontology)


def area(room):
    return shapely.Polygon(room.outline).area


def test_centimetres_the_flipped_axis_and_finishes(home):
    desk = piece("Desk", 100, 50, tag("texture", name="Light oak"), angle=math.pi / 2, elevation=10, color="FF8E1D1F")
    west, _ = home(WEST, EAST, *SHELL, PARTITION, desk)
    [item] = west.objects
    assert (item.center, item.size, item.yaw) == ((1, -0.5, 0.4), (0.8, 0.4, 0.6), 90)
    assert (item.color, item.material, item.basis) == ("#8e1d1f", "oak", {})
    assert (west.wall_color, west.floor_color, west.height, west.project) == ("#aabbcc", "#112233", 2.4, "flat")


@pytest.mark.parametrize(("mirrored", "hinge_y"), [("false", -1.1), ("true", -1.9)])
def test_a_door_is_in_both_rooms_and_swings_into_one(home, mirrored, hinge_y):
    sash = tag("sash", xAxis=0, yAxis=1, width=1, startAngle=0, endAngle=-math.pi / 2)
    door = piece("Tür", 400, 150, sash, element="doorOrWindow", height=200, angle=math.pi / 2, modelMirrored=mirrored)
    [west], [east] = (room.openings for room in home(door, WEST, EAST, *SHELL, PARTITION))
    assert (west.id, west.swing, east.id, east.swing) == ("door-1", "in", "door-1", "out")
    assert (getattr(west, west.hinge), getattr(east, east.hinge)) == ((3.95, hinge_y), (4.05, hinge_y))


@pytest.mark.parametrize(
    ("id", "elevation", "height", "expected"),
    [
        ("window85x123", 90, 120, ("window", False, "east")),
        ("fixedWindow85x123", 0, 220, ("window", False, "east")),
        ("sliderWindow126x200", 0, 210, ("door", True, None)),
        ("doorFrame", 0, 210, ("opening", False, None)),
    ],
)
def test_doors_and_windows_are_told_apart_in_any_language(home, id, elevation, height, expected):
    hole = piece("窓", 200, 0, element="doorOrWindow", catalogId=f"eTeks#{id}", elevation=elevation, height=height)
    [opening] = home(WEST, *SHELL, PARTITION, hole, tag("compass", northDirection=-math.pi / 2))[0].openings
    assert (opening.kind, opening.glazed, opening.faces) == expected
    assert (opening.sill, opening.height) == (elevation / 100, height / 100)


@pytest.mark.parametrize(
    ("name", "id", "kind"),
    [
        ("Lit", "bed140x190", "double-bed"),
        ("Commode", "chest", "dresser"),
        ("Table de chevet", "bedsideTable", "nightstand"),
        ("Coffee table", "bedsideTable", "coffee-table"),
        ("Sliding doors", "slidingDoors", "wardrobe"),
        ("Carpet", "texturableBox", "rug"),
        ("Box", "texturableBox", "building-part"),
        ("Garage door", "texturableBox", "building-part"),
    ],
)
def test_a_kind_comes_from_the_name_and_the_catalogue_together(home, ontology, name, id, kind):
    [thing] = Scene(home(WEST, piece(name, catalogId=f"eTeks#{id}"))[0], ontology).objects
    assert (thing.item.label, thing.kind.id) == (name, kind)


def test_an_edge_with_no_wall_is_an_opening(home):
    [side] = home(WEST, EAST, *SHELL)[0].openings
    assert (side.kind, {side.start, side.end}) == ("opening", {(3.95, -0.05), (3.95, -2.95)})
    assert not home(WEST)[0].openings


def test_a_stairwell_is_open_on_its_own_four_sides_only(home):
    edge = [(5, 5), (695, 5), (695, 295), (5, 295), (5, 5)]
    [landing] = home(room(*edge, (100, 100), (100, 200), (200, 200), (200, 100), (100, 100)), *SHELL)
    assert [round(side.span, 1) for side in landing.openings] == [1, 1, 1, 1]


def test_walls_alone_make_rooms(home):
    assert sorted(map(area, home(*SHELL, PARTITION))) == pytest.approx([2.9 * 2.9, 3.9 * 2.9])
    [bay] = home(wall((0, 0), (400, 0), arcExtent=math.pi), wall((400, 0), (0, 0)))
    assert shapely.Polygon(bay.outline).bounds[3] == pytest.approx(1.95, abs=0.01)


def test_groups_levels_layers_and_strays(home):
    levels = [tag("level", id=id, elevation=z, height=250) for id, z in (("a", 0), ("b", 260), ("layer", 260))]
    floors = [room((0, 0), (400, 0), (400, 300), (0, 300), level=id, name=id) for id in "ab"]
    group = tag("furnitureGroup", tag("furnitureGroup", piece("Bed")), piece("Ghost", visible="false"), level="b")
    others = piece("Lamp", level="layer"), piece("Shelf", 420, 100, level="a"), piece("Bench", 900, 900, level="a")
    assert {r.name: [item.label for item in r.objects] for r in home(*levels, *floors, group, *others)} == {
        "a": ["Shelf"],
        "b": ["Bed", "Lamp"],
        "flat (outside the rooms)": ["Bench"],
    }


def test_a_house_keeps_its_furniture_from_the_garden_beneath_it(home):
    garden = room((-500, -500), (900, -500), (900, 900), (-500, 900), name="Garden")
    assert [len(room.objects) for room in home(garden, WEST, *SHELL, PARTITION, piece("Bed"))] == [0, 1]


@pytest.mark.parametrize(
    ("corners", "expected"),
    [
        ([(0, 0), (400, 400), (400, 0), (0, 400)], 8),
        ([(0, 0), (400, 0), (400, 400), (600, 400), (0, 400)], 16),
        (
            [
                (0, 0),
                (400, 0),
                (400, 400),
                (0, 400),
                (0, 0),
                (100, 100),
                (100, 200),
                (200, 200),
                (200, 100),
                (100, 100),
            ],
            15,
        ),
    ],
    ids=["bow tie", "spike", "stairwell"],
)
def test_a_faulty_polygon_is_mended(home, corners, expected):
    assert area(home(room(*corners))[0]) == pytest.approx(expected, abs=0.1)


def test_bad_values_and_endless_groups_are_refused(home):
    with pytest.raises(BadInput, match="'Bed' has no usable x"):
        home(WEST, piece("Bed", "NaN"))
    with pytest.raises(BadInput, match="'Bed' has a negative width"):
        home(WEST, piece("Bed", width=-1))
    with pytest.raises(TooLarge, match="nested"):
        home(WEST, "<furnitureGroup>" * 99 + "</furnitureGroup>" * 99)


@pytest.mark.parametrize("name", ["SweetHome3DExample6.sh3d", "salamek-myHome.sh3d"])
def test_the_java_entry_gives_the_same_rooms_as_the_xml(data, ontology, tmp_path, name):
    path = data / "rooms" / "sh3d" / name
    with zipfile.ZipFile(path) as both, zipfile.ZipFile(tmp_path / name, "w") as old:
        old.writestr("Home", both.read("Home"))
    for java, xml in zip(read_path(tmp_path / name, ontology), read_path(path, ontology), strict=True):
        assert flat(java.to_file()) == pytest.approx(flat(xml.to_file()), abs=0.002)


def flat(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    return [leaf for part in value for leaf in flat(part)] if isinstance(value, list) else [value]


def test_hinges_and_swings_agree_with_an_independent_conversion(data, ontology):
    lines = gzip.decompress((data / "layouts/sweethome3d/rooms.jsonl.gz").read_bytes()).splitlines()
    rows = [json.loads(line) for line in lines]
    homes = {house: read_path(data / f"rooms/sh3d/{house}.xml", ontology) for house in {row["house"] for row in rows}}
    agreed = []
    for row in rows:
        floor = shapely.Polygon(row["outline"]).buffer(0)
        ours = min(homes[row["house"]], key=lambda room: (floor ^ shapely.Polygon(room.outline)).area)
        for [swing] in (door["swings"] for door in row["openings"] if len(door.get("swings", ())) == 1):
            door = min(
                (o for o in ours.openings if o.hinge), key=lambda o: math.dist(getattr(o, o.hinge), swing["hinge"])
            )
            inwards = floor.contains(shapely.LineString([swing["hinge"], swing["open"]]).centroid)
            agreed.append(
                math.dist(getattr(door, door.hinge), swing["hinge"]) < 0.4 and (door.swing == "in") == inwards
            )
    assert len(agreed) > 50
    assert all(agreed)
