"""What every intent's builder shares."""

from collections.abc import Callable
from functools import partial
from typing import Any

from roomwise.agents.planner.parse import Parse
from roomwise.agents.planner.plan import Claim, Plan, Step
from roomwise.quantities import Quantity
from roomwise.tools import TOOLS
from roomwise.tools.scene.which import Which
from roomwise.units import METRES, Units

Builder = Callable[[Parse], Plan | None]
BUILDERS: dict[str, Builder] = {}


def builds(*intents: str) -> Callable[[Builder], Builder]:
    def register(builder: Builder) -> Builder:
        BUILDERS.update(dict.fromkeys(intents, builder))
        return builder

    return register


def builder(intent: str) -> Builder | None:
    """Its own; else, a tool of the same name needs none if all that it requires are things in the room."""
    if intent in BUILDERS:
        return BUILDERS[intent]
    if not (tool := TOOLS.get(intent.replace("-", "_"))):
        return None
    required = {name: field.annotation for name, field in tool.arguments.model_fields.items() if field.is_required()}
    return partial(_with_things, tool.name, list(required)) if set(required.values()) <= {Which} else None


def _with_things(tool: str, names: list[str], parse: Parse) -> Plan | None:
    things = [phrase.which for phrase in parse.things(len(names)) if phrase.is_object]
    return Plan(tool, (Step(tool, dict(zip(names, things, strict=False))),)) if len(things) >= len(names) else None


def step(tool: str, claim: Claim | None = None, **arguments: Any) -> Plan:
    return Plan(tool, (Step(tool, arguments),), claim)


def units_of(parse: Parse) -> Units | None:
    """A unit that is asked for by name, else the system that the question's own numbers are in."""
    for mention, cue in reversed(parse.cues("unit")):
        spoken = any(q.start <= mention.start < q.end for q in parse.numbers)
        if not spoken and not parse.text[: mention.start].endswith(("'", "’")) and mention.text.lower() != "foot":
            exact = cue.means if cue.means in METRES else None
            return Units("metric" if exact in ("mm", "cm", "m") else "imperial", exact)
    return next((Units(q.system) for q in parse.numbers if q.system), None)


def bound(parse: Parse, kinds: tuple[str, ...] = ("length", "area")) -> Claim | None:
    """The number that a yes-or-no question holds a measurement against."""
    number = next((q for q in parse.numbers if q.kind in kinds and len(q.values) == 1), None)
    if not number or not parse.is_yes_no:
        return None
    attribute = parse.cue("attribute")
    than = parse.has("than")
    if parse.has("less") or (than and (parse.has("close") or (attribute and attribute.least))):
        return Claim("under", number.values[0])
    return Claim(
        "at-least" if parse.has("at-least") else "over" if than or parse.has("more") else "equals", number.values[0]
    )


def rank(parse: Parse) -> int:
    """2 in "the second tallest"."""
    return next((int(cue.means) for _, cue in parse.cues("order")), 1)


def dimensions(quantities: list[Quantity], screen: bool = False) -> dict[str, float]:
    """Metres by side. A lone figure is a length, or a screen's diagonal."""
    size: dict[str, float] = {}
    for quantity in quantities:
        # With no unit, 160 × 200 can only be centimetres.
        unit = 0.01 if not quantity.system and min(quantity.values) > 20 else 1
        for axis, value in zip((*quantity.axes, None, None), quantity.values, strict=False):
            alone = ("diagonal" if screen else "length") if len(quantity.values) == 1 and not size else None
            if name := axis or alone or next((a for a in ("width", "depth", "height") if a not in size), None):
                size[name] = value * unit
    return size
