"""Places for what doesn't stand on the floor: on a surface, on a wall, on the ceiling, or underfoot."""

from collections.abc import Collection, Iterator, Sequence

import shapely

from roomwise.ontology.terms import Kind
from roomwise.rooms import doors, fitting
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.geometry import Box, Vec3, bearing, walls
from roomwise.rooms.roles import Piece
from roomwise.rooms.scene import Scene, Thing

EYE_M = 1.47
_ABOVE_M = 0.18  # from a sofa's back to its picture
_SEAT_M = 0.45
_RUG_BORDER_M = 0.31
_CEILING_M = 2.4
TOPS = ("side-table", "console-table", "sideboard", "dresser", "desk", "tv-stand", "coffee-table", "cabinet", "table")
_BELOW_PICTURES = ("sofa", "bed", "sideboard", "console-table", "fireplace", "dresser", "basin", "desk")
_AT_MATS = ("bath", "shower", "sink", "worktop", "bed", "sofa")
_ON_RUGS = ("sofa", "bed", "dining-table", "coffee-table", "armchair")


def hosts(scene: Scene, kinds: Sequence[str], to: Thing | None = None) -> list[Piece]:
    """The piece that was named; else a few of these kinds, in their order, largest first."""
    space = Floorspace.of(scene)
    if to:
        return [*filter(None, [space.piece(to)])]
    ranked = (piece for kind in kinds for piece in sorted(space.find((kind,)), key=lambda p: -p.thing.volume))
    return list(dict.fromkeys(ranked))[:6]


def is_free(scene: Scene, box: Box, without: Collection[Thing], margin: float = 0.0) -> bool:
    level = (
        thing.box.footprint
        for thing in scene.things.values()
        if thing.box and thing not in without and min(thing.box.top, box.top) - max(thing.box.bottom, box.bottom) > 0.02
    )
    return bool((shapely.distance(box.footprint, list(level)) > margin).all())


def on_surface(
    scene: Scene, size: Vec3, kind: Kind | None, to: Thing | None, without: Collection[Thing]
) -> Iterator[Box]:
    soft, screen = bool(kind and kind.is_a("textile")), bool(kind and kind.is_a("screen"))
    kinds = ("sofa", "bed", "armchair") if soft else ("tv-stand", "sideboard", "dresser", "desk") if screen else TOPS
    for host in hosts(scene, kinds, to):
        base, seat = host.whole, host.is_a("seating", "bed")
        across, back = (base.size[0] - size[0]) / 2, (base.size[1] - size[1]) / 2
        if host.thing in without or min(across, back) < -0.1 or (not to and host.top > 1.3 and not seat):
            continue
        level = min(base.top, base.bottom + _SEAT_M + 0.1 * host.is_a("bed")) if seat else base.top
        inset = 0.2 if seat else 0.05
        across, back = max(across - inset, 0), max(back - inset, 0)
        forward = back if size[2] < 0.1 else -back  # a throw lies across the foot
        for right in (0, across, -across) if screen or across < 0.15 else (across, -across, 0):
            box = Box((*base.point(right, forward), level + size[2] / 2), size, base.yaw)
            if is_free(scene, box, [*without, host.thing]):
                yield box


def at_window(scene: Scene, size: Vec3, kind: Kind, to: Thing | None) -> Iterator[Box]:
    found = doors.apertures(Floorspace.of(scene))
    for piece in hosts(scene, ("window",), to):
        if piece in found:
            top = piece.top + 0.05
            middle = 0.01 + size[2] / 2 if kind.is_a("curtains") else top - size[2] / 2
            frame = found[piece].box
            yield Box((*frame.point(0, size[1] / 2), scene.bottom + middle), size, frame.yaw)


