"""Decides when a request is best answered by ideas on the one subject that it names."""

import re

from roomwise.agents.planner.advising import tip
from roomwise.agents.planner.phrasing import COLOUR, FIGURE, PRODUCT, pleads, seeks
from roomwise.agents.planner.plan import Plan, Request, Step
from roomwise.agents.planner.topics import OVERALL
from roomwise.tools.decorating.roles import is_wanted
from roomwise.tools.decorating.subjects import Subject, Topic, topics_in
from roomwise.tools.findings import Context
from roomwise.tools.knowledge.search import shelf
from roomwise.tools.layout.assuming import has_size

_DECOR = re.compile(r"\b(decor\w*|furnishings?|accessories)\b", re.I)
_BESIDES = re.compile(r"\b(size|type|kind|style|pattern|material)(?: and |/| or )|(?: and |/)(size|type|style)\b", re.I)
_IDENTIFIES = re.compile(r"\b(what (kind|type|style|sort) of (\w+ ){1,3}(is|are) th\w+|any\w+ know what)\b", re.I)
_PAINT = re.compile(r"\b(wall|paint) colou?r", re.I)
_CHOOSES = re.compile(
    r"\b(should|would (you|work|look|go)|or no|what (size|kind|type|style|shape|to do)|best|how (do|can|to)|hide"
    r"|need|what goes|where (does|do|to)|is it (weird|ok|okay|bad)"
    r"|too (high|low|big|large|small|much)|alternatives?|solutions?|options?|makeover|(brass|black|gold) or)\b",
    re.I,
)
_OWN_COLOURS = (  # their ideas choose the colours
    *("add-colour", "tone-down", "hardware", "moody", "tiles"),
    *("backsplash", "behind", "worktop", "bare-wall", "mural", "mixing"),
)
_ARRANGED = ("slope", "bare-wall", "shelves", "cushions", "divider", "collection")  # their ideas say how
_WHICH = re.compile(r"\W*(what|which) (?!do you|is|are)", re.I)
_WEIGHS = re.compile(
    r"\b(how (do|can|should) (I|we)|will (it|this|that) work|(brass|black|gold|chrome) or"
    r"|what (kind|type|style) of .* should)\b",
    re.I,
)
_SUITS = re.compile(r"\b(would|should|compl[ei]ments?|go(es)? (\w+ )?with|pair\w*)\b", re.I)
_LACKS = re.compile(r"\b(lack\w*|missing|how (close|near|far))\b", re.I)
_PLACES = re.compile(r"\b(where|move|moving|turn|place\w*|position\w*|fit|add)\b", re.I)
_ARRANGES = re.compile(r"\b((re-?)?arrang\w*|lay(ing)? ?out|furniture placement)\b", re.I)


def plan(first: Plan, request: Request, context: Context, answered: bool = True) -> Plan | None:
    """In place of `first`, whose reading of the request gave an answer or didn't."""
    scene = context.scene
    if scene.is_blank or first.traits.stands or context.constraints.budget == 0 or _IDENTIFIES.search(request.message):
        return None
    asked = topics_in(request.question, context)
    whole = asked if request.question == request.message else topics_in(request.message, context)
    is_narrower = (
        asked
        and asked[0].is_named
        and not (pleads(request.message) and whole and whole[0].subject.rank <= asked[0].subject.rank)
    )
    text, topics = (request.question, asked) if is_narrower else (request.message, whole)
    if not topics or not (topics[0].is_named or _is_open(first, request, context)):
        return None
    subject = topics[0].subject
    if _is_kept(topics[0], context) and not any(topic.is_named for topic in asked):
        return None  # "I'm keeping the rug. What can I improve?" wants no new rug
    if any(tip.foremost for _, tip in shelf(scene.ontology).called(text)):
        return None
    if _ARRANGES.search(text) and not (subject.placing or subject.id in _ARRANGED):
        return None
    if answered and _is_planned(context) and (subject.placing or _PLACES.search(text) or _ARRANGES.search(text)):
        return None  # moves that are tried on the plan beat any rule of thumb
    both = first.intent in ("pick_colour", "suggest_palette") and sum(t.subject.rank <= 1 for t in asked) > 1
    if not both and not _gives_way(first, request, subject, answered, context):
        return None
    steps = [Step("ideas_for", {"request": text, "most": request.most})]
    if subject.rank > 2 or topics[0].style or not topics[0].is_named:
        steps.append(tip(request, cases=True))
    return Plan("ideas", tuple(steps))


