from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest
import shapely
from pyoxigraph import RdfFormat, parse
from shapely import affinity

from benchmarks.layout_limits import broken, is_square, shape
from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.ontology import Ontology, shipped
from roomwise.rooms.model import Item, Room
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Context
from roomwise.tools.layout.brief import Brief, Span, Wish, Zone
from roomwise.tools.layout.costing import Costing
from roomwise.tools.layout.inventory import Inventory
from roomwise.tools.layout.problem import Arranging
from roomwise.tools.layout.site import Site
from roomwise.tools.layout.slots import Ground
from roomwise.tools.layout.solving import solve
from roomwise.tools.registry import Unanswerable

BEDROOM = ["double bed", "nightstand", "nightstand", "wardrobe", "dresser", "desk", "office chair"]
LIVING = ["sofa", "coffee table", "armchair", "tv stand", "tv", "bookcase", "floor lamp", "rug"]
DINING = ["dining table", *["chair"] * 4, "sideboard", "plant", "painting"]
KITCHEN = ["kitchen sink", "cooker", "fridge", "dishwasher", "kitchen cabinet", "kitchen cabinet", "bin"]
DOOR = {"kind": "door", "start": (0.2, 0), "end": (1.0, 0)}


def room(width, depth, objects, **more):
    window = {"kind": "window", "start": (width / 2 - 0.6, depth), "end": (width / 2 + 0.6, depth)}
    outline = [(0, 0), (width, 0), (width, depth), (0, depth)]
    objects = [{"label": one} if isinstance(one, str) else one for one in objects]
    return Room.of({"outline": outline, "openings": [DOOR, window], "objects": objects, **more})


def solved(room, brief=None, most=1, ontology=None, **options):
    return solve(Context(Scene(room, ontology or shipped())), brief or Brief(), most, **options)


def objects(layout):
    return {item.id: item for item in layout.room.objects}


def gap(layout, one, other):
    return shape(objects(layout)[one]).distance(shape(objects(layout)[other]))


def odd_room(random):
    """Square, L-shaped, slanted or long; turned any way; with or without a door and a pinned piece."""
    w, d = random.uniform(2.6, 6), random.uniform(2.6, 5)
    outline = random.choice(
        [
            [(0, 0), (w, 0), (w, d), (0, d)],
            [(0, 0), (w + 2, 0), (w + 2, d * 0.6), (w, d * 0.6), (w, d + 1), (0, d + 1)],
            [(0, 0), (w, 0), (w + 1, d + 0.7), (0, d)],
            [(0, 0), (3 * w, 0), (3 * w, 2.5), (0, 2.5)],
        ]
    )
    yaw = random.choice([0, random.uniform(0, 360)])

    def turned(*point):
        return affinity.rotate(shapely.Point(point), yaw, origin=(0, 0)).coords[0]

    start, hinge = random.uniform(0.1, w - 1.1), random.choice([None, "start", "end"])
    door = {"kind": "door", "start": turned(start, 0), "end": turned(start + 0.95, 0), "hinge": hinge}
    window = {"kind": "window", "start": turned(0, 1.2), "end": turned(0, 2.2)}
    labels = random.choice([BEDROOM, LIVING, DINING, KITCHEN])
    labels = [*labels, *random.sample(["piano", "cot", "bench", "table lamp", "mirror", "bath", "cat tree"], 2)]
    pinned = {"label": "trunk", "center": (*turned(w / 2, 2.2), 0.24), "yaw": yaw, "pinned": True}
    return Room.of(
        {
            "outline": [turned(*point) for point in outline],
            "openings": [window, *[door] * (random.random() < 0.85)],
            "objects": [
                *({"label": label} for label in labels),
                *[{**pinned, "size": (0.9, 0.45, 0.48)}] * random.getrandbits(1),
            ],
        }
    )


@pytest.mark.parametrize("seed", range(12))
def test_every_layout_is_valid_and_accounts_for_every_item(seed):
    before, wheelchair = odd_room(Random(seed)), seed % 4 == 3
    solution = solved(before, Brief(profile="wheelchair-accessible" if wheelchair else None), most=2, seed=seed)
    moved = {item.id for item in before.objects if not item.pinned}
    assert solution.layouts
    assert all(why for _, why in solution.unplaced)
    for layout in solution.layouts:
        assert not broken(layout.room, moved, 0.915 if wheelchair else 0.55)
        ids = [*objects(layout), *(item.id for item, _ in solution.unplaced)]
        assert sorted(ids) == sorted(item.id for item in before.objects)
        assert all(is_square(layout.room, item) for item in layout.room.objects)
        assert all(objects(layout)[item.id] == item for item in before.objects if item.pinned)
        assert Room.of(layout.room.to_file()).to_file() == layout.room.to_file()


