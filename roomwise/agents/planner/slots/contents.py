"""Slots for questions on what is there and what it looks like."""

from itertools import pairwise
from typing import Any, cast

from roomwise.agents.planner.parse import Parse
from roomwise.agents.planner.plan import Claim, Plan, Step
from roomwise.agents.planner.slots.base import BUILDERS, bound, builds, step
from roomwise.ontology.terms import Colour, Material
from roomwise.tools.scene.which import SURFACES, Which

_CONVERSE = {
    "on": "under",
    "under": "above",
    "above": "under",
    "facing": "faced_by",
    "behind": "in_front_of",
    "in_front_of": "behind",
}


def _filtered(parse: Parse, which: Which) -> Which:
    """With the conditions that stand apart from their noun: "which chairs aren't red?", "what is over 1 m tall?"."""
    material = next((m for m in parse.loose(Material)), None)
    shade = next((m.text.lower() for m in parse.loose(Colour) if m != material), None)
    fields: dict[str, Any] = {
        "colour": which.colour or shade,
        "material": which.material or (material and material.text),
    }
    length = next((q.values[0] for q in parse.numbers if q.kind == "length" and q.system), None)
    measure = parse.cue("attribute")
    if length and measure and measure.means in ("width", "depth", "height", "length", "size"):
        under = parse.has("less") or (measure.least and parse.has("than"))
        fields["bound"] = (measure.means.replace("size", "longest"), "under" if under else "over", length)
        fields |= {"relation": None, "to": None} if which.relation in ("above", "under") else {}
    elif length and len(nouns := parse.nouns) > 0:
        name = nouns[0].which.name if len(nouns) > 1 else ""
        fields |= {
            "name": name,
            "relation": "near",
            "to": nouns[-1].which,
            "within": length,
            "negated": parse.has("more"),
        }
    which = which.model_copy(update=fields | {"but": tuple(p.which.name for p in parse.excluded)})
    conditioned = which.colour or which.material or which.relation or which.bound
    return which.model_copy(update={"negated": not which.negated}) if conditioned and parse.denies else which


def _finding(parse: Parse, answer: str) -> Plan | None:
    phrases = [p for p in parse.things(None) if p.is_object or not p.which.name or parse.cues("relation")]
    relations = [(m, cue) for m, cue in parse.cues("relation") if not any(p.start <= m.start < p.end for p in phrases)]
    if (
        parse.has("between")
        and len(ends := [p for p in parse.things(3) if p.which.name][-2:]) == 2
        and answer == "list"
    ):
        return step("between", one=ends[0].which, other=ends[1].which)
    if parse.cues("way") and (parse.has("viewpoint") or parse.has("entering")) and answer == "list":
        return BUILDERS["direction"](parse)
    if answer == "count" and not any(phrase.is_object or not phrase.which.name for phrase in phrases):
        walls = parse.cues("place", "wall") or parse.cues("relation", "in_corner")
        if walls or not parse.cues("place", "any"):
            return step("outline", aspect="walls") if walls else None
    which = Which(many=True)
    if phrases:
        which = parse.qualified(phrases[0]) if not phrases[0].which.relation else phrases[0].which
    for mention, cue in relations if not which.relation else ():
        following = parse.after(mention.end, phrases)
        asked = next((p.which for p in phrases if p is not following and p.start < mention.start), Which(many=True))
        if cue.means in ("in_corner", "in_middle"):
            which = asked.model_copy(update={"relation": cue.means})
        elif following:
            which = asked.model_copy(update={"relation": cue.means, "to": following.which})
        elif answer == "list" and phrases and phrases[-1].is_object:  # "what is the lamp standing on?"
            asked = phrases[0].which if len(phrases) > 1 else Which(many=True)
            relation = _CONVERSE.get(cue.means, cue.means) if "has" not in parse.text.lower().split() else cue.means
            on_it = (
                parse.text[mention.end :].strip(" ?.").lower() in ("it", "them", "of it") or mention.text == "holding"
            )
            which = asked.model_copy(update={"relation": cue.means if on_it else relation, "to": phrases[-1].which})
        else:
            continue
        break
    joined = [
        b.which.name
        for a, b in pairwise(phrases)
        if parse.text[a.end : b.start].split()[:1] in (["and"], ["or"], [","])
    ]
    which = _filtered(
        parse, which.model_copy(update={"also": tuple(joined) if answer == "count" or parse.has("or") else ()})
    )
    if joined and answer == "exists" and not which.also:
        return Plan("find", tuple(Step("find", {"things": p.which, "answer": answer}) for p in phrases), Claim("all"))
    if which.name in SURFACES or (answer == "exists" and which == Which(many=True)):
        return None
    return step("find", bound(parse, ("number",)) if answer != "list" else None, things=which, answer=answer)


