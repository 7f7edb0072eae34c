"""Would it fit?"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

import shapely
from pydantic import Field
from shapely.geometry.base import BaseGeometry

from roomwise import limits, wording
from roomwise.ontology.terms import Kind
from roomwise.rooms import fitting
from roomwise.rooms.boxes import HAIR
from roomwise.rooms.geometry import Box, Vec3, walls
from roomwise.rooms.relations import Relation, holds, oriented
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.findings import Context, Finding
from roomwise.tools.registry import Unanswerable, tool
from roomwise.tools.scene.amounts import screen
from roomwise.tools.scene.naming import RELATIONS, found, refer
from roomwise.tools.scene.which import SURFACES, Which, box_of, meant, named, the

Metres = Annotated[float, Field(gt=0, le=limits.COORDINATE_M)] | None

_TOP_M = 0.05  # a table top's thickness
_BESIDE_M = 0.3 + HAIR
_PACKED = 100
_REPLACED = ("bed", "sofa")  # a new one of these is usually meant to replace the old


@dataclass(frozen=True)
class _Candidate:
    noun: str  # with its article and size
    size: Vec3
    kind: Kind | None
    own: Thing | None
    assumptions: list[str]

    def finding(self, fits: bool, text: str, things: Sequence[Thing] = ()) -> Finding:
        verb = "would fit" if fits else "wouldn't fit"
        return found(f"{self.noun} {verb}{text}.", fits, None, things, assumptions=self.assumptions)


@tool("scene")
def fit(
    context: Context,
    thing: str,
    width: Metres = None,
    depth: Metres = None,
    height: Metres = None,
    length: Metres = None,
    diagonal: Metres = None,
    place: Relation | Literal["between", "through", "instead"] | None = None,
    by: tuple[Which, ...] = (),
    which_one: Literal["new", "own", "another"] = "new",
    count: Annotated[int, Field(ge=1)] | None = 1,
) -> Iterator[Finding]:
    """Whether something would fit in the room, or in a `place` by other things. Sizes not given are typical ones.
    With a `count` of null, how many would fit."""
    scene = context.scene
    given = {"width": width, "depth": depth, "height": height, "length": length, "diagonal": diagonal}
    new = _candidate(context, thing, {name: value for name, value in given.items() if value}, which_one)
    anchors = [the(scene, which, lambda t: t.name) for which in by if which.name not in SURFACES]
    if place == "through":
        yield _through(context, new, anchors[0] if anchors else meant(scene, Which(name="door")))
    elif place == "on" and anchors:
        yield _on_top(context, new, anchors[0][0])
    elif place == "under" and anchors and anchors[0][0].item:
        yield _beneath(context, new, anchors[0][0])
    elif scene.room.height and new.size[2] > scene.room.height:
        yield new.finding(False, f": the ceiling is only {context.units.length(scene.room.height)} high")
    elif count != 1:
        yield _several(context, new, count)
    else:
        yield _on_floor(
            context, new, place if anchors or place in ("in_corner", "against") else None, anchors, which_one
        )


def _candidate(context: Context, name: str, given: dict[str, float], which_one: str) -> _Candidate:
    scene = context.scene
    kind = scene.ontology.kind_of(name)
    noun = Which(name=name).noun(scene)
    twin = next(iter(named(scene, name)), None) if which_one != "new" and not given else None
    if twin and twin.size:
        assumed = [f"a typical size for the {twin.name}"] if twin.assumed else []
        own = twin if which_one == "own" else None
        return _Candidate(refer(scene, twin) if own else f"another {twin.name}", twin.size, kind, own, assumed)
    size = {"width": kind.width, "depth": kind.depth, "height": kind.height} if kind else {}
    if "length" in given:  # a lone figure is a bed's width, unless it's too big to be one; otherwise the long side
        lengthwise = kind is not None and kind.is_a("bed") and given["length"] > 1.85
        given["depth" if lengthwise or "width" in given else "width"] = given.pop("length")
    if kind and kind.is_a("screen") and len(given) == 1 and ("diagonal" in given or context.units.system == "imperial"):
        given = screen(given.popitem()[1])
    size |= given
    width, depth = size.get("width"), size.get("depth")
    if not width or not depth:
        raise Unanswerable(f"How wide and deep is the {noun}?", f"the size of the {noun}")
    guessed = [side for side in ("width", "depth") if side not in given]
    assumed = [f"a typical {'size' if len(guessed) > 1 else guessed[0]} for the {noun}"] if guessed else []
    noun = f"{wording.a(noun)} of {context.units.size(width, depth)}"
    return _Candidate(noun, (width, depth, size.get("height") or 0.0), kind, None, assumed)


def _through(context: Context, new: _Candidate, ways: list[Thing]) -> Finding:
    way = max(ways, key=lambda thing: thing.size[0] if thing.size else 0)
    if not way.size:
        raise Unanswerable(f"I don't know how wide the {way.name} is.", f"the width of the {way.name}", [way.id])
    if not new.size[2]:
        raise Unanswerable("How tall is it?", "its height")
    thinnest, middle, _ = sorted(new.size)
    narrow, tall = sorted((way.size[0], way.size[2]))
    length = context.units.length
    sides = f"its thinnest side is {length(thinnest)}, and the {way.name} is {length(way.size[0])} wide"
    if "height" in way.assumed and middle > narrow:
        new.assumptions.append(f"a typical height for the {way.name}")
    return new.finding(thinnest <= narrow and middle <= tall, f" through {refer(context.scene, way)}: {sides}", [way])


def _on_top(context: Context, new: _Candidate, base: Thing) -> Finding:
    name = refer(context.scene, base)
    if not base.size or base.assumed & {"width", "depth"}:
        raise Unanswerable(f"I don't know the size of {name}.", f"the size of {name}", [base.id])
    fits = all(own <= top + 0.002 for own, top in zip(sorted(new.size[:2]), sorted(base.size[:2]), strict=True))
    spare = (context.scene.room.height or math.inf) - (
        base.box.top - context.scene.bottom if base.box else base.size[2]
    )
    if fits and new.size[2] > spare:
        return new.finding(False, f" on {name}: only {context.units.length(spare)} is left below the ceiling", [base])
    return new.finding(fits, f" on {name}, whose top is {context.units.size(*base.size[:2])}", [base])


def _beneath(context: Context, new: _Candidate, over: Thing) -> Finding:
    scene, length = context.scene, context.units.length
    name, box = refer(scene, over), box_of(scene, over)
    raised = box.bottom - scene.bottom
    if raised > 0.15 or over.is_a("table"):
        headroom = raised if raised > 0.15 else box.size[2] - _TOP_M
        new.assumptions.extend([] if raised > 0.15 else [f"that {name} is open underneath"])
        fits = new.size[2] <= headroom and min(new.size[:2]) <= max(box.size[:2])
        return new.finding(fits, f" under {name}, where there is about {length(headroom)} of height", [over])
    if new.size[2] >= box.size[2]:
        return new.finding(False, f" under {name}, which is only {length(box.size[2])} high in all", [over])
    raise Unanswerable(f"I don't know how much space there is under {name}.", f"the space under {name}", [over.id])


def _unplaced(scene: Scene) -> list[Thing]:
    return [thing for thing in scene.objects if not thing.box and thing.mount == "floor"]


def _several(context: Context, new: _Candidate, count: int | None) -> Finding:
    """Packs them in from a corner, so the number found is one that surely fits."""
    scene = context.scene
    if not scene.floor or _unplaced(scene):
        raise Unanswerable("I can't tell without the room's shape and layout.", "where the furniture stands")
    most = max(fitting.packed(scene, new.size, yaw, min(count or _PACKED, _PACKED)) for yaw in fitting.yaws(scene)[:4])
    if not count:
        number = f"at least {most}" if most == _PACKED else most or "none"
        text = f"packed tight on the free floor, with no walkways, {number} would fit, each {new.noun}."
        return found(text, most, assumptions=new.assumptions)
    if count > most == _PACKED:
        raise Unanswerable(f"At least {most} would fit, packed tight; I don't count further.", "a smaller number")
    text = f"packed tight, {'only ' * (most < count)}{min(most, count)} would fit, each {new.noun}."
    return found(text, most >= count, assumptions=new.assumptions)


def _on_floor(
    context: Context, new: _Candidate, place: str | None, anchors: list[list[Thing]], which_one: str
) -> Finding:
    scene = context.scene
    if not scene.floor:
        raise Unanswerable("I can't tell without the room's width and length.", "the room's shape")
    near = [things[0] for things in anchors]
    if place == "between" and len(near) == 1:
        near += anchors[0][1:2]
    gone = [*filter(None, [new.own]), *(near if place == "instead" else ())]
    names = wording.listing(refer(scene, thing) for thing in near) or ("a wall" if place == "against" else "")
    where = f" {RELATIONS.get(place, place).replace('instead', 'in place of')} {names}".rstrip() if place else ""
    if not _has_spot(scene, new, None, [], scene.objects):
        return new.finding(False, ", even with the room empty")
    if unplaced := [thing for thing in _unplaced(scene) if thing not in gone]:
        text = f"{new.noun} fits within the walls, but I don't know where the other furniture stands."
        raise Unanswerable(wording.capital(text), "where the furniture stands", (thing.id for thing in unplaced))
    if _has_spot(scene, new, place, near, gone):
        return new.finding(True, f"{where}, clear of the other furniture and the doors", near)
    rivals = scene.of(*(kind for kind in _REPLACED if new.kind and new.kind.is_a(kind)))
    old = max(rivals, key=lambda thing: thing.volume, default=None)
    if old and which_one == "new" and not place and _has_spot(scene, new, None, [], [old]):
        return new.finding(True, f" in place of {refer(scene, old)}, though not as well as it", [old])
    if place == "between" and len(near) > 1:
        gap = box_of(scene, near[0]).footprint.distance(box_of(scene, near[1]).footprint)
        return new.finding(False, f"{where}: the gap is {context.units.length(gap)}", near)
    return new.finding(False, f"{where} without moving furniture or blocking a door", near)


def _has_spot(scene: Scene, new: _Candidate, place: str | None, near: list[Thing], gone: Sequence[Thing]) -> bool:
    assert scene.floor
    flat = new.kind is not None and new.kind.mount in ("flat", "ceiling")
    riders = [t for t in scene.objects if len(gone) < 5 and any(holds(scene, t, "on", base) for base in gone)]
    boxes = [oriented(scene, thing) or box_of(scene, thing) for thing in near]
    for yaw in {round(yaw, 1) % 180: yaw for yaw in reversed(fitting.yaws(scene))}.values():
        free = fitting.centres(scene, new.size, yaw, [*gone, *riders], flat)
        if not free.intersection(_region(scene.floor, place, boxes, new.size, yaw)).is_empty:
            return True
    return False


def _region(floor: shapely.Polygon, place: str | None, boxes: list[Box], size: Vec3, yaw: float) -> BaseGeometry:
    """The centres that count as being in that place."""
    if place in ("against", "in_corner") and not boxes:
        lines = [shapely.LineString(wall) for wall in walls(floor)]
        marks = [shapely.Point(line.coords[0]).buffer(0.15) for line in lines] if place == "in_corner" else lines
        return fitting.grown(marks, (size[0] + 0.1, size[1] + 0.1, 0), yaw)
    if not boxes:
        return floor
    box = boxes[0]
    if place == "between":
        return shapely.union_all([one.footprint for one in boxes]).convex_hull
    touching = fitting.grown([box.footprint.buffer(0.0 if place == "instead" else _BESIDE_M, quad_segs=1)], size, yaw)
    if place in ("in_front_of", "behind", "under", "opposite"):
        far = limits.ROOM_SPAN_M * (-1 if place == "behind" else 1)
        strip = Box((*box.point(0, far / 2), 0), (box.size[0], abs(far), 0), box.yaw).footprint
        return strip if place == "opposite" else touching & strip
    return touching
