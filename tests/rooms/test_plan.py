import math
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from roomwise.rooms.geometry import Box, heading
from roomwise.rooms.model import Room
from roomwise.rooms.plan import draw
from roomwise.rooms.plan.shell import WALL_M
from roomwise.rooms.plan.symbols import SYMBOLS, symbol_of
from roomwise.rooms.scene import Scene
from roomwise.units import Units

SQUARE = [[0, 0], [4, 0], [4, 3], [0, 3]]
DOOR = {"kind": "door", "start": [1, 0], "end": [1.8, 0]}


@pytest.fixture(scope="module")
def plan(ontology):
    def plan(room=None, units=None, **fields):
        scene = Scene(room or Room.of({"outline": SQUARE, **fields}), ontology)
        return ElementTree.fromstring(draw(scene, units or Units()))

    return plan


def classed(svg, name):
    return [element for element in svg.iter() if name in element.get("class", "").split()]


def texts(*elements):
    return [text.text for element in elements for text in element.findall(".//{*}text")]


def numbers(text):
    return [float(number) for number in re.findall(r"-?\d+\.?\d*(?:e-?\d+)?", text)]


def points(text):
    values = numbers(text)
    return list(zip(values[::2], values[1::2], strict=True))


def to_page(svg, x, y):
    a, b, c, d, e, f = numbers(classed(svg, "rw-room")[0].get("transform"))
    return a * x + c * y + e, b * x + d * y + f


def wall_area(svg):
    rings = [shapely.Polygon(points(ring)) for ring in classed(svg, "rw-wall")[0].get("d").split("Z")[:-1]]
    return rings[0] - rings[1] if len(rings) == 2 and rings[0].contains(rings[1]) else shapely.union_all(rings)


def is_dashed(group):
    return any(part.get("stroke-dasharray", "none") != "none" for part in group.iter())


def item(label, x=2, y=1.5, size=(1, 1, 0.5), bottom=0, **more):
    return {"label": label, "center": [x, y, bottom + size[2] / 2], "size": size, "yaw": 0, **more}


def test_each_part_is_one_titled_group_with_a_label(plan, bedroom):
    svg = plan(bedroom)
    groups = svg.findall(".//*[@data-id]")
    ids = sorted(part.id for part in bedroom.parts)
    assert sorted(group.get("data-id") for group in groups) == ids
    assert sorted(label.get("data-label-for") for label in svg.findall(".//*[@data-label-for]")) == ids
    assert all(group.find("{*}title").text and group in list(classed(svg, "rw-room")[0]) for group in groups)
    assert len(classed(svg, "rw-object")) == len(bedroom.objects)


def test_it_can_share_a_page_and_be_restyled(plan, bedroom):
    for element in plan(bedroom).iter():
        assert element.tag.split("}")[1] in {"svg", "g", "title", "path", "rect", "circle", "text"}
        assert not {"id", "style", "href"} & set(element.attrib)


def test_the_room_group_is_in_metres_with_y_up(plan):
    svg = plan()
    assert points(classed(svg, "rw-floor")[0].get("d")) == [tuple(corner) for corner in SQUARE]
    (x0, y0), (x1, y1) = to_page(svg, 0, 0), to_page(svg, 1, 1)
    assert x1 - x0 == pytest.approx(y0 - y1) and x1 > x0


def test_a_scan_at_any_angle_is_squared_to_the_page(plan):
    frame = Box((50, -20, 0), (1, 1, 1), 27)
    corners = [frame.point(*corner) for corner in SQUARE]
    svg = plan(outline=corners)
    assert to_page(svg, *corners[0])[1] == pytest.approx(to_page(svg, *corners[1])[1], abs=0.1)


def test_title_and_dimensions_are_in_the_readers_units(plan, bedroom):
    assert texts(*classed(plan(bedroom), "rw-title")) == ["Bedroom", "14.3 m² · ceiling 2.5 m"]
    imperial = plan(bedroom, Units("imperial"))
    assert {"13 ft 9 in", "11 ft 2 in", "63 × 79 in"} <= set(texts(imperial))
    assert texts(*classed(imperial, "rw-scale"))[-1].endswith("ft")


