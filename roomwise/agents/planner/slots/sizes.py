"""Slots for questions on sizes, comparisons and fit."""

from itertools import pairwise
from typing import Any

from roomwise.agents.planner.parse import Parse
from roomwise.agents.planner.plan import Claim, Plan, Step
from roomwise.agents.planner.slots.base import BUILDERS, bound, builds, dimensions, rank, step, units_of
from roomwise.ontology.terms import Kind
from roomwise.tools.scene.which import Which
from roomwise.units import Units

ROOM = Which(name="room")
_PARTICULAR = ("longest", "covered", "free_area", "perimeter", "volume", "area", "elevation", "diagonal", "lightness")


def _attribute(parse: Parse) -> str:
    """The most particular one named: "how big is it in square metres" asks for the area."""
    adjectives = {part for phrase in parse.phrases for part in phrase.parts}
    cues = [cue.means for mention, cue in parse.cues("attribute") if mention not in adjectives]
    cues = cues or [cue.means for _, cue in parse.cues("attribute")]
    cues += [axis for q in parse.numbers for axis in q.axes if axis] + [
        "area" for q in parse.numbers if q.kind == "area"
    ]
    if particular := next((name for name in _PARTICULAR if name in cues), None):
        return particular
    plain = list(dict.fromkeys(cue for cue in cues if cue != "size"))
    return plain[0] if len(plain) == 1 or (plain and not {"and", "by", "x"} & set(parse.text.split())) else "size"


def _walls(parse: Parse) -> Plan | None:
    """The longest or shortest wall."""
    for phrase in parse.nouns:
        before = "".join(parse.words_before(phrase.start, 1))
        if phrase.which.name == "wall" and before.startswith(("short", "long")):
            return step("outline", aspect="shortest-wall" if before.startswith("short") else "longest-wall")
    return None


@builds("size")
def _size(parse: Parse) -> Plan | None:
    phrases, attribute = parse.things(), _attribute(parse)
    if parse.numbers and not parse.is_yes_no and (parse.has("than") or parse.has("more") or parse.has("less")):
        return BUILDERS["count" if "how many" in parse.text.lower() else "list"](parse)  # "what is over 1 m tall?"
    if walls := _walls(parse):
        return walls
    if any(phrase.head.get(Kind) == parse.ontology.kind_of("window sill") for phrase in phrases) and attribute in (
        "height",
        "elevation",
    ):
        return step("size", things="window", attribute="elevation")
    objects = [p for p in phrases if p.is_object and (p.known or not any(q.known for q in parse.phrases))]
    objects = objects or [p for p in phrases if p.which.pick]
    which = next((p.which for p in objects or phrases if p.known or objects), ROOM)
    if attribute in ("free_area", "covered") or not (which.name or which.pick):
        which = ROOM
    if not objects and any(p.which.name == "ceiling" for p in phrases):
        which = Which(name="ceiling")
    kind = objects[0].head.get(Kind) if objects else None
    if attribute == "size" and kind and kind.is_a("tv", "monitor") and (units_of(parse) or Units()).exact == "in":
        attribute = "diagonal"
    listed = all(parse.text[a.end : b.start].split()[:1] in (["and"], [","]) for a, b in pairwise(objects))
    if len(objects) > 1 and listed and which is objects[0].which and not parse.is_yes_no:
        return Plan("size", tuple(Step("size", {"things": p.which, "attribute": attribute}) for p in objects))
    return step("size", bound(parse), things=which, attribute=attribute)


@builds("compare")
def _compare(parse: Parse) -> Plan | None:
    if any(q.system for q in parse.numbers) or _walls(parse):
        return _size(parse)
    phrases = [p for p in parse.things(None) if p.is_object]
    phrases = (
        [p for p in parse.nouns if p.is_object]
        if len(phrases) < 2 and (parse.has("or") or parse.has("than"))
        else phrases
    )
    cue = parse.cue("attribute")
    if not cue and not (parse.has("more") or parse.has("less") or parse.has("same")):
        return None
    attribute = _attribute(parse) if cue else "count" if len(phrases) > 1 and not parse.has("same") else "size"
    least = any(c.least for _, c in parse.cues("attribute")) or parse.has("less")
    if len(phrases) > 1 and phrases[0].which.name == "furniture":
        phrases = phrases[1:]
    things = [p.which if len(phrases) > 1 else p.which.model_copy(update={"pick": None}) for p in phrases]
    if parse.has("than") and len(things) < 2:
        return None
    claim = None
    if things and (parse.opens_with_verb or (parse.is_yes_no and len(things) > 1)):
        claim = Claim("same") if parse.has("same") else Claim("thing", things[0])
        if len(things) == 1 and not things[0].many:  # "is the bed the biggest thing?"
            things = []
    but = tuple(phrase.which.name for phrase in parse.excluded)
    things = [which.model_copy(update={"but": but}) for which in things or [Which()]]
    return step(
        "compare",
        claim,
        things=things,
        attribute=attribute,
        least=least,
        rank=rank(parse) if len(things) == 1 else 1,
        difference=parse.has("difference") or ("how much" in parse.text.lower() and parse.has("than")),
    )


@builds("fit")
def _fit(parse: Parse) -> Plan | None:
    phrases = [p for p in parse.phrases if p.which.name not in ("", "room", "floor")]
    sizes = [q for q in parse.numbers if q.kind == "length" or len(q.values) > 1]
    marks = [*parse.cues("relation"), *parse.cues("sign", "between", "through", "instead")]
    placed = {}
    for mention, cue in sorted(marks, key=lambda pair: pair[0].start):
        phrase = parse.after(mention.end, phrases)
        if phrase and parse.text[mention.end : phrase.start].lower().split() in (["the"], ["my"], ["our"], ["a"], []):
            placed[phrase] = cue.means
    if "between" in placed.values() and (second := parse.after(next(iter(placed)).end, phrases)):
        placed[second] = "between"
    free = [p for p in phrases if p not in placed and p.is_object]
    wanted = min(free, key=lambda p: (not p.known, not parse.core[0] <= p.start < parse.core[1]), default=None)
    if not wanted and not sizes:
        return None
    place = next(iter(placed.values()), None)
    place = place or next((c.means for _, c in parse.cues("relation", "in_corner")), None)
    own = wanted is not None and parse.is_definite(wanted)
    ahead = [q for q in parse.numbers if wanted and wanted.which.many and 0 <= wanted.start - q.end < 8]
    counts = (int(q.values[0]) for q in ahead if q.kind == "number" and q.values[0] >= 1)
    return step(
        "fit",
        thing=wanted.which.name if wanted else "object",
        place=place,
        by=[phrase.which for phrase in placed],
        count=None if "how many" in parse.text.lower() and not placed else next(counts, 1),
        which_one="own" if own else "another" if parse.has("another") else "new",
        **dict[str, Any](dimensions(sizes)),
    )