def rest(first: Plan, request: Request, context: Context) -> list[Plan]:
    """For the parts of a request that `first` leaves: it answers on colour or on layout, but not on both."""
    text, by_colour = request.message, first.traits.picks_colours
    if (
        context.scene.is_blank
        or context.constraints.budget == 0
        or not (by_colour or first.intent in ("advise", "layout"))
    ):
        return []
    arranges, topics = _ARRANGES.search(text), [topic for topic in topics_in(text, context) if topic.is_named]
    ideas = Plan("ideas", (Step("ideas_for", {"request": text, "most": 2}),))
    if not by_colour:
        is_piece = (
            topics and first.intent == "layout" and topics[0].kind and topics[0].kind.is_a("furniture", "tv", "piano")
        )
        return [ideas] if arranges and topics and not topics[0].subject.placing and not is_piece else []
    layout = Plan("layout", (Step("lay_out"),)) if has_size(context.scene) else Plan("advise", (Step("arrange"),))
    plans = [layout] if arranges else []
    if pleads(text) and _DECOR.search(text):
        plans.append(Plan("advise", (Step("advise", {"most": 2, "ops": ("add",)}),)))
    coloured = context.scene.ontology.kind_of(first.steps[0].arguments.get("thing") or "")
    things = (t.kind for t in topics if t.kind and not t.subject.rank and is_wanted(text, t.start, t.end))
    is_more = _BESIDES.search(text) or any(not (coloured and kind.is_a(coloured.id)) for kind in things)
    return plans + [ideas] * bool(topics and (is_more or topics[0].subject.id == "looks"))


def _is_open(first: Plan, request: Request, context: Context) -> bool:
    """Whether it asks for help with nothing in particular, in a room that can't be measured."""
    narrowed = first.quality or any(step.arguments.get(name) for step in first.steps for name in ("about", "adding"))
    is_plea = first.intent == "advise" or (first.traits.unread and pleads(request.question))
    return is_plea and not narrowed and not _is_planned(context)


def _is_kept(topic: Topic, context: Context) -> bool:
    things = context.scene.of(topic.kind.id) if topic.kind and not topic.subject.stance else []
    return bool(things) and all(thing.id in context.constraints.keep for thing in things)


def _is_planned(context: Context) -> bool:
    return any(thing.box for thing in context.scene.objects)


def _gives_way(first: Plan, request: Request, subject: Subject, answered: bool, context: Context) -> bool:
    text, tools = request.question, [step.tool for step in first.steps]
    wants = seeks(request.message) or bool(_CHOOSES.search(text))
    if first.traits.unread:
        return not PRODUCT.search(request.message) and (wants or first.intent != "unknown")
    if first.intent == "restyle":  # which checks its steps on the plan, and says how near the room is
        is_open = pleads(request.message) or not _is_planned(context)
        return is_open and not first.steps[0].arguments.get("whether") and not _LACKS.search(text)
    if subject.id == "sized":
        return not (answered and _is_planned(context) and first.intent == "check")
    if subject.id == "partners":
        return not (COLOUR.search(text) or first.intent in ("look", "find"))
    if subject.stance and not (answered and (first.traits.picks_colours or first.intent in ("fit", "match"))):
        return True
    if first.intent in ("look", "define") and _SUITS.search(request.message):
        return True  # "what colour rug would match?" doesn't ask what colour the rug is
    if first.intent == "edit":
        return subject.rank > 0 and not COLOUR.search(text)  # "make it moody" names no change
    if first.traits.picks_colours:
        by_colour = COLOUR.search(text) or "weigh_colours" in tools
        if "suggest_palette" in tools and subject.kind and not subject.rank:
            return True  # a scheme for the curtains is no scheme for the room
        return not by_colour or (subject.id in _OWN_COLOURS and not (subject.kind and _PAINT.search(text)))
    if first.intent == "advise" or "lookup" in tools:
        if subject.rank > 1 and _is_planned(context) and first.quality and subject.id != "style":
            return False  # a plan can be measured for that
        return not FIGURE.search(text)
    if (first.intent in ("judge", "define") and not first.quality) or (first.quality and first.quality.id == OVERALL):
        return wants or bool(_WHICH.match(text))
    if first.intent == "judge" and pleads(request.message) and (subject.rank <= 1 or not _is_planned(context)):
        return True
    if first.intent == "judge" and subject.id in ("add-colour", "wood"):
        return True  # "is this too much grey?"
    if first.intent == "check":
        unmeasured = subject.id in ("mirror", "big-sofa", "nightstand") and not _is_planned(context)
        return bool(wants or _WEIGHS.search(text)) and (not answered or unmeasured)
    weighs = pleads(text) or _WEIGHS.search(text)
    return (wants and not answered) or bool(weighs and first.intent not in ("restyle", "judge"))