def test_every_wall_of_an_l_is_dimensioned_but_not_a_notch(plan):
    outline = [[0, 0], [1, 0], [1, -0.1], [1.1, -0.1], [1.1, 0], [5, 0], [5, 2.5], [3, 2.5], [3, 4], [0, 4]]
    said = texts(*classed(plan(outline=outline), "rw-dimension"))
    assert sorted(said) == ["1 m", "1.5 m", "2 m", "2.5 m", "3 m", "3.9 m", "4 m"]


@pytest.mark.parametrize("off", [0, -0.1])
def test_walls_stand_outside_the_outline_and_a_door_cuts_them(plan, off):
    solid = wall_area(plan(openings=[{"kind": "door", "start": [1, off], "end": [1.8, off]}]))
    assert solid.intersection(shapely.Polygon(SQUARE)).area == 0
    assert solid.area == pytest.approx((14 - 0.8) * WALL_M + 4 * WALL_M**2)


@pytest.mark.parametrize("outline", [SQUARE, SQUARE[::-1]])
@pytest.mark.parametrize(("hinge", "x"), [("start", 1), ("end", 1.8)])
@pytest.mark.parametrize(("swing", "y"), [("in", 0.8), ("out", -0.8 - WALL_M)])
def test_a_known_door_swings_from_its_hinge(plan, outline, hinge, x, swing, y):
    svg = plan(outline=outline, openings=[{**DOOR, "hinge": hinge, "swing": swing}])
    (door,), (arc,) = classed(svg, "rw-opening"), classed(svg, "rw-swing")
    *origin, yaw = numbers(door.find("{*}g").get("transform"))
    assert Box((*origin, 0), (0, 0, 0), yaw).point(*numbers(arc.get("d"))[:2]) == pytest.approx((x, y))
    assert not is_dashed(door)


@pytest.mark.parametrize(
    ("known", "arcs"),
    [({}, 2), ({"hinge": "end"}, 1), ({"hinge": "end", "swing": "in", "basis": {"hinge": "assumed"}}, 1)],
)
def test_an_unknown_swing_is_dashed_and_explained(plan, known, arcs):
    svg = plan(openings=[DOOR | known])
    assert [is_dashed(arc) for arc in classed(svg, "rw-swing")] == [True] * arcs
    assert any("Dashed swing" in text for text in texts(svg))


def test_two_open_sides_leave_no_post_between_them(plan):
    sides = [{"kind": "opening", "start": [4, 0], "end": end} for end in ([2, 0], [4, 2])]
    assert wall_area(plan(openings=sides)).distance(shapely.Point(4, 0)) == pytest.approx(2)


def test_assumed_sizes_are_dashed(plan):
    objects = [item("desk"), item("sofa", basis={"size": "assumed"}), {"label": "bed", "center": [2, 2, 0.3]}]
    dashed = {group.get("data-id") for group in classed(plan(objects=objects), "rw-object") if is_dashed(group)}
    assert dashed == {"sofa-1", "bed-1"}


def test_stacking_follows_the_room_not_the_file(plan):
    objects = [
        item("pendant lamp", size=(0.4, 0.4, 0.3), bottom=1.9),
        item("vase", size=(0.1, 0.1, 0.1), bottom=0.75),
        item("dining table", size=(1.6, 0.9, 0.75)),
        item("chair", y=1, size=(0.45, 0.5, 0.95)),
        item("rug", size=(3, 2, 0.01)),
    ]
    drawn = [group.get("data-id") for group in classed(plan(objects=objects), "rw-object")]
    assert drawn == ["rug-1", "chair-1", "dining-table-1", "vase-1", "pendant-lamp-1"]


def test_a_sink_shows_through_its_worktop(plan):
    objects = [item("sink", size=(0.5, 0.4, 0.2), bottom=0.68), item("worktop", size=(2, 0.6, 0.04), bottom=0.86)]
    assert [group.get("data-id") for group in classed(plan(objects=objects), "rw-object")] == ["worktop-1", "sink-1"]


