"""Plants faults in the Sweet Home 3D rooms and counts those found; then lists serious findings in the untouched rooms.

Faults are planted with plain polygons and none of the rules' geometry. One counts as found only if a rule for that
sort of fault names the planted piece, in a negative finding that the untouched room doesn't have.
data/faults/verdicts.json says which serious findings in untouched rooms are real (model-labelled from the plans).
"""

import json
import math
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations
from pathlib import Path

import shapely
from shapely import affinity

from benchmarks.layouts import Split, rooms
from roomwise.ontology import shipped
from roomwise.rooms.model import Item, Opening, Room
from roomwise.rooms.scene import Scene
from roomwise.tools.criteria import check
from roomwise.tools.findings import Context, Finding
from roomwise.tools.measures import MEASURES, is_spatial

SEEDS = 3
VERDICTS = Path(__file__).parent / "data" / "faults" / "verdicts.json"
BULKY = ("wardrobe", "dresser", "shelving unit", "sofa", "bed", "armchair", "piano", "fridge", "toilet", "bathtub")
USED = ("bed", "sofa", "wardrobe", "toilet", "fridge", "bathtub", "shower")

Planted = Iterator[tuple[Room, str]]  # a faulty room, and the id of the piece that a finding must name


def findings(room: Room) -> list[Finding]:
    """The negative findings of the everyday rules of geometry."""
    context = Context(Scene(room, shipped()))
    general = (rule for rule in shipped().criteria.values() if rule.general and rule.measure in MEASURES)
    rules = (rule for rule in general if is_spatial(rule))
    return [finding for rule in rules for finding in check(context, rule) if finding.polarity == "negative"]


def baseline(room: Room) -> set[tuple[str, ...]]:
    """The usual check: bounding boxes that overlap, leave the outline, or come within half a metre of a door."""
    boxes = {item.id: _shape(item).envelope.buffer(-0.05) for item in room.objects if _stands(item)}
    doors = [shapely.LineString([door.start, door.end]) for door in _doors(room)]
    flags = {("overlap", a, b) for a, b in combinations(boxes, 2) if boxes[a].intersects(boxes[b])}
    flags |= {("outside", id) for id, box in boxes.items() if box.difference(shapely.Polygon(room.outline)).area}
    return flags | {("door", id) for id, box in boxes.items() if any(box.distance(door) < 0.5 for door in doors)}


def _stands(item: Item) -> bool:
    return item.center[2] - item.size[2] / 2 < 0.1 < item.size[2]


def _shape(item: Item) -> shapely.Polygon:
    (x, y, _), (width, depth, _) = item.center, item.size
    return affinity.rotate(shapely.box(x - width / 2, y - depth / 2, x + width / 2, y + depth / 2), item.yaw)


def _doors(room: Room) -> list[Opening]:
    return [opening for opening in room.openings if opening.kind == "door"]


def _bulky(room: Room, labels: tuple[str, ...] = BULKY) -> list[Item]:
    return [item for item in room.objects if item.label in labels and _stands(item)]


def _facing(item: Item) -> complex:
    return 1j * complex(math.cos(math.radians(item.yaw)), math.sin(math.radians(item.yaw)))


def _put(room: Room, item: Item, at: complex, facing: complex | None = None) -> Room:
    yaw = item.yaw if facing is None else math.degrees(math.atan2(facing.imag, facing.real)) - 90
    moved = item.model_copy(update={"center": (at.real, at.imag, item.size[2] / 2), "yaw": yaw})
    return room.model_copy(update={"objects": (*(other for other in room.objects if other.id != item.id), moved)})


def _new(label: str, *size: float, id: str = "planted") -> Item:
    return Item(id=id, label=label, center=(0, 0, size[2] / 2), size=size, yaw=0)


def _inside(room: Room) -> bool:
    return shapely.Polygon(room.outline).buffer(0.05).contains(_shape(room.objects[-1]))


