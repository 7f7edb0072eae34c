"""Reads what advice must respect: "we're renting", "no budget", "the sofa stays"."""

import re
from typing import Any

from roomwise import wording
from roomwise.agents.planner.parse import Parse
from roomwise.agents.planner.parser import Parser
from roomwise.ontology.terms import Colour, Cue
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Constraints
from roomwise.tools.scene.naming import group
from roomwise.tools.scene.which import named, select

CHEAP = 2

_CLAUSE = re.compile(r"[.,;:!?()]+\s*|\s(?:but|so|because|and (?=(?:I|we|the|my|it)\b))\s?", re.I)


def read(text: str, known: Constraints, parser: Parser, scene: Scene) -> Constraints:
    for clause in filter(None, _CLAUSE.split(text)):
        if parser.constraints.link(clause, typos=False):
            known = known.model_copy(update=_said(parser.parse(clause, scene), parser, known, scene))
    return known


def _said(parse: Parse, parser: Parser, known: Constraints, scene: Scene) -> dict[str, Any]:
    cues = reversed(parser.constraints.link(parse.text, typos=False))
    at = {cue.means: mention.start for mention in cues if (cue := mention.get(Cue))}
    denied = "not" in at
    said: dict[str, Any] = {}
    if "renting" in at:
        said["renting"] = not (denied and 0 < at["renting"] - at["not"] < 8)
    if "drill" in at and denied:
        said["renting"] = True
    if "paint" in at and (denied or {"can", "allowed"} & set(parse.words_before(at["paint"], 2))):
        asks = parse.text.lower().startswith(("can", "what", "how", "which")) and not denied
        said |= {} if asks or "sure" in parse.text or "know" in parse.text else {"no_paint": denied}
    if "cheap" in at or "free" in at or ("spend" in at and denied):
        said["budget"] = CHEAP if "cheap" in at else 0
    objects = [phrase for phrase in parse.nouns if phrase.is_object]
    if "keep" in at or ("change" in at and denied):
        kept = {t.id for p in objects for t in select(scene, p.which)[0] or named(scene, p.which.name)}
        lifted = denied and "keep" in at and "change" not in at and at["not"] < at["keep"]
        said["keep"] = known.keep - kept if lifted else known.keep | kept
        if any(phrase.which.name == "wall" for phrase in parse.nouns) and not lifted:
            said["no_paint"] = True
    elif "hate" in at or ("want" in at and denied):
        kinds = {p.which.name for p in objects if not named(scene, p.which.name) or p.which.many}
        said["unwanted"] = known.unwanted | kinds | {c.id for m in parse.loose(Colour) if (c := m.get(Colour))}
    return said


def acknowledge(old: Constraints, new: Constraints, scene: Scene) -> list[str]:
    """What has changed, as things that Roomwise will now do."""
    kept = group((scene.things[id] for id in sorted(new.keep - old.keep) if id in scene.things), definite=True)
    promises = {
        "suggest nothing that needs a landlord's leave": new.renting and not old.renting,
        "leave paint out of it": new.no_paint and not old.no_paint and not new.renting,
        "allow for painting": (old.no_paint and not new.no_paint) or (old.renting and not new.renting),
        "stick to what costs nothing": new.budget == 0 != old.budget,
        "keep it cheap": new.budget == CHEAP != old.budget,
        f"leave {kept} alone": bool(kept),
        f"not suggest {wording.listing(sorted(new.unwanted - old.unwanted), 'or').replace('-', ' ')}": new.unwanted
        > old.unwanted,
    }
    return [promise for promise, made in promises.items() if made]
