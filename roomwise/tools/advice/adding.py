"""Proposals that bring something in, and the words for them."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count, islice
from typing import Any

from roomwise import wording
from roomwise.ontology.terms import Colour, Kind
from roomwise.rooms.changes import Change
from roomwise.rooms.geometry import Box, Vec3
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.advice import finishes, phrases
from roomwise.tools.advice.remedies import Job, Proposal, recipe_for
from roomwise.tools.advice.sizing import Option, options
from roomwise.tools.ambience.inventory import doubt, some
from roomwise.tools.constraints import may_add
from roomwise.tools.criteria import fill

_ONE_IS_ENOUGH = ("rug", "window-covering", "mirror", "throw", "tv", "coffee-table", "ceiling-light")
_SIZED = ("rug", "window-covering", "artwork", "mirror", "furniture")  # whose size the advice states


def _fields(job: Job, kind: Kind, size: Vec3 | None, box: Box | None, shade: Colour | None) -> dict[str, Any]:
    lit = kind.is_a("lamp", "ceiling-light", "wall-light")
    fields = {
        "label": kind.label,
        "center": list(box.center) if box else None,
        "size": list(size) if size else None,
        "yaw": box.yaw if box else None,
        "color": shade.hex if shade else None,
        "material": job.remedy.material,
        "lumens": (job.remedy.lumens[0] if job.remedy.lumens else kind.lumens) if lit else None,
        "kelvin": job.kelvin if lit else None,
        "basis": {"size": "assumed"} if size and not _is_sized(kind, box) else None,
    }
    return {name: value for name, value in fields.items() if value is not None}


def _is_sized(kind: Kind, box: Box | None) -> bool:
    return kind.is_a("rug") or (bool(box) and kind.is_a(*_SIZED) and not kind.is_a("chair", "side-table"))


def _additions(job: Job, kind: Kind, option: Option, shade: Colour | None) -> list[Change]:
    free = (
        id for number in count(1) if (id := f"{kind.id}-{number}") not in job.later.things.keys() | job.scene.things
    )
    boxes: list[Box | None] = [*option.boxes] or [None] * job.remedy.count
    return [Change(op="add", target=next(free), fields=_fields(job, kind, option.size, box, shade)) for box in boxes]


def _described(job: Job, kind: Kind, option: Option, shade: Colour | None, number: int) -> str:
    """Such as "a 160 × 230 cm wool rug in oatmeal (#d9cbb2)"."""
    size, box, units = option.size, next(iter(option.boxes), None), job.context.units
    material = job.scene.ontology.materials.get(job.remedy.material or "")
    noun = " ".join(
        filter(None, (material.label if material else "", some(kind).removeprefix("a ").removeprefix("an ")))
    )
    noun = noun.replace("artwork", "framed picture")
    measured = ""
    if size and (_is_sized(kind, box) or (option.host and kind.is_a("artwork", "mirror"))):
        sides = sorted(size[:2]) if kind.mount == "flat" else (size[0], size[2] if kind.mount == "wall" else size[1])
        measured = phrases.size(units, *sides)
    if wording.is_plural(noun) or number > 1:
        text = (noun if number == 1 else wording.counted(number, noun)) + (f" ({measured})" if measured else "")
    else:
        text = wording.a(f"{measured} {noun}".strip())

    if number == 1 and not measured and job.scene.of(kind.id) and not wording.is_plural(noun):
        text = f"another {noun}"
    text += f" in {finishes.named(shade)}" if shade else ""
    if kind.is_a("lamp", "ceiling-light", "wall-light"):
        bulb = finishes.bulb(job.kelvin, job.remedy.lumens[0] if job.remedy.lumens else kind.lumens)
        text += f" ({'each ' * (number > 1)}{bulb})"
    return text


def _where(job: Job, kind: Kind, option: Option, but: list[Thing]) -> str:
    if option.boxes:
        places = (phrases.place(job.scene, box, kind, option.host, but) for box in option.boxes)
        if len(option.boxes) > 1 and option.host and kind.mount == "floor":
            word = "at" if option.host.is_a("table") else "flanking"
            return f"{word} {phrases.the(job.scene, option.host)}"
        height = f", centred {job.context.units.length(option.boxes[0].center[2] - job.scene.bottom)} up"
        return wording.listing(dict.fromkeys(places)) + height * kind.is_a("artwork")
    if not option.host:
        windowless = "window" in job.scene.room.absent and "window" in job.remedy.somewhere
        return "beside a lamp" if windowless else job.remedy.somewhere
    under = "under" if option.host.is_a("table") else "under the foot of" if option.host.is_a("bed") else "in front of"
    word = {"surface": "on", "wall": "above", "ceiling": "over", "flat": under}.get(kind.mount, "beside")
    word = "in front of" if job.remedy.relation == "in_front_of" else word
    word = "at" if option.host.opening or (kind.is_a("chair") and option.host.is_a("table")) else word
    return f"{word} the {option.host.name}"


def _action(job: Job, kind: Kind, option: Option, shade: Colour | None, number: int, extras: list[Proposal]) -> str:
    words = {"thing": _described(job, kind, option, shade, number), "place": _where(job, kind, option, [])}
    said = " ".join(fill(job.remedy.sentence or "Add {thing} {place}", words).split()).replace(" ,", ",")
    said += " (a job for a fitter)" * (kind.fixed and kind.is_a("sink", "sanitary", "appliance"))
    return ", and ".join([said, *(phrases.lower(extra.action().removeprefix("Add ")) for extra in extras)])


def _companions(job: Job, changes: list[Change]) -> list[Proposal]:
    """What it is no use without, or comes as a set with: a desk's chair, a bed's nightstands."""
    extras: list[Proposal] = []
    for id in job.remedy.companion:
        kind = job.scene.ontology.kinds[id]
        if not job.later.of(id):
            made = [*changes, *(change for extra in extras for change in extra.changes)]
            context = job.context.after(made)
            later = context.scene if job.later is job.scene else job.later.after(made)
            recipe = recipe_for(context.scene, kind).model_copy(update={"companion": ()})
            extras += islice(add(replace(job, context=context, remedy=recipe, later=later, finding=None, only=())), 1)
    return extras


def _variants(job: Job, kind: Kind) -> Iterator[tuple[Option, Colour | None]]:
    """The best place in two colours, then other places."""
    shades: list[Colour | None] = [*finishes.shades(job)[:2]] or [None]
    for rank, option in enumerate(islice(options(job, kind, []), 4)):
        yield from ((option, shade) for shade in shades[: 1 if rank else 2])


def add(job: Job) -> Iterator[Proposal]:
    scene, remedy = job.scene, job.remedy
    for kind in (scene.ontology.kinds[id] for id in remedy.kind):
        sort = next((id for id in _ONE_IS_ENOUGH if kind.is_a(id)), None)
        if not may_add(kind, job.context) or (sort and job.criterion and job.later.of(sort)):
            continue
        if job.criterion and remedy.to and kind.is_a("dining-chair") and not job.later.of(*remedy.to):
            continue  # chairs with no table
        if (
            kind.is_a("window-covering")
            and (scene.openings or "window" in scene.room.absent)
            and not scene.of("window")
        ):
            continue
        for option, shade in _variants(job, kind):
            changes = _additions(job, kind, option, shade)
            extras = _companions(job, changes)
            yield Proposal(
                "add",
                remedy,
                [*changes, *(change for extra in extras for change in extra.changes)],
                partial(_action, job, kind, option, shade, len(changes), extras),
                cost=max([remedy.cost or kind.cost, *(extra.cost for extra in extras)]),
                sort=sort or ("lamp" if kind.is_a("lamp") else "plant" if kind.is_a("plant") else kind.id),
                rests_on=frozenset([option.host.id] if option.host else []).union(*(e.rests_on for e in extras)),
                palette=finishes.palette(scene, shade, kind.label) if shade else [],
                upheaval=0.05 * kind.cost,
            )


def lacking(scene: Scene, usual_too: bool) -> list[Kind]:
    """What this type of room needs and is not known to have; then the furniture that it usually has."""
    if not scene.type:
        return []
    kinds = scene.ontology.kinds
    usual = [kinds[id] for id in scene.type.usual]
    needed = [kinds[id] for id in scene.type.essential if not scene.of(id)]
    found = [next((one for one in usual if one.is_a(kind.id)), kind) for kind in needed]
    found += [kind for kind in usual if usual_too and kind.is_a("furniture") and not scene.of(kind.id)]
    return list(dict.fromkeys(found))


def furnish(job: Job) -> Iterator[Proposal]:
    for kind in lacking(job.later, bool(job.criterion and job.criterion.measure == "floor-covered")):
        if not doubt(job.scene, kind):
            made = add(replace(job, remedy=recipe_for(job.scene, kind)))
            yield from (replace(proposal, remedy=job.remedy) for proposal in islice(made, 3))


def swap(job: Job) -> Iterator[Proposal]:
    """A rug, curtains or a picture of the right size, in place of the one that is there."""
    for thing in (thing for thing in job.things[:1] or job.only if thing.kind and thing.is_a(*job.remedy.kind)):
        assert thing.kind
        sized = replace(job, remedy=recipe_for(job.scene, thing.kind), only=(), finding=None)
        for option in islice(options(sized, thing.kind, job.later.of(thing.kind.id)), 3):
            if not option.size or math.dist(sorted(option.size), sorted(thing.size or (0, 0, 0))) < 0.15:
                break  # it is the right size already
            if may_add(thing.kind, job.context):
                fields = _fields(sized, thing.kind, option.size, next(iter(option.boxes), None), None)
                change = Change(
                    op="set", target=thing.id, fields={f: fields[f] for f in ("center", "size", "yaw") if f in fields}
                )
                plain = replace(sized, remedy=sized.remedy.model_copy(update={"material": None}))
                action = partial(_swapped, plain, thing, thing.kind, option)
                yield Proposal("add", job.remedy, [change], action, cost=thing.kind.cost, upheaval=0.3)


def _swapped(job: Job, thing: Thing, kind: Kind, option: Option) -> str:
    new = _described(job, kind, option, None, 1)
    return f"Swap {phrases.the(job.scene, thing)} for {new} {_where(job, kind, option, [thing])}".strip()
