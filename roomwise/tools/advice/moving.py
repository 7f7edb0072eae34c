"""Proposals that cost nothing: slide, relocate, turn, rehang or take away."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, zip_longest

import shapely

from roomwise import wording
from roomwise.rooms import doors
from roomwise.rooms.changes import Change
from roomwise.rooms.floorspace import SIDES, Floorspace
from roomwise.rooms.geometry import Box, Vec2, bearing, turn
from roomwise.rooms.relations import is_backed
from roomwise.rooms.roles import Piece
from roomwise.rooms.scene import Thing
from roomwise.tools.advice import groups, phrases
from roomwise.tools.advice.groups import Group
from roomwise.tools.advice.remedies import Job, Proposal
from roomwise.tools.constraints import allowed
from roomwise.tools.criteria import fill, miss
from roomwise.tools.placing import mounting, spots
from roomwise.tools.scene.naming import group as tally
from roomwise.units import METRES

_WORTH_MOVING_M = 0.12
_FARTHEST_M = 1.2  # further than this is a new place, not a slide
_FLOATING = ("seating", "table", "rug", "plant", "lamp")  # these needn't keep their backs to a wall
_INDISPENSABLE = ("bed", "cot", "sofa", "dining-table", "desk", "appliance", "clothes-storage", "piano")


def _step(job: Job) -> float:
    return 0.05 if job.context.units.system == "metric" else 2 * METRES["in"]


def _movers(job: Job) -> list[Piece]:
    """The pieces that the finding names, lightest first; for open floor, those round its rim."""
    space, finding = Floorspace.of(job.scene), job.finding
    named = job.things[:3] or list(job.only)
    if not named and finding and finding.line:
        middle = shapely.LineString(finding.line).centroid
        rim = sorted(space.obstacles, key=lambda piece: piece.box.footprint.distance(middle))
        named = [piece.thing for piece in rim[:3]]
    pieces = [space.base_of(piece) for thing in named if thing.item and (piece := space.piece(thing))]
    probe = partial(Change, op="set", fields={"center": None})
    loose = [
        piece
        for piece in dict.fromkeys(pieces)
        if piece.kind  # an unknown label may be built in
        and (not job.remedy.kind or piece.is_a(*job.remedy.kind))
        and (not job.only or any(p.thing in job.only for p in (piece, *space.riders(piece))))
        and allowed([probe(target=piece.thing.id)], job.context)
    ]
    return sorted(loose, key=lambda piece: piece.thing.volume)


def _groups(job: Job) -> Iterator[Group]:
    tucked = Floorspace.of(job.scene).tucked
    for piece in _movers(job):
        if piece.bottom < 0.25:
            lead = tucked.get(piece, piece) if not job.only else piece
            yield Group(job.scene, lead, groups.companions(job.context, lead))


def _named(job: Job, group: Group) -> str:
    others = f", with {tally((p.thing for p in group.others), definite=True)}," if group.others else ""
    return phrases.the(job.scene, group.lead.thing) + others


def _other(job: Job, group: Group) -> Thing | None:
    return next((thing for thing in job.things[:3] if thing not in group.things), None)


def _need(job: Job) -> float:
    """How much the finding's length must grow; negative if it must shrink."""
    finding, rule = job.finding, job.criterion
    if not (finding and rule and isinstance(finding.value, float | int)):
        return 0.0
    need = miss(rule, finding.value) * (1 if rule.min is not None and finding.value < rule.min else -1)
    if finding.unit is None and finding.line and finding.value:  # in screen diagonals
        return need * math.dist(*finding.line) / finding.value
    return need if finding.unit == "m" else 0.0


