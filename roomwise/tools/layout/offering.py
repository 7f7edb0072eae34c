"""The `lay_out` tool: up to three layouts, each as advice that can be applied, with what didn't fit and why."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from roomwise import limits
from roomwise.rooms.changes import Change, between
from roomwise.rooms.geometry import turn
from roomwise.rooms.model import Item, Room
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Advice, Context, Finding
from roomwise.tools.layout import assuming, briefing, telling
from roomwise.tools.layout.brief import Layout, Unplaced, Wish
from roomwise.tools.layout.profiles import Profile, profile_called
from roomwise.tools.registry import tool
from roomwise.tools.scene.which import Which, meant

LAYING_OUT = "How could it be laid out?"

_NUDGE_M = 0.1
_ODD = "It groups the furniture less naturally than the first, which the score doesn't count."

Words = Annotated[tuple[Annotated[str, Field(max_length=limits.QUESTION_CHARS)], ...], Field(max_length=200)]


@dataclass(frozen=True)
class Option:
    layout: Layout
    advice: Advice


@dataclass(frozen=True)
class Offer:
    lead: str
    options: Sequence[Option]
    unplaced: Sequence[Unplaced]
    notes: Sequence[str]  # sentences that hold for every option
    assumptions: Sequence[str]


@tool("layout")
def lay_out(
    context: Context,
    profile: Annotated[str | None, Field(description="Who it is for: wheelchair, child or autism.")] = None,
    items: Annotated[Words, Field(description="All to be placed, such as '2 armchairs'. Unset: the room's own.")] = (),
    adding: Annotated[Words, Field(description="To be placed as well as the room's own.")] = (),
    moving: Annotated[tuple[Which, ...], Field(description="With `sparing`: what to find a new place for.")] = (),
    keeping: Annotated[tuple[Which, ...], Field(description="What stays where it is.")] = (),
    wishes: Annotated[tuple[Wish, ...], Field(max_length=20)] = (),
    sparing: Annotated[bool, Field(description="Move no more than it takes to place `adding` and `moving`.")] = False,
    most: Annotated[int, Field(ge=1, le=9)] = 3,
) -> Iterator[Finding]:
    """Lays out or furnishes the room in several valid ways, each with its reasons and scores."""
    scene = context.scene
    who = profile_called(profile, scene.ontology) if profile else None
    ids = [thing.id for which in moving for thing in meant(scene, which)]
    keep = context.constraints.keep | {thing.id for which in keeping for thing in meant(scene, which)}
    context = replace(context, constraints=context.constraints.model_copy(update={"keep": keep}))
    offered = offer(context, briefing.Order(who, items, adding, ids, wishes, sparing), most)
    yield Finding(question=LAYING_OUT, text=offered.lead, assumptions=[*offered.assumptions])
    for option in offered.options:
        score = round(option.advice.effects[0].after or 0, 2)
        yield Finding(question=LAYING_OUT, text=option.advice.text, value=score, unit="share", advice=option.advice)
    for note in offered.notes:
        yield Finding(question="What else should be known of these layouts?", text=note)


def offer(context: Context, order: briefing.Order, most: int = 3) -> Offer:
    """Raises Unanswerable if the room has no size, or nothing to lay out."""
    room, units = context.scene.room, context.units
    scene, assumed = assuming.completed(context.scene, units, any(wish.to == "window" for wish in order.wishes))
    context = replace(context, scene=scene)
    solution, notes = briefing.solved(context, order, most)
    layouts = [one for one in solution.layouts if _is_new(one.room, scene.room, () if order.adding else order.moving)]
    is_best = len(layouts) < len(solution.layouts) and solution.layouts[0] not in layouts
    teller = telling.Teller(context, order.profile, [Scene(one.room, scene.ontology) for one in layouts])
    aside = [one.item for one in solution.unplaced if one.item.id in scene.things]
    aside += [thing.item for thing in scene.objects if thing.item and briefing.is_sundry(thing)]
    options = []
    for one, advice in zip(layouts, teller.advice(layouts, order.moving), strict=True):
        cons = [*advice.cons, *[_ODD] * (one.odd and not layouts[0].odd)]
        fields = {"changes": _changes(room, one.room, aside), "replaces": room.arrangement, "cons": cons}
        options.append(Option(one, advice.model_copy(update=fields)))
    notes = [
        *teller.contents(solution.unplaced),
        *notes,
        *(f"Among what stays: {fault}" for fault in solution.standing_faults),
        *teller.shared(order.sparing),
    ]
    lead = teller.lead(is_best or (bool(solution.layouts) and not layouts), order.sparing, bool(order.wishes))
    return Offer(
        lead, options, solution.unplaced, [*notes, *_caveat(context, order.profile)], assumed + teller.assumed()
    )


def _is_new(room: Room, old: Room, moving: Sequence[str]) -> bool:
    """Whether anything has moved noticeably; or, if some things were to move, any of those."""
    before = {item.id: item for item in old.objects}

    def has_moved(item: Item) -> bool:
        was = before.get(item.id)
        if not (was and was.center and item.center):
            return True
        return math.dist(was.center, item.center) > _NUDGE_M or abs(turn((was.yaw or 0) - (item.yaw or 0))) > 5

    dropped = len(room.objects) < len(old.objects)
    return dropped or any(has_moved(item) for item in room.objects if not moving or item.id in moving)


def _changes(old: Room, new: Room, aside: Sequence[Item]) -> list[Change]:
    """What didn't fit is still owned, so it is set aside and not removed."""
    nowhere: dict[str, Any] = {"center": None, "yaw": None, "placed": ()}
    there = {item.id for item in new.objects}
    kept = (item.model_copy(update=nowhere) for item in aside if item.id not in there)
    return between(old, new.model_copy(update={"objects": (*new.objects, *kept)}))


def _caveat(context: Context, profile: Profile | None) -> list[str]:
    quality = context.scene.ontology.qualities.get(profile.quality) if profile else None
    return [quality.caveat] if quality and quality.caveat else []
