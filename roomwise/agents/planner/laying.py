"""Recognises a request to lay the room out, and fills the `lay_out` tool's arguments from it."""

import re
from dataclasses import replace
from typing import Any

from roomwise.agents.planner import wishing
from roomwise.agents.planner.parse import Parse, Phrase
from roomwise.agents.planner.parser import Parser
from roomwise.agents.planner.phrasing import sentences
from roomwise.agents.planner.plan import Plan, Request, Step
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Context
from roomwise.tools.layout.assuming import has_size
from roomwise.tools.layout.brief import Wish
from roomwise.tools.layout.briefing import is_empty
from roomwise.tools.layout.profiles import Profile
from roomwise.tools.scene.which import named, vaguer

INTENT = "layout"

_ROOM = r"(?:[\w'’.×-]+ ){0,6}?(?:\w*room|office|study|studio|lounge|nursery|space|den|kitchen)\b"
_WHOLE = re.compile(
    r"\b(?:(?:re-?)?arrang(?:e|ing|ements?)|lay-?outs?|lay(?:ing)? (?:[\w'’]+ ){0,4}?out"
    r"|re-?organi[sz]e|re-?configur\w+"
    r"|(?:furniture|space) (?:placement|planning|plan|positioning|configuration)|set (?:it|this) up"
    r"|(?:place|position|move|configure|organi[sz]e) (?:the|my|our|all the) furniture"
    r"|where\b.{0,20}\b(?:everything|furniture)"
    rf"|(?:(?<!floor )(?<!open )(?<!open-)(?:re-?)?plan|set up) (?:this|my|our|the|an?) {_ROOM})",
    re.I,
)
_FURNISH = re.compile(r"\b(?:re-?)?furnish(?:ing)?\b|\b(?:fill|kit out|fit out)\b|\bwhat furniture\b", re.I)
_FOR_SOMEONE = re.compile(
    rf"\b(?:(?:re-?)?design|adapt|plan|set up) (?:it|this|(?:this|my|our|the|an?) {_ROOM}) for\b", re.I
)
_WHERE = re.compile(
    r"\bwhere\b.*\b(?:go|put|place|position|stand|move)\b|\bwhich wall should\b|\bbest (?:spot|place|position)\b"
    r"|\bfind (?:a |some )?(?:spot|place|room|home) for\b|\bplacement\b",
    re.I,
)
_ASKS_FOR = re.compile(
    r"^\W*(?:(?:please|now|ok|can you|could you|help me|just)\W+)*"
    r"(?:re-?)?(?:arrange|lay|plan|furnish|design|organi[sz]e|set)\b"
    r"|\b(?:how (?:should|would|could|can|do|to|else)|better|best|other|another|alternative|different|new|help|ideas?"
    r"|suggest\w*|options|advice|struggling|figure out|show me|give me)\b",
    re.I,
)
_JUDGES = re.compile(
    r"^\W*(?:is|does|are)\b(?! there)|\bhow (?:good|well|is|are)\b|\b(?:thoughts on|think of|wrong with)\b", re.I
)
_WANTS = re.compile(
    r"\b(?:want|like|love|prefer|rather|wish|need|must|should|has to|have to|ideally|keep|please|hate|avoid|could|can"
    r"|what about|how about|try|make sure)\b|^\W*(?:(?:and|but|now|ok|also|again|same)\W+)*(?:with|not|for|without)\b",
    re.I,
)
_DESCRIBES = re.compile(
    r"\b(?:is|are|sits?|stands?|currently|have|has|got|there['’]s)\b|\b(?:move|put|turn|swap|add)\b", re.I
)
_SMALL = re.compile(r"\b(gallery|shelf|shelves|flower|tile|cushion|pillow|pictures? on|frames|books)", re.I)
_IN_PLACE = re.compile(r" (?:exactly |just )?(?:where (?:it is|they are)|as (?:it )?is|in place)\b", re.I)
_ONLY = re.compile(r"\b(?:only|just|nothing but) (?:with |use )?(?:an?|the|my|\d)", re.I)
_NEVER = ("search", "define", "what-if")
_OPEN = ("advise", "unclear", "unknown", "off-topic", "greet")  # readings that a layout may replace