def _slides(job: Job, group: Group) -> Iterator[tuple[float, Vec2]]:
    """Along the measured line by what is lacking; or square to itself, until it is clear of the other thing."""
    box, line, need = group.lead.whole, job.finding and job.finding.line, _need(job)
    other = _other(job, group)
    obstacle = other.box if other else None
    if way := next((w for w in doors.doorways(group.space) if w.piece.thing is other), None):
        obstacle = Box((*way.box.point(0, way.span / 2), 0), (way.span, way.span, 0), way.box.yaw)
    for side in SIDES:
        x, y = axis = box.outward(side)
        if line and need and math.dist(*line) > 0.02:
            near, far = sorted(line, key=lambda end: box.footprint.distance(shapely.Point(end)))
            along = ((near[0] - far[0]) * x + (near[1] - far[1]) * y) / math.dist(near, far)
            if along * math.copysign(1, need) > 0.55:
                yield abs(need / along), axis
        elif need and job.finding and isinstance(job.finding.value, float | int):
            yield max(abs(need), job.finding.value * (need < 0)), axis
        if obstacle:
            own, theirs = (shapely.get_coordinates(b.footprint) @ axis for b in (box, obstacle))
            yield float(theirs.max() - own.min()) + 0.02, axis


def slide(job: Job) -> Iterator[Proposal]:
    step, found = _step(job), []
    for group in _groups(job):
        box = group.lead.whole
        anchored = is_backed(job.scene, box) and (group.lead.is_a("desk") or not group.lead.is_a(*_FLOATING))
        for wanted, (x, y) in _slides(job, group):
            steps = math.ceil(wanted / step - 1e-6)
            if not 0 < steps * step <= _FARTHEST_M:
                continue
            # As far as is wanted, or else as far as it will go.
            for number in dict.fromkeys(math.ceil(steps * share) for share in (1, 0.8, 0.6, 0.4)):
                far = number * step
                if far < _WORTH_MOVING_M and not (job.finding and job.finding.severity == "serious"):
                    break
                to = replace(box, center=(box.center[0] + x * far, box.center[1] + y * far, box.center[2]))
                if (not anchored or is_backed(job.scene, to)) and group.fits(to):
                    action = partial(_slid, job, group, far, (x, y))
                    proposal = Proposal("move", job.remedy, group.changes(to), action, upheaval=0.1 * far)
                    found.append((far + (number < steps) * 0.5, proposal))
                    break
    return (proposal for _, proposal in sorted(found, key=lambda pair: pair[0])[:5])


def _slid(job: Job, group: Group, far: float, axis: Vec2) -> str:
    way = phrases.direction(job.scene, group.things, group.lead.whole, axis, _other(job, group))
    return f"Slide {_named(job, group)} {job.context.units.length(far)} {way}"


def relocate(job: Job) -> Iterator[Proposal]:
    each = [_relocations(job, group) for group in _groups(job) if not group.lead.is_a("dining-chair")]
    each += [_rehangings(job, piece) for piece in _movers(job) if piece.bottom >= 0.25 and piece.is_a("decor")]
    return (proposal for proposal in chain.from_iterable(zip_longest(*each)) if proposal)


def _relocations(job: Job, group: Group) -> Iterator[Proposal]:
    scene, box = job.scene, group.lead.whole
    if box.size[1] > box.size[0] + 0.1 and not group.lead.is_a("bed", "seating", "appliance"):
        return  # deeper than it is wide, so its back is in doubt
    frame = group.frame
    anchors = [p.thing for p in mounting.hosts(scene, job.remedy.to) if p.thing not in group.things][:1]
    without = [job.later.things[thing.id] for thing in group.things if thing.id in job.later.things]
    to = job.later.things.get(anchors[0].id) if anchors else None
    for spot in spots(job.later, frame.size, group.lead.kind, job.remedy.relation if to else None, to, without)[:4]:
        there = box.carried(frame, spot)
        if math.dist(there.xy, box.xy) > 0.3 or abs(turn(spot.yaw - box.yaw)) > 30:
            yield _moved(job, group, there)


def _rehangings(job: Job, piece: Piece) -> Iterator[Proposal]:
    for spot in spots(job.scene, piece.whole.size, piece.kind, without=[piece.thing])[:2]:
        if math.dist(spot.center, piece.whole.center) > 0.3 and piece.mount == "wall":
            yield _moved(job, Group(job.scene, piece, []), spot)


def _moved(job: Job, group: Group, to: Box) -> Proposal:
    def action() -> str:
        where = phrases.place(job.scene, to, group.lead.kind, None, group.things)
        return f"Move {_named(job, group)} {phrases.onto(where)}"

    return Proposal("move", job.remedy, group.changes(to), action, upheaval=0.3)