@pytest.mark.parametrize(("end", "expected"), [(1.8, {"4 m", "3 m"}), (3, {"4 m", "3 m", "2 m", "1 m"})])
def test_a_doorway_does_not_break_its_wall_but_an_alcove_does(plan, end, expected):
    outline = [[0, 0], [1, 0], [1, -0.08], [end, -0.08], [end, 0], *SQUARE[1:]]
    assert set(texts(*classed(plan(outline=outline, openings=[DOOR]), "rw-dimension"))) == {*expected, "80 cm"}


@pytest.mark.parametrize(("colour", "ink"), [("#101040", "#ffffff"), ("#f0e0a0", "#000000")])
def test_labels_contrast_with_the_objects_own_colour(plan, colour, ink):
    svg = plan(objects=[item("table", color=colour)])
    assert classed(svg, "rw-object")[0].find(".//{*}path").get("fill") == colour
    assert classed(svg, "rw-label")[0].find(".//{*}text").get("fill") == ink


def test_small_things_get_a_number_and_a_key(plan):
    svg = plan(objects=[item("paperweight", x, size=(0.08, 0.08, 0.05)) for x in (1, 2)])
    assert texts(*classed(svg, "rw-number")) == ["1", "1"]
    assert texts(*classed(svg, "rw-key")) == ["1", "paperweight"]


def test_symbols_are_for_real_kinds_and_are_inherited(ontology):
    assert set(SYMBOLS) <= set(ontology.kinds)
    assert symbol_of(ontology.kinds["king-bed"]) is SYMBOLS["bed"]
    assert symbol_of(ontology.kinds["armchair"]) is not SYMBOLS["chair"]


def test_things_with_no_position_wait_in_the_tray(plan):
    svg = plan(objects=[{"label": "bed"}, {"label": "zorblet"}, item("desk")], openings=[{"kind": "window"}])
    (tray,) = classed(svg, "rw-tray")
    assert {group.get("data-id") for group in classed(tray, "rw-unplaced")} == {"bed-1", "zorblet-1", "window-1"}
    assert {"Not placed", "size not known"} <= set(texts(tray))
    assert [group.get("data-id") for group in classed(classed(svg, "rw-room")[0], "rw-object")] == ["desk-1"]


@pytest.mark.parametrize("objects", [[], [item("bed")], [{"label": "bed"}]])
def test_a_room_with_no_outline_says_so(plan, objects):
    svg = plan(outline=None, objects=objects)
    assert not classed(svg, "rw-wall") and len(classed(svg, "rw-object")) == len(objects)
    assert any("outline isn't known" in text for text in texts(svg))


def test_names_stay_text(plan):
    words = '<b>"a" & b</b>'
    svg = plan(name=words, objects=[item(words, size=(2, 1, 1), id=words)])
    assert texts(svg).count(words) == 2
    assert classed(svg, "rw-object")[0].get("data-id") == words


_objects = st.builds(
    item,
    st.sampled_from([*SYMBOLS, "a thing with rather a long name", "書棚"]),
    st.floats(-3, 3),
    st.floats(-3, 3),
    st.tuples(st.floats(0.01, 2.5), st.floats(0, 2.5), st.floats(0.01, 2)),
    yaw=st.floats(-360, 360),
)


@given(st.lists(st.floats(0.5, 6), min_size=3, max_size=12), st.lists(_objects, max_size=15))
def test_any_room_fits_its_page_with_labels_apart(plan, radii, objects):
    outline = [[r * part for part in heading(360 * i / len(radii))] for i, r in enumerate(radii)]
    svg = plan(outline=outline, objects=objects)
    page = shapely.box(*numbers(svg.get("viewBox")))
    corners = [*outline, *(o["center"][:2] for o in objects)]
    assert all(page.contains(shapely.Point(to_page(svg, *corner))) for corner in corners)
    patches = []
    for label in classed(svg, "rw-label"):
        x, y, angle, px, _ = numbers(label.find("{*}g").get("transform"))
        if (rect := label.find(".//{*}rect")) is None:
            patches.append(shapely.Point(x, y).buffer(float(label.find("{*}g/{*}circle").get("r")) * px))
        else:
            size = float(rect.get("width")) * px, float(rect.get("height")) * px, 0
            patches.append(Box((x, y, 0), size, angle).footprint)
    assert len(patches) == len(objects)
    assert all(math.isclose(a.intersection(b).area, 0, abs_tol=1e-6) for a, b in combinations(patches, 2))