def joined(texts: list[str]) -> str:
    return " ".join(text if text.endswith((".", "?", "!")) else f"{text}." for text in map(str.strip, texts))


def is_request(text: str) -> bool:
    """Whether it asks in so many words for the whole room to be laid out."""
    return bool((_WHOLE.search(text) or _FURNISH.search(text) or _FOR_SOMEONE.search(text)) and _ASKS_FOR.search(text))


def request_in(message: str) -> str | None:
    """The sentence that asks for a layout. In a plea, naming the layout is enough."""
    said = [one for one in sentences(message) if not _JUDGES.search(one) and not _SMALL.search(one)]
    named = (one for one in said if _WHOLE.search(one) and _ASKS_FOR.search(message))
    return next(filter(is_request, said), None) or next(named, None)


def is_term(parse: Parse, scene: Scene) -> bool:
    """Whether a sentence only says what a layout should be like: "the bed by the window", "for a wheelchair"."""
    text = parse.text
    if not _WANTS.search(text) and (parse.asks or _DESCRIBES.search(text)):
        return False
    if re.match(r"(?i)\W*(is|are|does|do(?!n)|how(?! about)|what(?! about)|which|why|where|would)\b", text):
        return False
    is_brief = len(text.split()) <= 7 and not parse.nouns
    return bool(wishing.read(parse, scene) or (is_brief and re.search(r"(?i)\bfor\b", text) and profile_in(parse)))


def plan(first: Plan, request: Request, parser: Parser, context: Context) -> Plan | None:
    """`first` is the plan for the likeliest intent, which stands unless this is about where the furniture goes."""
    scene, text = context.scene, request.question
    if not has_size(scene) and not (scene.type and is_empty(scene) and is_request(text)):
        return None
    said = [parser.parse(one, scene) for one in dict.fromkeys([*sentences(text), *sentences(request.message)])]
    parse = next((one for one in said[: len(sentences(text))] if _is_asking(one)), parser.parse(text, scene))
    profile = next(filter(None, map(profile_in, reversed(said))), None)
    asked = [p for p in parse.things(None) if p.is_object and p.known]
    pieces = [p for p in asked if _is_furniture(p, scene)]
    whole = _is_whole(parse, asked, pieces, scene) or bool(profile and _FOR_SOMEONE.search(text))
    if whole and first.intent not in _OPEN:
        whole = (
            bool(request_in(request.message) or request_in(text))
            and not _JUDGES.search(text)
            and not (first.intent in _NEVER or first.traits.picks_colours)
        )
    if not whole and not (pieces and pieces[0] is asked[0] and _WHERE.search(text) and _asks_where(first, text)):
        return None
    terms = [one for one in said if is_term(one, scene) or _is_asking(one)]
    wishes = _wishes(terms, scene, pieces[0].which.name if pieces else None)
    new = list(dict.fromkeys(words for term in terms for words in _new(term, scene, wishes)))
    arguments: dict[str, Any] = {"profile": profile and profile.id, "wishes": wishes[:20], "most": max(request.most, 3)}
    left = (p for one in said for p in one.nouns if _IN_PLACE.match(one.text, p.end))
    arguments["keeping"] = [p.which for p in (*parse.excluded, *left) if p.is_object and named(scene, p.which.name)]
    if whole and ((pieces and _ONLY.search(text)) or (is_empty(scene) and len(new) > 1)):
        arguments["items"] = new + [p.which.name for p in pieces if _here(p, parse, scene)]
    else:
        arguments["adding"] = new
    if not whole:
        own = (p for p in pieces if _here(p, parse, scene) and not _is_second(parse, p))
        moving = [p.which.model_copy(update={"relation": None, "to": None}) for p in own]
        arguments |= {"sparing": True, "moving": moving}
    return Plan(INTENT, (Step("lay_out", arguments),))