def test_the_independent_check_sees_each_fault():
    def faults(*boxes):
        placed = room(4, 3, [{"label": "box", "center": (x, y, size[2] / 2), "size": size} for x, y, size in boxes])
        return broken(placed, {item.id for item in placed.objects})

    low = (0.5, 0.5, 0.5)
    assert faults((3, 1, low)) == set()
    assert faults((3.9, 1, low)) == {"outside"}
    assert faults((3, 1, low), (3.3, 1, low)) == {"collision"}
    assert "door" in faults((0.9, 0.9, low))
    assert faults((2, 2.5, (0.5, 0.5, 1.4))) == {"window"}
    assert faults((2, 1.5, (3.2, 0.3, 0.5)), (3.7, 2.7, low)) == {"route"}


def test_a_bedroom_gets_three_different_layouts_with_its_groups_together():
    solution = solved(room(4.6, 4, BEDROOM), most=3)
    assert not solution.unplaced
    assert (
        len({(objects(one)["double-bed-1"].center, objects(one)["wardrobe-1"].center) for one in solution.layouts}) == 3
    )
    best = solution.layouts[0]
    assert best.score > 0.95
    assert max(gap(best, "double-bed-1", f"nightstand-{n}") for n in (1, 2)) < 0.1
    assert gap(best, "desk-1", "office-chair-1") < 0.05
    assert objects(best)["desk-1"].basis == {"size": "assumed"}


def test_the_tv_stands_on_its_stand_opposite_the_sofa():
    things = objects(solved(room(5, 4, LIVING)).layouts[0])
    assert things["tv-1"].center[:2] == things["tv-stand-1"].center[:2]
    assert (things["tv-1"].yaw - things["sofa-1"].yaw) % 360 == 180


def test_what_is_on_over_and_under_a_piece_goes_with_it():
    own = [
        {"label": "sofa", "center": (2.5, 2, 0.4), "size": (2, 0.9, 0.8), "yaw": 0},
        {"label": "painting", "center": (2.5, 1.57, 1.5), "size": (0.8, 0.03, 0.6), "yaw": 0},
        {"label": "rug", "center": (2.5, 2.9, 0.005), "size": (2, 1.4, 0.01), "yaw": 10},
        {"label": "sideboard", "center": (4, 1, 0.4), "size": (1.2, 0.4, 0.8), "yaw": 30},
        {"label": "vase", "center": (4, 1, 0.95), "size": (0.15, 0.15, 0.3)},
    ]
    layout = solved(room(5, 4, own)).layouts[0]
    things = objects(layout)
    assert things["sofa-1"].center != own[0]["center"]
    assert things["vase-1"].center[:2] == things["sideboard-1"].center[:2]
    assert gap(layout, "sofa-1", "painting-1") == gap(layout, "sofa-1", "rug-1") == 0
    assert is_square(layout.room, things["rug-1"])


@pytest.mark.parametrize(
    "wish",
    [
        Wish("bed", "opposite", "window"),
        Wish("bed", "under", "window"),
        Wish("desk-1", "beside", "wardrobe"),
        Wish("desk", "away_from", "door"),
        Wish("dresser", "in_corner"),
        Wish("desk", "in_middle"),
        Wish("desk", "near", "window", negated=True),
    ],
)
def test_a_wish_is_met(wish):
    layout = solved(room(5, 4.6, BEDROOM), Brief(wishes=(wish,))).layouts[0]
    assert (layout.met, layout.unmet) == ((wish,), ())


def test_a_wish_that_cant_be_met_is_owned_up_to():
    wish = Wish("wardrobe", "under", "window")
    assert solved(room(4, 3, ["wardrobe"]), Brief(wishes=(wish,))).layouts[0].unmet == (wish,)


def test_the_least_needed_is_left_out_with_a_reason():
    solution = solved(room(2.6, 2.6, [*BEDROOM, "pool table", "whatsit"]))
    reasons = {item.id: why for item, why in solution.unplaced}
    assert {"double-bed-1", "wardrobe-1"} <= objects(solution.layouts[0]).keys()
    assert "route" in reasons["pool-table-1"]
    assert reasons["whatsit-1"] == "I don't know its size"


def test_there_is_no_layout_if_nothing_fits():
    solution = solved(room(1.4, 1.4, ["double bed"]))
    assert not solution.layouts
    assert "inside the walls" in solution.unplaced[0].why


def test_a_pinned_piece_in_the_doorway_is_reported_and_the_rest_laid_out():
    wardrobe = {"label": "wardrobe", "center": (0.6, 0.4, 1), "size": (1.2, 0.6, 2), "yaw": 0, "pinned": True}
    solution = solved(room(4, 4, [wardrobe, "bed"]))
    assert "The wardrobe is in the way of the door." in solution.standing_faults
    assert not solution.unplaced


def test_nothing_goes_behind_a_thin_partition():
    screen = {"label": "room divider", "center": (3.3, 1.5, 1), "size": (2.98, 0.04, 2), "yaw": 90, "pinned": True}
    layouts = solved(room(3.9, 3, [screen, "double bed", "stool", "plant", "bin"]), most=3).layouts
    assert max(item.center[0] for layout in layouts for item in layout.room.objects) == 3.3


def test_small_things_find_a_top_a_wall_or_the_ceiling():
    small = ["cushion", "duvet", "laptop", "mirror", "pendant lamp", "blinds", "tv"]
    solution = solved(room(4, 3.5, ["bed", "desk", *small]))
    assert not solution.unplaced
    assert gap(solution.layouts[0], "bed-1", "duvet-1") == gap(solution.layouts[0], "desk-1", "laptop-1") == 0


