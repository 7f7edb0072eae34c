"""How big things are, alone and against each other."""

import math
from collections import defaultdict
from collections.abc import Iterator

from roomwise import wording
from roomwise.rooms.model import DIMENSIONS
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.findings import Context, Finding
from roomwise.tools.registry import Unanswerable, tool
from roomwise.tools.scene.amounts import WORDS, Attribute, amount
from roomwise.tools.scene.naming import found, group, label, refer, subject
from roomwise.tools.scene.shell import room_size
from roomwise.tools.scene.which import SURFACES, Which, meant, nth, select, the


@tool("scene")
def size(context: Context, things: Which, attribute: Attribute = "size") -> Iterator[Finding]:
    """A measurement of something, or of the room: its width, height, floor area and so on."""
    scene = context.scene
    if things.name in SURFACES:
        is_height = things.name == "ceiling" and attribute not in ("area", "width", "length", "perimeter")
        yield room_size(context, "height" if is_height else attribute, things.name == "wall")
        return

    def measured(thing: Thing) -> tuple[float | None, ...]:
        amounts = (amount(scene, thing, name) for name in (DIMENSIONS if attribute == "size" else (attribute,)))
        return tuple(None if value is None else round(value, 2) for value in amounts)

    alike: dict[tuple[float | None, ...], list[Thing]] = defaultdict(list)
    for thing in the(scene, things, measured):
        alike[measured(thing)].append(thing)
    for same in alike.values():
        yield _size(context, same, attribute)


def _size(context: Context, things: list[Thing], attribute: str) -> Finding:
    scene, thing = context.scene, things[0]
    amounts = {name: amount(scene, thing, name) for name in (DIMENSIONS if attribute == "size" else (attribute,))}
    known = {name: round(value, 3) for name, value in amounts.items() if value is not None}
    if not known:
        what = f"the {'size' if attribute == 'longest' else attribute.replace('_', ' ')} of {refer(scene, thing)}"
        typical = thing.item and thing.size and WORDS[attribute].needs
        hint = f" A typical one is about {context.units.size(*thing.size)}." if thing.size and typical else ""
        return found(f"I don't know {what}.{hint}", None, None, things, missing=what)
    said = wording.listing(_say(context, name, value) for name, value in known.items())
    text = f"{subject(scene, things)} {'each ' if len(things) > 1 else ''}{said}"
    if attribute == "height" and (raised := amount(scene, thing, "elevation") or 0) > 0.15:
        text += f", starting {context.units.length(raised)} above the floor"
    values = list(known.values())
    unit = "m" if attribute == "size" else WORDS[attribute].unit
    return found(text + ".", values if attribute == "size" else values[0], unit, things)


def _say(context: Context, attribute: str, value: float) -> str:
    words = WORDS[attribute]
    return words.said.format(context.units.say(value, words.unit))


@tool("scene")
def compare(
    context: Context,
    things: list[Which],
    attribute: Attribute = "size",
    least: bool = False,
    rank: int = 1,
    difference: bool = False,
) -> Iterator[Finding]:
    """Which is biggest, tallest, widest… (or smallest, with `least`), among those listed or among all of one kind.

    `rank` 2 gives the runner-up; `difference` gives by how much the first two differ.
    """
    scene, words = context.scene, WORDS[attribute]
    if attribute == "count" and len(things) > 1:
        yield _more_numerous(scene, things, least)
        return
    pool = [t for w in things for t in meant(scene, w.model_copy(update={"many": True}) if len(things) == 1 else w)]
    if attribute == "size" and all(thing.opening for thing in pool):  # they have no volume
        attribute, words = "width", WORDS["width"]
    amounts = {thing: value for thing in pool if (value := amount(scene, thing, attribute)) is not None}
    unknown = [thing for thing in pool if thing not in amounts]
    if not amounts or (unknown and len(things) > 1):
        what = f"the {attribute} of {group(unknown, definite=True)}"
        raise Unanswerable(f"I don't know {what}.", what, (thing.id for thing in unknown))
    first, *rest = nth(sorted(amounts, key=amounts.__getitem__, reverse=not least), rank)
    if difference and rest:
        by = abs(amounts[first] - amounts[rest[0]])
        sides = wording.listing(
            f"{subject(scene, [t])} {_say(context, attribute, amounts[t])}" for t in (first, rest[0])
        )
        yield found(
            f"the difference is {context.units.say(by, words.unit)}: {sides}.", by, words.unit, [first, rest[0]]
        )
        return
    tied = [first, *(t for t in rest if math.isclose(amounts[t], amounts[first], rel_tol=0.003))]
    names = list(dict.fromkeys(map(label, tied)))
    said = _say(context, attribute, amounts[first])
    if len(tied) == len(amounts) > 1:
        text = f"{subject(scene, tied)} the same: {said}."
    else:
        text = f"{subject(scene, tied)} the {wording.rank(rank)}{words.least if least else words.most}: {said}"
        others = [t for t in rest if t not in tied][: max(1, len(things) - 1)]
        against = wording.listing(f"{context.units.say(amounts[t], words.unit)} for {refer(scene, t)}" for t in others)
        text += f", against {against}." if others else "."
    if unknown:
        text += f" That leaves out {group(unknown, definite=True)}, whose {attribute} I don't know."
    yield found(text, names[0] if len(names) == 1 else names, None, tied)


def _more_numerous(scene: Scene, things: list[Which], least: bool) -> Finding:
    groups = {which.noun(scene): select(scene, which)[0] for which in things}
    best = (min if least else max)(map(len, groups.values()))
    winners = [noun for noun, members in groups.items() if len(members) == best]
    text = "the room has " + wording.listing(wording.counted(len(members), noun) for noun, members in groups.items())
    return found(
        text + ".", winners[0] if len(winners) == 1 else winners, None, (t for n in winners for t in groups[n])
    )