def on_wall(scene: Scene, size: Vec3, kind: Kind | None, to: Thing | None, without: Collection[Thing]) -> Iterator[Box]:
    """Centred over a piece that stands against the wall; then in the middle of a free stretch."""
    assert scene.floor
    picture = not kind or kind.is_a("artwork", "mirror") or kind.elevation is None
    usual = scene.bottom + (EYE_M if picture or not kind else (kind.elevation or 0) + size[2] / 2)
    runs = sorted(map(shapely.LineString, walls(scene.floor)), key=lambda run: -run.length)[:12]
    places = []
    for host in hosts(scene, _BELOW_PICTURES, to):
        back = shapely.Point(host.whole.point(0, -host.whole.size[1] / 2))
        run = min(runs, key=back.distance)
        if back.distance(run) < 0.4 and (to or host.top < 1.35):
            over = host.whole.top + _ABOVE_M + size[2] / 2
            places.append((run, run.project(back), over if picture and host.is_a("sofa") else max(usual, over)))
    if not to:
        places += [(run, run.length * share, usual) for share in (0.5, 0.3, 0.7, 0.15, 0.85) for run in runs[:4]]
    for run, along, height in places:
        if size[0] / 2 + 0.05 <= along <= run.length - size[0] / 2 - 0.05:
            point, yaw = run.interpolate(along), bearing(run.coords[0][:2], run.coords[1][:2])  # type: ignore[arg-type]
            box = Box((*Box((point.x, point.y, 0), size, yaw).point(0, size[1] / 2), height), size, yaw)
            if box.top - scene.bottom < (scene.room.height or _CEILING_M) and is_free(scene, box, without, 0.2):
                yield box


def overhead(scene: Scene, size: Vec3, kind: Kind, to: Thing | None, without: Collection[Thing]) -> Iterator[Box]:
    assert scene.floor
    hung = kind.is_a("pendant-lamp")
    height = scene.bottom + (scene.room.height or _CEILING_M) - size[2] / 2
    over = hosts(scene, ("dining-table", "kitchen-island") if hung else (), to)
    boxes = [Box((*p.box.xy, p.box.top + 0.8 + size[2] / 2 if hung else height), size, p.box.yaw) for p in over]
    middle = scene.floor.centroid if scene.floor.contains(scene.floor.centroid) else scene.floor.representative_point()
    frame = Box((middle.x, middle.y, height), size, fitting.yaws(scene)[0])
    boxes += [Box((*frame.point(right, 0), height), size, frame.yaw) for right in (0, 0.8, -0.8) if not to]
    return (box for box in boxes if scene.floor.contains(box.footprint) and is_free(scene, box, without))


def underfoot(scene: Scene, size: Vec3, to: Thing | None, without: Collection[Thing]) -> Iterator[Box]:
    """Under a table, the foot of a bed or a sofa's front legs, with a border of floor; a mat lies clear of them all."""
    assert scene.floor
    mat = min(size[:2]) < 1
    wishes = []
    for host in hosts(scene, _AT_MATS if mat else _ON_RUGS, to)[:3]:
        base = host.whole
        if host.is_a("table") and not mat:
            wishes.append((base.xy, base.yaw + 90 * (base.size[1] > base.size[0]), 0.15, True))
        else:
            under = -0.05 if mat else min(size[1] - 0.5, base.size[1] * 0.6) if host.is_a("bed") else 0.2
            wishes.append((base.point(0, (base.size[1] + size[1]) / 2 - under), base.yaw, 0.3 + 0.5 * mat, not mat))
    if not to:
        middle = scene.floor.centroid
        wishes += [((middle.x, middle.y), yaw, 1.0, False) for yaw in fitting.yaws(scene)[:2]]
    border = 2 * (_RUG_BORDER_M if not mat else 0.05)
    for wish, yaw, slack, beneath in wishes:
        free = fitting.centres(scene, (size[0] + border, size[1] + border, 0), yaw, flat=True)
        if not beneath:
            free = free.intersection(fitting.centres(scene, size, yaw, without))
        if at := fitting.nearest(free, wish, slack):
            yield Box((*at, scene.bottom + size[2] / 2), size, yaw)