def rotate(job: Job) -> Iterator[Proposal]:
    for group in (group for group in _groups(job) if group.lead.turned):
        box, other = group.lead.whole, _other(job, group)
        angles = [180.0, 90.0, -90.0] if group.lead.is_a("chair", "table") or not is_backed(job.scene, box) else []
        if other and other.box and group.lead.is_a("armchair", "chair"):
            angles.insert(0, 15 * round(turn(bearing(box.xy, other.box.xy) - box.yaw - 90) / 15))
        for angle in filter(None, dict.fromkeys(angles)):
            to = replace(box, yaw=box.yaw + angle)
            if group.fits(to) and (group.lead.is_a(*_FLOATING) or is_backed(job.scene, to)):
                yield Proposal("turn", job.remedy, group.changes(to), partial(_turned, job, group, angle), upheaval=0.1)


def _turned(job: Job, group: Group, angle: float) -> str:
    way = "right round" if abs(angle) == 180 else f"{abs(angle):.0f}° {'anticlockwise' if angle > 0 else 'clockwise'}"
    return f"Turn {_named(job, group)} {way}"


def lift(job: Job) -> Iterator[Proposal]:
    """Raises or lowers what hangs on a wall."""
    need, step = _need(job), _step(job)
    rise = math.copysign(math.ceil(abs(need) / step - 1e-6) * step, need) or -0.3
    for piece in _movers(job):
        if piece.thing in job.things[:1] and piece.bottom > 0.25 and piece.bottom + rise >= 0:
            box = piece.whole
            to = replace(box, center=(*box.xy, box.center[2] + rise))
            group = Group(job.scene, piece, [])
            if mounting.is_free(job.scene, to, group.things):
                words = phrases.the(job.scene, piece.thing), job.context.units.length(abs(rise))
                action = partial("Rehang {1} {2} {0}".format, "higher" if rise > 0 else "lower", *words)
                yield Proposal("move", job.remedy, group.changes(to), action)


def hinge(job: Job) -> Iterator[Proposal]:
    for door in job.things[:1]:
        if door.opening and door.opening.hinge and door.opening.swing == "in":
            side = "end" if door.opening.hinge == "start" else "start"
            change = Change(op="set", target=door.id, fields={"hinge": side})
            action = partial("Rehang {} with its hinges on the other side".format, phrases.the(job.scene, door))
            yield Proposal("turn", job.remedy, [change], action, cost=2, upheaval=0.3)


def _spare(job: Job, thing: Thing) -> bool:
    scene, space = job.scene, Floorspace.of(job.scene)
    piece = space.piece(thing)
    needed = (*_INDISPENSABLE, *(scene.type.essential if scene.type else ()))
    one_of_many = thing.is_a("chair", "stool", "ottoman") and len(scene.of("seating")) > 4
    return (
        bool(thing.item and thing.kind)
        and (one_of_many or not (piece or thing).is_a(*needed))
        and not (piece and space.riders(piece))
        and (not job.only or thing in job.only)
        and allowed([Change(op="remove", target=thing.id)], job.context)
    )


def remove(job: Job) -> Iterator[Proposal]:
    """One piece that the room can do without, and only for a real fault."""
    if job.finding and job.finding.severity in ("moderate", "serious"):
        furniture = sorted(job.scene.of(*job.remedy.kind), key=lambda thing: -thing.volume)
        for thing in [t for t in job.things[:3] or furniture if _spare(job, t)][:2]:
            action = partial("Take {} out of the room".format, phrases.the(job.scene, thing))
            yield Proposal("remove", job.remedy, [Change(op="remove", target=thing.id)], action, upheaval=0.6)


def clear(job: Job) -> Iterator[Proposal]:
    """Puts away everything of the remedy's kinds."""
    if things := [thing for thing in job.scene.of(*job.remedy.kind) if _spare(job, thing)]:
        names = list(dict.fromkeys(thing.name for thing in things))
        listed = tally([thing for thing in things if thing.name in names[:4]], definite=True)
        if more := sum(thing.name not in names[:4] for thing in things):
            listed = f"{listed.replace(' and ', ', ')} and {wording.counted(more, 'more small thing')}"
        action = partial(fill, job.remedy.sentence or "Put away {things}", {"things": listed})
        yield Proposal("remove", job.remedy, [Change(op="remove", target=t.id) for t in things], action, upheaval=0.2)
