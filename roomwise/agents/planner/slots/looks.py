"""The colour, material, size and light that a stretch of words gives to a thing."""

import re
from typing import Any

from roomwise.agents.planner.parse import Parse, Phrase
from roomwise.agents.planner.slots.base import dimensions
from roomwise.ontology.terms import Colour, Material
from roomwise.rooms import colour
from roomwise.tools.scene.which import Which

_SHADE = re.compile(r"\b(light|pale|dark|deep|soft|bright|warm|cool|muted|dusty)\s+$", re.I)
_AXES = {"size": ("width", "depth"), **{axis: (axis,) for axis in ("width", "depth", "height", "length")}}
_STEP = 1.25  # how much bigger "bigger" is: about one size up, for rugs and tables


def looks(parse: Parse, start: int, end: int, noun: Phrase | None = None, thing: Which | None = None) -> dict[str, Any]:
    """Fields of an Edit. `noun` is the new thing's own name, and `thing` what is being changed."""
    fields: dict[str, Any] = {}
    said = [m for m in parse.mentions if start <= m.start < end and not (noun and m is noun.head)]
    if materials := [m for m in said if m.get(Material) and not m.text.lower().startswith("paint")]:
        fields["material"] = materials[-1].text.lower()
    if code := colour.CODE.search(parse.text, start, end):
        return fields | {"colour": code[0]}
    if shades := [m for m in said if m.get(Colour) and not m.get(Material)]:
        first = shades[0]
        last = next((m for m in shades[1:] if m.start == first.end + 1), first)
        shade = _SHADE.search(parse.text, start, first.start)
        name = parse.text[shade.start() if shade else first.start : last.end].lower()
        fields["colour"] = name if colour.hex_of(name, parse.ontology) else first.text.lower()
    kind = parse.ontology.kind_called(noun.which.name if noun else thing.name if thing else "")
    glows = [cue for m, cue in parse.cues("glow") if start <= m.start < end]
    if glows and kind and kind.is_a("lighting", "light-bulb"):
        fields = {"kelvin": float(glows[0].means)}
    numbers = [q for q in parse.numbers if start <= q.start < end]
    fields |= {q.kind: q.values[0] for q in numbers if q.kind in ("kelvin", "lumens")}
    size = dimensions([q for q in numbers if q.kind == "length"], bool(kind and kind.is_a("tv", "monitor")))
    for mention, cue in parse.cues("attribute", *_AXES):
        if start <= mention.start < end and (mention.text.lower().endswith("er") or (noun and not size)):
            if len(size) == 1:  # "20 cm wider"
                return fields | {"grow": {_AXES[cue.means][0]: sum(size.values()) * (-1 if cue.least else 1)}}
            if not size:
                return fields | {"scale": dict.fromkeys(_AXES[cue.means], 1 / _STEP if cue.least else _STEP)}
    return fields | ({"size": size} if size else {})
