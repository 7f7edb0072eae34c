"""Decides when a request is best answered by ideas on the one subject that it names."""

import re

from roomwise.agents.planner.advising import PRODUCT, pleads
from roomwise.agents.planner.plan import Plan, Request, Step
from roomwise.agents.planner.topics import OVERALL
from roomwise.tools.decorating.subjects import Subject, subjects_in
from roomwise.tools.findings import Context
from roomwise.tools.knowledge.search import shelf

_UNREAD = ("shopping", "off-topic", "unclear", "unknown", "greet")
_NEVER = ("what-if", "thanks", "foreign", "other-room")
_CHOOSES = re.compile(
    r"\b(should|would (you|work|look|go)|or no|what (size|kind|type|style|shape|to do)|best|how (do|can|to)|hide"
    r"|need|what goes|where (does|do|to)|is it (weird|ok|okay|bad)"
    r"|too (high|low|big|large|small|much)|alternatives?|solutions?|options?|makeover|(brass|black|gold) or)\b",
    re.I,
)
_COLOUR = re.compile(r"\b(colou?rs?|shade of|paint\w*|palette|scheme)\b", re.I)
_OWN_COLOURS = (  # their ideas choose the colours
    *("add-colour", "tone-down", "hardware", "moody", "tiles"),
    *("backsplash", "worktop", "bare-wall", "mural", "mixing"),
)
_ARRANGED = ("slope", "bare-wall", "shelves", "cushions", "divider", "collection")  # their ideas say how
_WHICH = re.compile(r"\W*(what|which) (?!do you|is|are)", re.I)
_WEIGHS = re.compile(
    r"\b(how (do|can|should) (I|we)|will (it|this|that) work|(brass|black|gold|chrome) or"
    r"|what (kind|type|style) of .* should)\b",
    re.I,
)
_PLACES = re.compile(r"\b(where|move|moving|turn|place\w*|position\w*|fit|add)\b", re.I)
_ARRANGES = re.compile(r"\b((re-?)?arrang\w*|lay ?out|furniture placement)\b", re.I)
_FIGURE = re.compile(r"\bhow (high|low|far|wide|long|deep|tall|many|much|close)\b", re.I)


def plan(first: Plan, request: Request, context: Context, answered: bool = True) -> Plan | None:
    """In place of `first`, whose reading of the request gave an answer or didn't."""
    scene = context.scene
    if scene.is_blank or first.intent in _NEVER or context.constraints.budget == 0:
        return None
    text = request.question if subjects_in(request.question, scene) else request.message
    if not (subjects := subjects_in(text, scene)):
        return None
    if any(tip.foremost for _, tip in shelf(scene.ontology).called(text)):
        return None
    if _ARRANGES.search(text) and not (subjects[0].placing or subjects[0].id in _ARRANGED):
        return None
    if answered and _is_planned(context) and (subjects[0].placing or _PLACES.search(text) or _ARRANGES.search(text)):
        return None  # moves that are tried on the plan beat any rule of thumb
    both = first.intent == "pick_colour" and len(subjects_in(request.question, scene)) > 1
    if not both and not _gives_way(first, request, subjects[0], answered, context):
        return None
    return Plan("ideas", (Step("ideas_for", {"request": text, "most": request.most}),))


def _is_planned(context: Context) -> bool:
    return any(thing.box for thing in context.scene.objects)


def _gives_way(first: Plan, request: Request, subject: Subject, answered: bool, context: Context) -> bool:
    text, tools = request.question, [step.tool for step in first.steps]
    seeks = bool(pleads(request.message) or _CHOOSES.search(text))
    if first.intent in _UNREAD:
        return not PRODUCT.search(request.message) and (seeks or first.intent != "unknown")
    if first.intent == "edit":
        return subject.rank > 0 and not _COLOUR.search(text)  # "make it moody" names no change
    if {"pick_colour", "weigh_colours", "suggest_palette"} & set(tools):
        by_colour = _COLOUR.search(text) or "weigh_colours" in tools
        return not by_colour or subject.id in _OWN_COLOURS
    if first.intent == "advise" or "lookup" in tools:
        if subject.rank > 1 and _is_planned(context) and (first.quality or subject.rank > 2):
            return False  # a plan can be measured for that
        return not _FIGURE.search(text)
    if (first.intent in ("judge", "define") and not first.quality) or (first.quality and first.quality.id == OVERALL):
        return seeks or bool(_WHICH.match(text))
    if first.intent == "judge" and subject.id in ("add-colour", "wood"):
        return True  # "is this too much grey?"
    if first.intent == "check":
        return seeks and (
            not answered or (subject.id in ("mirror", "big-sofa", "nightstand") and not _is_planned(context))
        )
    weighs = pleads(text) or _WEIGHS.search(text)
    return (seeks and not answered) or bool(weighs and first.intent not in ("restyle", "judge"))