@builds("list")
def _list(parse: Parse) -> Plan | None:
    return _finding(parse, "list")


@builds("count")
def _count(parse: Parse) -> Plan | None:
    return _finding(parse, "count")


@builds("exists")
def _exists(parse: Parse) -> Plan | None:
    return _finding(parse, "count" if bound(parse, ("number",)) else "exists")


@builds("seats")
def _seats(parse: Parse) -> Plan | None:
    things = next((p.which.model_copy(update={"many": True}) for p in parse.things() if p.is_object and p.known), None)
    return step("seats", things=things, lying="sleep" in parse.text.lower())


def _looking(parse: Parse, attribute: str, model: type[Colour | Material]) -> Plan | None:
    phrases = [p for p in parse.things() if p.which.name]
    # In "is the floor carpet?" the last noun is the material that is asked about.
    guesses = parse.loose(model) or [p.head for p in phrases[1:] if p.head.get(model)]
    phrases = [p for p in phrases if p.head not in guesses]
    if not phrases:
        return None
    first = phrases[0].which
    if len(phrases) > 1 and (parse.has("same") or " and " in parse.text):
        steps = tuple(Step("look", {"things": p.which, "attribute": attribute}) for p in phrases)
        return Plan("look", steps, Claim("same") if parse.has("same") else None)
    guess = guesses[0].text if guesses else getattr(first, attribute)
    claim = Claim(cast(Any, attribute), guess) if guess and parse.is_yes_no else None
    if not guesses and claim:  # "is it a leather sofa?"
        first = first.model_copy(update={attribute: None})
    return step("look", claim or (Claim("same") if parse.has("same") else None), things=first, attribute=attribute)


@builds("colour")
def _colour(parse: Parse) -> Plan | None:
    return _looking(parse, "colour", Colour)


@builds("material")
def _material(parse: Parse) -> Plan | None:
    return _looking(parse, "material", Material)


@builds("identify")
def _identify(parse: Parse) -> Plan | None:
    if any(cue.means != "size" and not parse.cues("shape") for _, cue in parse.cues("attribute")):
        return BUILDERS["size"](parse)
    if shapes := [cue.means for _, cue in parse.cues("shape")]:
        claim = Claim("equals", shapes[0]) if parse.is_yes_no and shapes[0] != "any" else None
        return step("outline", claim, aspect="shape")
    if any(phrase.is_object and phrase.which.name != "window" for phrase in parse.nouns) and not parse.has("style"):
        return _list(parse) if parse.cues("relation", "facing") else Plan("unknown")
    return step("identify", attribute="aspect" if parse.has("aspect") else "style" if parse.has("style") else "type")


@builds("scheme")
def _scheme(parse: Parse) -> Plan | None:
    named = next((cue.means for _, cue in parse.cues("scheme") if cue.means != "any"), None)
    answer = "span" if parse.has("hue-span") else "scheme" if parse.cues("scheme") else "colours"
    return step("palette", Claim("equals", named) if named and parse.is_yes_no else None, answer=answer)


@builds("match")
def _match(parse: Parse) -> Plan | None:
    things = [phrase.which for phrase in parse.nouns]
    return step("match", things=things) if len(things) > 1 else None