def _before(room: Room, opening: Opening, item: Item, gap: float, shift: float) -> Room:
    start, end = complex(*opening.start), complex(*opening.end)
    along, middle = (end - start) / abs(end - start), (start + end) / 2
    probe = middle + along * 0.3j
    inward = along * (1j if shapely.contains_xy(shapely.Polygon(room.outline), probe.real, probe.imag) else -1j)
    return _put(room, item, middle + along * shift + inward * (gap + item.size[1] / 2), inward)


def blocked_door(room: Room, rng: random.Random) -> Planted:
    for door in _doors(room):
        item = rng.choice([*(i for i in _bulky(room) if i.size[0] > 0.7), _new("cabinet", 0.9, 0.4, 0.9)])
        gap = rng.uniform(0.02, 0.55 if door.hinge and door.swing == "in" else 0.3)
        if door.span < item.size[0] + 0.5 and _inside(
            faulty := _before(room, door, item, gap, rng.uniform(-0.15, 0.15))
        ):
            yield faulty, item.id


def collision(room: Room, rng: random.Random) -> Planted:
    for item in _bulky(room):
        for other in _bulky(room, (*BULKY, "kitchen cabinet", "stove", "washing machine")):
            at = complex(*other.center[:2]) + complex(rng.uniform(-0.5, 0.5), rng.uniform(-0.5, 0.5))
            faulty = _put(room, item, at)
            if item is not other and not _shape(faulty.objects[-1]).intersection(_shape(other)).buffer(-0.1).is_empty:
                yield faulty, item.id


def through_wall(room: Room, rng: random.Random) -> Planted:
    for item in _bulky(room):
        faulty = _put(room, item, complex(*item.center[:2]) - _facing(item) * rng.uniform(0.2, 0.6))
        if not shapely.Polygon(room.outline).buffer(0.15).contains(_shape(faulty.objects[-1])):
            yield faulty, item.id


def blocked_route(room: Room, rng: random.Random) -> Planted:
    """Shelves across the room, between every door and something that is used, leaving at most 35 cm."""
    floor = shapely.Polygon(room.outline)
    doors = shapely.MultiLineString([(door.start, door.end) for door in _doors(room)])
    for item in 20 * _bulky(room, USED) if _doors(room) else ():
        along = _facing(item) * rng.choice([1, 1j])
        at = complex(*item.center[:2]) + along * 1j * rng.uniform(-2.5, 2.5)
        cut = floor.intersection(shapely.LineString([(p.real, p.imag) for p in (at - 30 * along, at + 30 * along)]))
        if cut.geom_type != "LineString" or cut.length < 0.8:
            continue
        gap, middle = rng.uniform(0, 0.35), complex(cut.centroid.x, cut.centroid.y)
        faulty = _put(room, _new("bookcase", cut.length - gap, 0.3, 1.8), middle + along * gap / 2, along * 1j)
        parts = shapely.get_parts(floor.difference(cut.buffer(0.15)))
        apart = any(part.distance(doors) > 0.3 and part.contains(_shape(item).buffer(-0.05)) for part in parts)
        if apart and cut.distance(doors) > 0.5:
            yield faulty, item.id


def hemmed_front(room: Room, rng: random.Random) -> Planted:
    for item in _bulky(room, ("wardrobe", "dresser", "toilet", "fridge")):
        blocker = _new(rng.choice(["sideboard", "bookcase", "crate of gear"]), max(item.size[0], 0.6), 0.4, 0.9)
        at = complex(*item.center[:2]) + _facing(item) * (item.size[1] / 2 + 0.2 + rng.uniform(0.02, 0.35))
        if _inside(faulty := _put(room, blocker, at, _facing(item))):
            yield faulty, blocker.id


def hemmed_bed(room: Room, rng: random.Random) -> Planted:
    for bed in _bulky(room, ("bed",)):
        faulty = room
        for name, side in (("left", 1j), ("right", -1j)):
            outward = _facing(bed) * side
            at = complex(*bed.center[:2]) + outward * (bed.size[0] / 2 + 0.15 + rng.uniform(0.02, 0.35))
            if _inside(tried := _put(faulty, _new("sideboard", bed.size[1] - 0.1, 0.3, 0.8, id=name), at, outward)):
                faulty = tried
            elif shapely.contains_xy(shapely.Polygon(room.outline).buffer(-0.15), at.real, at.imag):
                break
        else:
            if faulty is not room:
                yield faulty, bed.id