def test_a_tall_piece_keeps_clear_of_even_a_small_wall_light():
    corners = [(x, y) for x in (0.3, 2.7) for y in (0.07, 2.93)]
    lights = [{"label": "wall light", "center": (x, y, 1.6), "size": (0.1, 0.14, 0.15)} for x, y in corners]
    assert not broken(solved(room(3, 3, ["wardrobe", *lights])).layouts[0].room, {"wardrobe-1"})


def test_new_chairs_join_a_table_that_stays_and_what_isnt_asked_for_goes():
    table = {"label": "dining table", "center": (2.5, 2, 0.375), "size": (1.6, 0.9, 0.75), "yaw": 0}
    brief = Brief(items=(Item(label="chair"),) * 4, stay=frozenset({"dining-table-1"}))
    layout = solved(room(5, 4, [table, "sofa"]), brief).layouts[0]
    assert "sofa-1" not in objects(layout)
    assert objects(layout)["dining-table-1"].center == table["center"]
    assert max(gap(layout, "dining-table-1", f"chair-{n}") for n in range(1, 5)) < 0.05


def test_a_class_sits_in_rows_facing_the_board():
    before = room(8, 7, [*["pupil desk", "pupil chair"] * 16, "whiteboard", "teacher's desk", "office chair"])
    solution = solved(before)
    things = objects(solution.layouts[0])
    assert not solution.unplaced
    assert not broken(solution.layouts[0].room, set(things))
    assert {(things[f"pupil-chair-{n}"].yaw - things["whiteboard-1"].yaw) % 360 for n in range(1, 17)} == {180}


def test_a_zone_draws_in_what_it_holds():
    zone = Zone("quiet", ((3.5, 2.5), (5, 2.5), (5, 4), (3.5, 4)), ("bean-bag",))
    things = objects(solved(room(5, 4, ["bean bag", "desk", "bookcase"]), Brief(zones=(zone,))).layouts[0])
    inside = {id for id, item in things.items() if shapely.Polygon(zone.outline).contains(shape(item).centroid)}
    assert inside == {"bean-bag-1"}


def test_a_designers_rule_changes_the_layout():
    turtle = """
        @prefix rw: <urn:roomwise:schema:> . @prefix k: <urn:roomwise:kind:> .
        <urn:studio:wardrobe-sides> a rw:Rule ; <http://www.w3.org/2004/02/skos/core#prefLabel> "room by a wardrobe" ;
            rw:measure "clearance" ; rw:subject k:wardrobe ; rw:option "left", "right" ; rw:min 1.2 ; rw:general true ;
            rw:severity "moderate" ; rw:question "Room?" ; rw:topic "the wardrobe" ; rw:good "Yes." ; rw:bad "No." .
    """
    ontology = Ontology(quad.triple for quad in parse(turtle, RdfFormat.TURTLE))

    def to_a_corner(ontology):
        before = room(4.5, 4.5, ["single bed", "wardrobe"])
        wardrobe = shape(objects(solved(before, ontology=ontology).layouts[0])["wardrobe-1"])
        return wardrobe.distance(shapely.MultiPoint(before.outline))

    assert to_a_corner(shipped()) < 0.1
    assert to_a_corner(ontology) >= 1.2


@pytest.mark.parametrize("wall", [((0, 3), (0, 2)), ((5, 2), (5, 3))])
def test_proposals_seed_the_starts(wall):
    inventory = Inventory(Scene(room(5, 5, ["bookcase"]), shipped()), Brief())
    problem = Arranging(Costing(Ground(inventory, Site(inventory), Brief(), 0.55, desperate=False), {}))
    starts = [problem.start(Random(seed), [Span(*wall, "storage", 1.0)]) for seed in range(10)]
    there = [abs(problem.costing.sketch(start).centres[0, 0].real - wall[0][0]) < 0.2 for start in starts]
    assert sum(there) >= 7


def test_a_seed_gives_the_same_layouts_on_any_thread():
    context = Context(Scene(room(4, 3.5, BEDROOM[:4]), shipped()))
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(lambda _: solve(context, Brief(), 2, seed=5), range(3))
    assert all(other == first for other in others)
    assert list(first.trace) == sorted(first.trace, reverse=True)


def test_a_round_room_and_an_empty_one():
    circle = shapely.Point(0, 0).buffer(2.5).exterior.coords[:-1]
    assert not solved(Room.of({"outline": circle, "objects": [{"label": "bed"}, {"label": "desk"}]})).unplaced
    assert solved(room(3, 3, [], openings=[])).layouts[0].room.objects == ()


def test_refusals():
    with pytest.raises(Unanswerable):
        solved(Room(area=12))
    with pytest.raises(BadInput, match="no profile"):
        solved(room(3, 3, ["bed"]), replace(Brief(), profile="pirate"))
    with pytest.raises(TooLarge):
        solved(room(30, 30, ["chair"] * limits.LAYOUT_PIECES))
