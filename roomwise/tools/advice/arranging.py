"""The `arrange` tool: the customary place for each of a room's own pieces, where there is no size to lay it out in."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Annotated

from pydantic import Field

from roomwise import wording
from roomwise.ontology.terms import RoomType, Term
from roomwise.rooms.scene import Thing
from roomwise.tools.criteria import fill
from roomwise.tools.findings import Advice, Context, Finding
from roomwise.tools.registry import tool
from roomwise.tools.scene.which import Which, named
from roomwise.units import Units

ARRANGING = "Where does it customarily go?"

_LENGTH = re.compile(r"\{(\d+(?:\.\d+)?)\}")


class Placement(Term):
    """Where a kind of thing customarily stands. docs/advice.md explains the fields."""

    kind: tuple[str, ...]
    to: tuple[str, ...] = ()
    room_type: tuple[str, ...] = ()
    not_in: tuple[str, ...] = ()
    sentence: str


@tool("advice")
def arrange(
    context: Context,
    about: Annotated[tuple[Which, ...], Field(description="Only these things.")] = (),
    most: Annotated[int, Field(ge=1, le=10)] = 4,
) -> Iterator[Finding]:
    """Says where each main piece customarily goes. Nothing is tried on a plan: `lay_out` does that."""
    scene = context.scene
    if not about and any(thing.box for thing in scene.objects):
        return  # a room with a plan is past rules of thumb
    asked = {thing for which in about for thing in named(scene, which.name)}
    placed: set[Thing] = set()
    found: list[Finding] = []
    for placement in scene.ontology.terms(Placement).values():
        pieces = [thing for thing in scene.of(*placement.kind) if thing not in placed]
        if not pieces or any(thing.id in context.constraints.keep for thing in pieces):
            continue
        piece = max(pieces, key=lambda thing: thing.volume)
        other = next((thing for id in placement.to for thing in scene.of(id) if thing is not piece), None)
        if (placement.to and not other) or not _suits(placement, scene.type):
            continue
        alike = (
            [thing for thing in pieces if thing.name == piece.name] if piece.is_a("chair", "side-table") else [piece]
        )
        placed.update(pieces)
        if not asked or asked & {*alike, other}:
            found.append(_finding(context, placement, alike, other))
    yield from found[:most]
    if found and not scene.area:
        yield Finding(
            tool="layout",
            text="Tell me how long and wide the room is, and I'll draw layouts.",
            missing="the room's size",
        )


def _suits(placement: Placement, room: RoomType | None) -> bool:
    if not room:
        return not placement.room_type
    return not room.is_a(*placement.not_in) and (not placement.room_type or room.is_a(*placement.room_type))


def _roughly(units: Units, metres: float) -> str:
    step = 0.1 if units.system == "metric" else 0.1524 if metres > 0.5 else 0.0508
    return units.length(round(metres / step) * step)


def _finding(context: Context, placement: Placement, pieces: list[Thing], other: Thing | None) -> Finding:
    piece, length = pieces[0], partial(_roughly, context.units)
    name = wording.counted(len(pieces), piece.name) if len(pieces) > 1 else piece.name
    words = {"subject": f"the {name}", "other": f"the {other.name}" if other else ""}
    text = fill(_LENGTH.sub(lambda match: length(float(match[1])), placement.sentence), words)
    text = re.sub(r"\ba (?=(8|11|18)\b)", "an ", text)
    source = placement.source.label if placement.source else None
    return Finding(
        question=ARRANGING,
        text=text,
        objects=[piece.id],
        source=source,
        advice=Advice(text=text, source=source),
    )
