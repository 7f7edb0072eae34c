"""Slots for questions on where things are."""

from typing import Any

from roomwise.agents.planner.parse import Parse, Phrase
from roomwise.agents.planner.plan import Claim, Plan
from roomwise.agents.planner.slots.base import bound, builds, rank, step
from roomwise.tools.scene.which import Which

_NAMED_WALLS = [[word] for word in ("left", "right", "side", "far", "opposite", "front", "back", "other", "end")]


def _pair(parse: Parse) -> list[Phrase]:
    phrases = [p for p in parse.things(2) if p.which.name]
    if len(phrases) == 1 and phrases[0].which.many and phrases[0].is_object:  # "how far apart are the chairs?"
        return phrases * 2
    objects = [p for p in phrases if p.is_object]
    return (objects if len(objects) > 1 else objects + [p for p in phrases if not p.is_object][:1])[-2:]


@builds("distance")
def _distance(parse: Parse) -> Plan | None:
    pair = _pair(parse)
    if len(pair) < 2 and (one := next((p for p in parse.things() if p.is_object), None)):
        return step("clearance", thing=one.which)
    if any(p.which.name == "wall" and parse.words_before(p.start, 1)[:1] in _NAMED_WALLS for p in pair):
        return step("clearance", thing=pair[0].which)
    return step("distance", bound(parse), one=pair[0].which, other=pair[1].which) if len(pair) == 2 else None


@builds("nearest")
def _nearest(parse: Parse) -> Plan | None:
    signs = [(m, cue) for m, cue in parse.cues("sign", "close", "far") if m.text.lower() != "far"] or parse.cues(
        "relation"
    )
    phrases = parse.nouns
    if not phrases or not signs:
        return None
    sign, cue = signs[-1]
    # The anchor follows "to" or "from", unless the options do: "is the bed nearer to the door or the window?".
    following = [p for p in phrases if p.start >= sign.end]
    marked = [p for p in following if {"to", "from"} & set(parse.words_before(p.start, 2))]
    anchor = (marked or [p for p in phrases if {"to", "from"} & set(parse.words_before(p.start, 2))] or phrases[-1:])[0]
    rivals = [p for p in following if p.start > anchor.end and "or" in parse.text[anchor.end : p.start].split()[:1]]
    if rivals and phrases[0] not in following:
        anchor = phrases[0]
    among = [p.which for p in phrases if p is not anchor]
    if len(among) > 1 and among[0].name in ("furniture", "seating", "appliance"):
        among = among[1:]
    claim = Claim("thing", among[0]) if among and parse.opens_with_verb else None
    among = [] if claim and len(among) == 1 else among
    but = tuple(phrase.which.name for phrase in parse.excluded)
    among = [which.model_copy(update={"but": but}) for which in among or [Which()]] if but else among
    return step("nearest", claim, to=anchor.which, among=among, farthest=cue.means == "far", rank=rank(parse))


@builds("relation")
def _relation(parse: Parse) -> Plan | None:
    phrases = [p for p in parse.things(2) if p.which.name]
    cues = [(m, c) for m, c in parse.cues("relation") if not any(p.start <= m.start < p.end for p in phrases)]
    if not cues or not phrases or not phrases[0].is_object:
        return None
    # "At" and "by" turn up in passing, so any other word is the surer guide.
    mention, cue = min(cues, key=lambda pair: (pair[0].text.lower() in ("at", "by", "on", "around"), -pair[0].start))
    first, other = phrases[0].which, phrases[-1].which if len(phrases) > 1 else None
    if cue.means in ("in_corner", "in_middle"):
        return step("relation", thing=first, relation=cue.means)
    if not other:
        return None
    if mention.start > phrases[-1].start and parse.text[mention.end :].strip(" ?.").lower() == "it":
        first, other = other, first  # "does the desk have the lamp on it?"
    relation = "against" if other.name == "wall" and cue.means in ("on", "behind") else cue.means
    return step("relation", thing=first, relation=relation, to=other)


@builds("direction")
def _direction(parse: Parse) -> Plan | None:
    phrases = [p for p in parse.nouns if p.is_object]

    def take(cues: list[Any], reach: int) -> Phrase | None:
        """The phrase that closely follows one of these cues."""
        for mention, _ in cues:
            phrase = parse.after(mention.end, phrases)
            gap = parse.text[mention.end : phrase.start] if phrase else ""
            if phrase and len(gap.split()) <= reach and not {"is", "and", "are"} & set(gap.split()) and "," not in gap:
                phrases.remove(phrase)
                return phrase
        return None

    facing = take(parse.cues("relation", "facing"), 2)
    standing = take(parse.cues("sign", "viewpoint"), 4) or take(
        parse.cues("relation", "beside", "on")[:1] if facing else [], 1
    )
    origin = standing.which if standing else Which(name="door") if parse.has("entering") else None
    ways = {cue.means for _, cue in parse.cues("way")}
    ways |= {c.means.removesuffix("_of") for _, c in parse.cues("relation", "left_of", "right_of")}
    ways |= {"back" for _ in parse.cues("relation", "behind")}
    ahead = facing.which if facing else None
    if not phrases:
        if not origin or len(ways) != 1:
            return None
        only = next(iter(ways))
        choices = "left-right" if only in ("left", "right") else "four-ways"
        return step("direction", thing=Which(many=True), standing=origin, facing=ahead, choices=choices, only=only)
    target = phrases[0].which
    if not origin:  # no viewpoint: as someone sees it who looks at the other thing
        of = next((p for p in phrases if "of" in parse.words_before(p.start, 2)), phrases[-1])
        origin = ahead = ahead or of.which
        target = next((p.which for p in phrases if p is not of or facing), origin)
        if target is origin:
            return None
    elif not ahead and len(phrases) > 1:  # "from the door, is the desk left of the bed?"
        ahead = phrases[1].which
    choices = (
        "left-right"
        if ways and ways <= {"left", "right"}
        else "left-right-back"
        if ways == {"left", "right", "back"}
        else "four-ways"
    )
    choices = "quadrants" if any("-" in way for way in ways) else choices
    if not ways and "side" in parse.text.lower():
        choices = "left-right"
    claim = Claim("equals", next(iter(ways))) if len(ways) == 1 and parse.is_yes_no else None
    return step("direction", claim, thing=target, standing=origin, facing=ahead, choices=choices)
