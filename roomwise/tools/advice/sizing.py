"""How big something new should be, and the places that are worth trying for it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from roomwise.ontology.terms import Kind
from roomwise.rooms.geometry import Box, Vec3
from roomwise.rooms.roles import Piece
from roomwise.rooms.scene import Thing
from roomwise.tools.advice.remedies import Job
from roomwise.tools.placing import mounting, spots

_RUG_MARGINS = {"dining-table": (1.35, 1.35), "bed": (0.7, -0.4), "sofa": (0.3, 0.8)}  # added to the host's size


@dataclass(frozen=True)
class Option:
    size: Vec3 | None
    boxes: tuple[Box, ...] = ()  # none in a room whose shape isn't known
    host: Thing | None = None


def options(job: Job, kind: Kind, without: list[Thing]) -> Iterator[Option]:
    scene, later, remedy = job.scene, job.later, job.remedy
    if kind.is_a("window-covering"):
        remedy = remedy.model_copy(update={"to": ("window",)})
    asked = [thing for thing in (*job.only, *job.things[:1]) if thing.is_a(*remedy.to)]
    if not scene.floor or any(not t.box and t.is_a("furniture") for t in scene.objects):
        host = next(iter(asked or [thing for id in remedy.to for thing in scene.of(id)]), None)
        if host or not (job.criterion and kind.is_a("cushion", "throw") and scene.of("furniture")):
            yield Option(next(iter(_sizes(job, kind, host)), None), host=host)
        return
    bases = remedy.to or (mounting.TOPS if kind.mount == "surface" else ())
    likely = dict.fromkeys([*asked, *(piece.thing for piece in mounting.hosts(scene, bases) if _bears(piece, kind))])
    hosts: list[Thing | None] = [*islice((host for host in likely if host.id in later.things), 3)]
    if kind.is_a("window-covering") and not hosts:
        yield Option(kind.size)
    elif not (bases and kind.is_a("window-covering", "side-table", "office-chair")) and kind.mount != "surface":
        hosts.append(None)
    for host in hosts:
        for size in _sizes(job, kind, host):
            to = later.things[host.id] if host else None
            relation = "on" if kind.mount == "surface" else remedy.relation
            boxes = spots(later, size, kind, relation if to else None, to, without)
            apart = [b for i, b in enumerate(boxes) if not any(b.footprint.intersects(o.footprint) for o in boxes[:i])]
            if remedy.count > 1 and apart:
                yield Option(size, tuple(apart[: remedy.count]), host)
            else:
                yield from (Option(size, (box,), host) for box in boxes[: 1 if host else 3])
            if boxes and kind.mount == "flat":
                break


def _sizes(job: Job, kind: Kind, host: Thing | None) -> list[Vec3]:
    """Cut to the window; or the remedy's stock sizes, nearest to what the host calls for; or the typical one."""
    if not (typical := kind.size):
        return []
    width, depth, height = typical
    if kind.is_a("window-covering") and host and host.box:
        if kind.is_a("curtains"):
            return [(_up(host.box.size[0] + 0.4), depth, _up(host.box.top - job.scene.bottom + 0.1))]
        return [(_up(host.box.size[0] + 0.1), depth, _up(host.box.size[2] + 0.1))]
    if kind.is_a("artwork", "mirror") and host and host.size and not host.is_a("table"):
        width = min(max(_up(host.size[0] * 0.55, 0.1), 0.4), 1.2)
        return [(width, depth, _up(min(0.7 * width, 0.7), 0.1))]
    imperial = job.context.units.system == "imperial"
    stock = [tuple(map(float, size.split())) for size in (imperial and job.remedy.imperial_size) or job.remedy.size]
    sizes = [(size[0], size[1], height) for size in stock] or [typical]
    if kind.is_a("rug") and len(sizes) > 1:
        margin = next((m for id, m in _RUG_MARGINS.items() if host and host.is_a(id)), (0.6, 0.6))
        side = math.sqrt((job.scene.area or 12) * 0.3)
        want = (host.size[0] + margin[0], host.size[1] + margin[1]) if host and host.size else (side * 1.2, side / 1.2)
        sizes.sort(key=lambda size: math.dist(sorted(size[:2]), sorted(want)))
        return [size for size in sizes if size[0] * size[1] < 0.65 * (job.scene.area or 20)]
    return sizes


def _bears(host: Piece, kind: Kind) -> bool:
    """A lamp doesn't go on top of a wardrobe, nor a picture over one."""
    return kind.mount not in ("surface", "wall") or host.top < 1.35 or host.is_a("window", "bed")


def _up(metres: float, step: float = 0.05) -> float:
    return round(math.ceil(metres / step - 1e-6) * step, 2)