def _wishes(terms: list[Parse], scene: Scene, subject: str | None) -> list[Wish]:
    """Of two wishes on the same two things, the later stands, unless one only rules something out."""
    wishes: dict[tuple[str, str, str], Wish] = {}
    for term in (term for term in terms if not term.has("or")):
        for wish in wishing.read(term, scene, subject):
            subject, pair = wish.subject, (wish.subject, wish.to)
            if wish.negated:
                wishes = {key: old for key, old in wishes.items() if old != replace(wish, negated=False)}
            else:
                wishes.pop((*pair, wish.relation), None)
            wishes[*pair, wish.relation * wish.negated] = wish
    return list(wishes.values())


def _is_whole(parse: Parse, asked: list[Phrase], pieces: list[Phrase], scene: Scene) -> bool:
    """Not "how do I arrange the cushions?"."""
    match = _WHOLE.search(parse.text) or (is_empty(scene) and _FURNISH.search(parse.text))
    if not match:
        return False
    small = [p for p in asked if p not in pieces and p.which.name not in ("furniture", "door", "window", "tv")]
    touches = (p for p in small if len(parse.text[min(p.end, match.end()) : max(p.start, match.start())].split()) <= 2)
    return not any(touches) and not _SMALL.search(parse.text)


def _is_asking(parse: Parse) -> bool:
    return bool(_WHOLE.search(parse.text) or _FURNISH.search(parse.text) or _WHERE.search(parse.text))


def _asks_where(first: Plan, text: str) -> bool:
    return first.intent in _OPEN or (first.intent != "what-if" and not re.search(r"(?i)\b(fit|is|are) ", text))


def _is_furniture(phrase: Phrase, scene: Scene) -> bool:
    kind = scene.things[name].kind if (name := phrase.which.name) in scene.things else scene.ontology.kind_called(name)
    if not kind:
        return name in scene.things
    stands = kind.is_a("furniture", "play-equipment", "piano", "exercise-equipment") and kind.mount == "floor"
    return stands and bool(kind.width) and not kind.fixed and kind.id != "shelving"


def _here(phrase: Phrase, parse: Parse, scene: Scene) -> bool:
    """A scan's "table" may be "the desk", but it isn't "a desk"."""
    is_vague = _article(parse, phrase) is None and vaguer(scene, phrase.which)
    return bool(named(scene, phrase.which.name) or is_vague)


def _is_second(parse: Parse, phrase: Phrase) -> bool:
    return bool(re.search(r"(?i)\b(another|second|extra|more)\b", parse.text[max(phrase.start - 9, 0) : phrase.end]))


def _article(parse: Parse, phrase: Phrase) -> int | None:
    """Where "a 140 cm desk" or "two armchairs" starts; None for "the desk"."""
    earlier = max((p.end for p in parse.phrases if p.end <= phrase.start), default=0)
    before = parse.text[earlier : phrase.start]
    words = re.split(r"(?i),\s|\b(?:with|and|for|in|of|to|put|plus)\b", before)[-1]
    found = re.search(r"(?i)\b(an?|another|\d+|one|two|three|four|five|six|seven|eight|ten|twelve)\b", words)
    return (
        phrase.start - len(words) + found.start() if found and not re.search(r"(?i)\b(the|my|our)\b", words) else None
    )


def _new(parse: Parse, scene: Scene, wishes: list[Wish]) -> list[str]:
    """The words for what is to be placed and the room doesn't have yet."""
    ends = {id for wish in wishes for id in (wish.subject, wish.to)}
    found = []
    for phrase in parse.nouns:
        start, name = _article(parse, phrase), phrase.which.name
        is_refused = re.search(r"(?i)\b(no|without)( an?)? $", parse.text[: phrase.start])
        if is_refused or not (_is_furniture(phrase, scene) or (name == "tv" and (start is not None or name in ends))):
            continue
        is_second = _is_second(parse, phrase)
        if is_second or not _here(phrase, parse, scene):
            plain = scene.ontology.kinds[name].label if name in scene.ontology.kinds else name
            found.append(plain if start is None or is_second else parse.text[start : phrase.end])
    return found


def profile_in(parse: Parse) -> Profile | None:
    for profile in parse.ontology.terms(Profile).values():
        if re.search(rf"(?i)\b(?:{'|'.join(map(re.escape, profile.synonyms or (profile.id,)))})s?\b", parse.text):
            return profile
    return None
