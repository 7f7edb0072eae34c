"""Works out what a request for advice is after: a quality, some things, or the room as a whole."""

import re
from collections.abc import Sequence
from typing import Any

from roomwise.agents.planner.parse import Parse
from roomwise.agents.planner.phrasing import FIGURE, PRODUCT, SEEKS, pleads, seeks
from roomwise.agents.planner.plan import Plan, Request, Step
from roomwise.agents.planner.topics import OVERALL, Topics
from roomwise.ontology.lexicon import key
from roomwise.ontology.terms import Kind, Quality, RoomType, Style
from roomwise.tools.decorating.roles import is_aside, is_background, is_had, wished_styles
from roomwise.tools.findings import Context, Finding
from roomwise.tools.knowledge.search import shelf
from roomwise.tools.scene.which import named, vaguer

ARRANGED = "well-arranged"

_IMPLIED = 0.62  # how near in meaning a request must be to a quality that it doesn't name
_WHERE = re.compile(r"\b(where|(re-?)?arrang\w*|position\w*|placement|lay ?out|move|moving|turn)\b", re.I)
_FACT = re.compile(
    r"\b(how (\w+ )?(is|are|many)|(where|which|what colou?r)('s| is| are)|(is|are) there an?|list)\b", re.I
)
_DESIGN = re.compile(
    r"\b(\w*design|\w*decor\w*|furnish\w*|lay ?out|walls?|apartment|apt|flat|condo|\w*room|\d ?(br|bdrm)"
    r"|reno\w*|remodel\w*|\w*house|(my|our|this|new|first) (new )?(place|pad|space|home))\b",
    re.I,
)
_MATCHES = re.compile(r"\b(colou?r|shade|palette|go(es)? with|match)", re.I)
_MORE_THAN_MOVES = re.compile(r"\b(\w*decor\w*|missing|what else|furnish\w*|paint\w*)\b", re.I)
_ROOMIER = re.compile(r"\b(more|maximi[sz]\w+|save|saving|most of( \w+){1,2}) (floor )?space\b", re.I)
_DRESSES = re.compile(r"\b(dress\w*|cover\w*|treat\w*|for|with)( \w+){0,3} windows?\b", re.I)
_PHOTOS = re.compile(r"\b(in the|see|more|with) (pic|picture|photo|image)s?$", re.I)  # of the room, not in it
_INTENDS = re.compile(r"\b((need|want|trying) to|how to) (\w*decorate|paint|design|furnish|do|make)\b", re.I)
_TO_PAINT = re.compile(r"\b(need|want) to (re)?paint\b", re.I)
_AIMS = re.compile(r"\b(mak\w+|want\w*|creat\w+|design an?|for an?|into|more|like an?|get\w*|achiev\w+)\b", re.I)
_PLACE = re.compile(r" (?:\w+ )?(?:\w*room|apartment|studio|flat|space|home|house|loft)\b", re.I)
_OWNED = (["this"], ["these"], ["my"], ["our"])
_OWN = re.compile(r"\b(my|our|we|this|these)\b", re.I)
_SIZE = re.compile(r"\b(how (big|large)|what size)\b", re.I)


def plan(parse: Parse, message: Parse, request: Request, topics: Topics, context: Context) -> Plan:
    """`message` is all that the user wrote: the complaint often comes a sentence before the question."""
    scene, qualities = context.scene, context.scene.ontology.qualities
    quality, nearness = topics.quality(parse if parse.terms(Quality) else message)
    named_room = nearness < 1 and quality.id.startswith("good-for") and parse.terms(RoomType)  # "my dining room"
    if nearness < _IMPLIED or named_room or (quality.id == OVERALL and request.quality):
        quality = qualities.get(request.quality or "", qualities[OVERALL])
    if _is_told(quality, message):
        quality = qualities[OVERALL]
    arranging = ARRANGED in (q.id for q in (quality, *message.terms(Quality)))
    if _ROOMIER.search(message.text):
        quality, arranging = qualities["spacious"], True
    elif arranging and _MORE_THAN_MOVES.search(message.text):
        quality = qualities[OVERALL]
    objects = [phrase for phrase in parse.things(None) if phrase.is_object and phrase.known]
    objects = [p for p in objects if not _PHOTOS.search(parse.text, 0, p.end)]
    passing = (is_aside, is_background, is_had)
    objects = [p for p in objects if not any(test(parse.text, p.head.start, p.head.end) for test in passing)]
    objects = [p for p in objects if _is_movable(scene.ontology.kind_called(p.which.name))]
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
    wished = [p for p in objects if p not in here and parse.words_before(p.start, 1) not in _OWNED]
    arguments["adding"] = [p.which.name for p in wished if p.which.name not in context.constraints.unwanted]
    if _DRESSES.search(parse.text) and not objects and not arranging:
        arguments["adding"] = ["curtains"]
    moves = arguments["about"] and _WHERE.search(parse.text)
    if moves and not _MORE_THAN_MOVES.search(message.text):
        arguments["ops"] = ("move", "turn")
    steps = [tip(request, general=bool(objects and not arranging) or scene.is_blank), Step("advise", arguments)]
    if moves or arranging:
        whole = not arguments["about"] or len(arguments["about"]) > 1
        steps.append(Step("arrange", {"about": [] if whole else arguments["about"]}))
    return Plan("advise", tuple(steps), quality=None if quality.id == OVERALL else quality)


