"""Works out what a request for advice is after: a quality, some things, or the room as a whole."""

from typing import Any

from roomwise.agents.planner.parse import Parse
from roomwise.agents.planner.plan import Plan, Request, Step
from roomwise.agents.planner.topics import OVERALL, Topics
from roomwise.ontology.terms import Quality
from roomwise.tools.findings import Context
from roomwise.tools.scene.which import named, vaguer

_IMPLIED = 0.55  # how near in meaning a request must be to a quality that it doesn't name


def plan(parse: Parse, message: Parse, request: Request, topics: Topics, context: Context) -> Plan:
    """`message` is all that the user wrote: the complaint often comes a sentence before the question."""
    scene, qualities = context.scene, context.scene.ontology.qualities
    quality, nearness = topics.quality(parse if parse.terms(Quality) else message)
    if nearness < _IMPLIED or (quality.id == OVERALL and request.quality):
        quality = qualities.get(request.quality or "", qualities[OVERALL])
    objects = [phrase for phrase in parse.things(None) if phrase.is_object and phrase.known]
    objects = [p for p in objects if (kind := scene.ontology.kind_called(p.which.name)) is None or kind.width]
    here = [
        p
        for p in objects
        if (named(scene, p.which.name) or vaguer(scene, p.which))
        and parse.words_before(p.start, 1) not in (["a"], ["an"], ["another"])
    ]
    arguments: dict[str, Any] = {"quality": quality.id, "most": request.most}
    arguments["about"] = [
        p.which for p in here if not {t.id for t in named(scene, p.which.name)} <= context.constraints.keep
    ]
    arguments["adding"] = [
        p.which.name for p in objects if p not in here and p.which.name not in context.constraints.unwanted
    ]
    return Plan("advise", (Step("advise", arguments),), quality=None if quality.id == OVERALL else quality)
