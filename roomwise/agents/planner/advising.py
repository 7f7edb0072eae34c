"""Works out what a request for advice is after: a quality, some things, or the room as a whole."""

import re
from collections.abc import Sequence
from typing import Any

from roomwise.agents.planner.parse import Parse
from roomwise.agents.planner.plan import Plan, Request, Step
from roomwise.agents.planner.topics import OVERALL, Topics
from roomwise.ontology.terms import Quality
from roomwise.tools.findings import Context, Finding
from roomwise.tools.scene.which import named, vaguer

_IMPLIED = 0.62  # how near in meaning a request must be to a quality that it doesn't name
_WHERE = re.compile(r"\b(where|re-?arrang\w*|position\w*|placement|move|moving|turn)\b", re.I)
_OWN = re.compile(r"\b(my|our|we|this|these)\b", re.I)
_FIGURE = re.compile(
    r"\b(how (high|low|far|wide|big|large|long|deep|tall|many|much|close)|what size)\b", re.I
)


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
    if arguments["about"] and _WHERE.search(parse.text):
        arguments["ops"] = ("move", "turn")
    steps = (tip(request, general=bool(objects) or scene.is_blank), Step("advise", arguments))
    return Plan("advise", steps, quality=None if quality.id == OVERALL else quality)


def tip(request: Request, general: bool = False) -> Step:
    return Step("tip_for", {"request": request.message, "general": general})


def is_personal(parse: Parse, context: Context) -> bool:
    """Whether a "how do I" is about the room at hand, and not a request for a guideline."""
    own = _OWN.search(parse.text) and not _FIGURE.search(parse.text)
    return bool(context.scene.objects and (parse.terms(Quality) or own))


def remedy(plan: Plan, findings: Sequence[Finding]) -> Plan | None:
    """What to try, after a judgement that found fault. A complaint or an open question earns three ideas."""
    faults = [f.criterion for f in findings if f.criterion and f.polarity == "negative"]
    if plan.intent not in ("judge", "check") or not faults:
        return None
    aim = {"quality": plan.quality.id} if plan.quality else {"criteria": faults}
    most = 3 if plan.quality and plan.asks != "whether" else 1
    return Plan("advise", (Step("advise", {**aim, "about": plan.about, "most": most}),))
