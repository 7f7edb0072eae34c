"""Says where a thing goes, which way it moves and how big it is, as a person in the room would."""

import math

import shapely

from roomwise import wording
from roomwise.ontology.terms import Kind
from roomwise.rooms.geometry import Box, Vec2, bearing, turn, walls
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.scene.naming import refer
from roomwise.units import METRES, Units, number

_LANDMARKS = ("furniture", "appliance", "sanitary", "fireplace", "stairs", "piano", "tv")


def the(scene: Scene, thing: Thing) -> str:
    name = refer(scene, thing)
    if name != thing.id:
        return name
    twins = [other for other in scene.things.values() if other.name == thing.name]
    return f"the {wording.rank(twins.index(thing) + 1) or '1st '}{thing.name}"


def _mark(scene: Scene, thing: Thing) -> str:
    name = refer(scene, thing)
    return f"the {thing.name}" if name == thing.id or " by the " in name else name


def lower(sentence: str) -> str:
    return sentence if sentence[:2].isupper() and sentence[1] != " " else sentence[:1].lower() + sentence[1:]


def size(units: Units, *metres: float) -> str:
    """As shops give it: "160 × 230 cm", "5 × 8 ft"."""
    feet = all(abs(m / METRES["ft"] - round(m / METRES["ft"])) < 0.04 for m in metres)
    unit = units.exact or ("cm" if units.system == "metric" else "ft" if feet else "in")
    places = 2 if unit == "m" else 1 if unit == "ft" else 0
    return " × ".join(number(m / METRES[unit], places) for m in metres) + f" {unit}"


def _landmarks(scene: Scene, but: list[Thing]) -> dict[Thing, Box]:
    notable = (t for t in scene.things.values() if t.opening or (t.is_a(*_LANDMARKS) and t.volume > 0.04))
    return {thing: thing.box for thing in notable if thing.box and thing not in but}


def direction(scene: Scene, group: list[Thing], box: Box, step: Vec2, other: Thing | None) -> str:
    heading = bearing((0, 0), step)

    def off(target: Box) -> float:
        return abs(turn(bearing(box.xy, target.xy) - heading))

    marks = _landmarks(scene, group)
    names = [thing.name for thing in marks]
    ahead = [thing for thing, target in marks.items() if off(target) < 40 and names.count(thing.name) == 1]
    if ahead:
        best = min(ahead, key=lambda t: off(marks[t]) + 8 * marks[t].gap(box) - 25 * bool(t.opening))
        return f"towards {_mark(scene, best)}"
    if other and other.box and abs(off(other.box) - 90) > 15:
        name = f"the other {other.name}" if other.name == group[0].name else _mark(scene, other)
        return f"{'towards' if off(other.box) < 90 else 'away from'} {name}"
    sides = ("forwards", "to the right as you face it", "back", "to the left as you face it")
    return sides[round(turn(heading - box.yaw - 90) / 90) % 4]


def place(scene: Scene, box: Box, kind: Kind | None, host: Thing | None, but: list[Thing]) -> str:
    """Such as "on the nightstand" or "in the corner by the window"."""
    marks = _landmarks(scene, but)
    near = sorted(marks, key=lambda thing: marks[thing].footprint.distance(box.footprint))
    mount = kind.mount if kind else "floor"
    if kind and kind.is_a("window-covering") and host:
        return f"at {_mark(scene, host)}"
    if mount == "flat":
        over = (
            t
            for t in near[:4]
            if marks[t].footprint.distance(box.footprint) < 0.1
            and marks[t].local(box.xy)[1] > 0
            and abs(marks[t].local(box.xy)[0]) < marks[t].size[0] / 2
        )
        if not (host := host or max(over, key=lambda thing: thing.volume, default=None)):
            return "in the middle of the floor"
        small = box.size[1] < 1
        how = (
            "under"
            if host.is_a("table") and marks.get(host, box).footprint.intersects(box.footprint)
            else "at the foot of"
            if host.is_a("bed") and small
            else None
        )
        how = how or ("under the foot of" if host.is_a("bed") else "in front of")
        return f"{how} {_mark(scene, host)}"
    if mount == "ceiling":
        return f"over {_mark(scene, host)}" if host else "in the middle of the ceiling"
    if host and host.box and box.bottom > host.box.bottom + 0.2:
        return f"{'above' if mount == 'wall' else 'on'} {_mark(scene, host)}"
    gap = marks[near[0]].footprint.distance(box.footprint) if near else math.inf
    by = ""
    if gap < 1.2:
        anchor = marks[near[0]]
        right, forward = anchor.local(box.xy)
        level = abs(right) < anchor.size[0] / 2
        word = "beside" if gap < 0.45 else "near"
        if level and near[0].is_a("window") and gap < 0.3:
            word = "under"
        elif level and not near[0].opening and forward > 0:
            word = "at the foot of" if near[0].is_a("bed") else "in front of"
        if mount == "wall" and marks[near[0]].top < box.bottom + 0.1 and gap < 0.15:
            word = "above"
        elif word == "in front of" and _by_walls(scene, box, mount, True):
            word = "near"
        by = f"{word} {_mark(scene, near[0])}"
    faced = [t for t in near if abs(turn(bearing(box.xy, marks[t].xy) - box.yaw - 90)) < 30 and t is not near[0]]
    facing = f"facing {_mark(scene, max(faced, key=lambda t: t.volume + 5 * t.is_a('tv')))}" if faced else ""
    if near and not by and not facing:
        ahead = abs(turn(bearing(box.xy, marks[near[0]].xy) - box.yaw - 90)) < 45
        facing = f"{'facing' if ahead else 'on the side nearest'} {_mark(scene, near[0])}"
    return " ".join(filter(None, (_by_walls(scene, box, mount, bool(by)), by or facing)))


def _by_walls(scene: Scene, box: Box, mount: str, anchored: bool) -> str:
    runs = [run for run in map(shapely.LineString, walls(scene.floor) if scene.floor else ()) if run.length > 0.3]
    touching = [run for run in runs if run.distance(box.footprint) < 0.12]
    if mount == "wall":
        return "on the wall"
    if not touching:
        return "" if anchored else "in the open floor"
    return "in the corner" if len(touching) > 1 else "against the wall"


def onto(where: str) -> str:
    """A place as a destination: "in the corner" becomes "to the corner"."""
    return "to " + where[3:] if where.startswith(("in the ", "on the ")) else f"to a spot {where}"