def blocked_window(room: Room, rng: random.Random) -> Planted:
    for window in (opening for opening in room.openings if opening.kind == "window" and opening.sill < 1.3):
        item = _new(rng.choice(["wardrobe", "bookcase"]), max(0.8, window.span * 0.6), 0.45, rng.uniform(1.9, 2.2))
        if _inside(faulty := _before(room, window, item, rng.uniform(0.02, 0.3), rng.uniform(-0.2, 0.2))):
            yield faulty, item.id


def turned_to_wall(room: Room, rng: random.Random) -> Planted:
    for item in _bulky(room, ("wardrobe", "dresser", "sofa", "fridge")):
        back = complex(*item.center[:2]) - _facing(item) * (item.size[1] / 2 + 0.15)
        if not shapely.contains_xy(shapely.Polygon(room.outline), back.real, back.imag):
            yield _put(room, item, complex(*item.center[:2]), -_facing(item)), item.id


FAULTS: dict[Callable[[Room, random.Random], Planted], tuple[str, ...]] = {
    blocked_door: ("door-swing",),
    collision: ("collision",),
    through_wall: ("in-bounds",),
    blocked_route: ("route",),
    hemmed_front: ("wardrobe-front", "wardrobe-front-minimum", "bath-front", "aisle"),
    hemmed_bed: ("bed-side",),
    blocked_window: ("window-blocked",),
    turned_to_wall: ("faces-wall",),
}


def run(split: Split) -> None:
    planted, found, simple = Counter[str](), Counter[str](), Counter[str]()
    untouched, seconds, serious = rooms("sweethome3d", split), [], {}
    for room in untouched:
        flagged, start = baseline(room), time.process_time()
        before = findings(room)
        seconds.append(time.process_time() - start)
        serious |= {f"{room.name} {f.criterion} {f.objects[0]}": f for f in before if f.severity == "serious"}
        known = {(f.criterion, f.text) for f in before}
        for plant, rules in FAULTS.items():
            for seed in range(SEEDS):
                rng = random.Random(f"{room.name} {plant.__name__} {seed}")
                if options := list(plant(room, rng)):
                    faulty, id = rng.choice(options)
                    new = (f for f in findings(faulty) if (f.criterion, f.text) not in known)
                    planted[plant.__name__] += 1
                    found[plant.__name__] += any(f.criterion in rules and id in f.objects for f in new)
                    simple[plant.__name__] += any({id, "planted"} & set(flag) for flag in baseline(faulty) - flagged)

    print(f"\n{split}: {len(untouched)} rooms, median {statistics.median(seconds) * 1000:.1f} ms for all the rules")
    print(f"  {'fault':16}{'planted':>8}{'found':>8}{'baseline':>10}")
    for name, count in planted.items():
        print(f"  {name.replace('_', ' '):16}{count:8}{found[name] / count:8.1%}{simple[name] / count:10.1%}")
    total = planted.total()
    print(f"  {'all':16}{total:8}{found.total() / total:8.1%}{simple.total() / total:10.1%}")

    verdicts = json.loads(VERDICTS.read_text(encoding="utf-8"))["findings"]
    false = {key.split()[0] for key in serious if not verdicts.get(key, {}).get("real")}  # unjudged counts as false
    print(f"  untouched rooms with a serious finding: {len({key.split()[0] for key in serious})}, ", end="")
    print(f"a false one: {len(false)} ({len(false) / len(untouched):.1%}); ", end="")
    print(f"flagged by the baseline: {sum(bool(baseline(room)) for room in untouched)}")
    for key, finding in serious.items():
        print(f"    {'real ' if verdicts.get(key, {}).get('real') else 'false'} {key}: {finding.text}")


if __name__ == "__main__":
    run("train")
    run("test")