def _is_movable(kind: Kind | None) -> bool:
    return kind is None or bool(kind.width and not kind.fixed and not kind.is_a("door", "window", "building-part"))


def fallback(plan: Plan, request: Request, context: Context, answered: bool) -> Plan | None:
    """Advice on the whole room, for a request for help whose particular reading gave none."""
    scene, text = context.scene, request.question
    if scene.is_blank or plan.traits.stands or plan.traits.changes:
        return None
    if plan.intent in ("greet", "define") and not seeks(request.message):
        return None
    styles = wished_styles(request.message, scene.ontology)
    if styles and plan.intent in ("greet", "define", "off-topic", "unclear", "unknown", "advise"):
        return Plan("restyle", (Step("restyle", {"style": styles[-1].id}),))
    is_lost = plan.intent in ("off-topic", "unclear", "greet", "shopping") or not answered
    wants = pleads(text if answered else request.message) or (is_lost and _calls(request.message))
    if plan.intent != "advise" and (not wants or _FACT.search(text)):
        return None
    on_rooms = _DESIGN.search(request.message) or scene.ontology.lexicon.link(request.message, RoomType, typos=False)
    is_case = any(tip.foremost for _, tip in shelf(scene.ontology).called(request.message))
    if plan.intent in ("shopping", "off-topic") and (PRODUCT.search(request.message) or not (on_rooms or is_case)):
        return None
    if _TO_PAINT.search(request.message) and plan.intent not in ("advise", "pick_colour"):
        return Plan("pick_colour", (Step("pick_colour", {"thing": "wall"}),))
    steps = [tip(request), Step("advise", {"most": request.most})]
    if plan.intent != "advise" and any(m.terms[0].id == ARRANGED for m in scene.ontology.lexicon.link(text, Quality)):
        steps.append(Step("arrange"))
    return Plan("advise", tuple(steps))


def _calls(text: str) -> bool:
    return bool(SEEKS.search(text) or _INTENDS.search(text))


def _is_told(quality: Quality, message: Parse) -> bool:
    """Whether it is only said to be so, as in "my spacious bedroom needs help"."""
    said = [m for m in message.mentions if m.get(Quality) == quality and key(m.text) not in map(key, quality.antonyms)]
    return bool(said) and not _AIMS.search(message.text) and all(_PLACE.match(message.text, m.end) for m in said)


def tip(request: Request, general: bool = False, cases: bool = False) -> Step:
    return Step("tip_for", {"request": request.message, "general": general, "cases": cases})


def is_meant(intent: str, parse: Parse, context: Context) -> bool:
    """Also if a "how do I" is about the room at hand, or a colour is only mentioned on the way to a quality."""
    if intent == "advise":
        return True
    if intent == "restyle":
        only_avoids = bool(parse.terms(Style)) and not wished_styles(parse.text, parse.ontology)
        return only_avoids or any(quality.id == ARRANGED for quality in parse.terms(Quality))
    if not context.scene.objects:
        return False
    if intent == "pick-colour":
        return bool(parse.terms(Quality)) and pleads(parse.text) and not _MATCHES.search(parse.text)
    own = _OWN.search(parse.text) and not (FIGURE.search(parse.text) or _SIZE.search(parse.text))
    return intent == "how-to" and bool(parse.terms(Quality) or own)


def remedy(plan: Plan, findings: Sequence[Finding]) -> Plan | None:
    """What to try, after a judgement that found fault. A complaint or an open question earns three ideas."""
    faults = [f.criterion for f in findings if f.criterion and f.polarity == "negative"]
    if not faults and plan.quality and plan.asks != "whether":  # near misses are all there is to go on
        faults = [f.criterion for f in findings if f.criterion and f.polarity == "neutral" and not f.missing]
    if plan.intent not in ("judge", "check") or not faults:
        return None
    aim = {"quality": plan.quality.id} if plan.quality else {"criteria": faults}
    most = 3 if plan.quality and plan.asks != "whether" else 1
    return Plan("advise", (Step("advise", {**aim, "about": plan.about, "most": most}),))
