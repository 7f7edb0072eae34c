"""Splits a message into what it tells and what it asks."""

import re
from dataclasses import dataclass

from roomwise.agents.planner import Planner
from roomwise.agents.planner.phrasing import PRODUCT, SEEKS, pleads, sentences
from roomwise.agents.planner.traits import traits_of
from roomwise.ontology.terms import Colour, Material
from roomwise.rooms.scene import Scene
from roomwise.tools.scene.which import named

ACTS = ("do-it", "undo", "why", "more", "thanks", "greet")

_SEVERAL = re.compile(r"(?is)\?.*\w.*\?|\w.*\band (how|what|which|where)\b")
_SECOND_QUESTION = re.compile(
    r"(?:[,;]?\s+(?:and|also|plus|&|\+|n)(?:\s+also)?,?|;)\s+"
    r"(?=(?:how|what|what's|whats|which|where|why)\b"
    r"|(?:is|are|does|do|can|would|will)\s+(?:the|it|there|my|this|I|we|they|an?)\b)",
    re.I,
)
_ONLY_ASKS = re.compile(r"\W*(how|what) (?!come|so|else)\w+\W*", re.I)
_FROM_VERB = re.compile(r"\s(is|are)\b.*|['’]s\b.*", re.I)
_NEXT_WH = re.compile(r",\s+(?=(?:how|what|what's|whats|where)\b(?! about))", re.I)
_WH = re.compile(r"\W*(how|what|whats|where)\b(?! (?:about|if))", re.I)
_NEXT_PROPERTY = re.compile(r",?\s+and (?=the (?:size|colou?r|height|width|depth|length|material) of\b)", re.I)
_TWO_ENDS = re.compile(r"(?P<start>how far .+ (from|to) )(?P<first>.+?),? and \2 (?P<second>.+)", re.I)
_SUPPOSES = re.compile(r"\W*(?:(?:and|so|ok),? )?(if|what if|suppos\w+|say|imagine)\b", re.I)
_IS = re.compile(
    r"(?:['’]s|['’]re|(?<=['’]s)|\s(?:is|are))\s(?:(?:actually|really|now|only|about|more like|made of|not)\s)*", re.I
)
_IT = re.compile(r"\b(it|they)\b", re.I)
_UNSURE = re.compile(
    r"\b(if|would|should|could|want|like it|which|or|right|correct|true|fit|go|goes|than|enough|ok|okay|too)\b", re.I
)
_WHY = re.compile(r"\b(why|explain|reason\w*|how come|based on|evidence|source|know|sure)\b", re.I)
_CHATTER = re.compile(
    r"\b(hate|prefer\w*|want|would like|looking for|pics?|photos|in the pictures|comments|x-?post|links?)\b", re.I
)
_SELF = re.compile(r"\b(skills?|experience|talent|clue\w*|eye for|sense of)\b", re.I)  # of the writer
_REFUSES = re.compile(r"\W*(?:please |I |we )?(?:do ?n['’]?t|do not|can['’]?t|cannot|won['’]?t)\b", re.I)
_WITHHELD = re.compile(  # "don't do it" is no order, though it reads much like one
    r"\b(?:do ?n['’]?t|do not|never|rather not|let['’]?s not|no need to|should (?:I|we)) (?:want (?:you )?to )?"
    r"(?:do|apply|go|save|keep|make|undo|revert|change|put|bother)\b|\bnot (?:yet|now)\b",
    re.I,
)
_TROUBLE = re.compile(
    r"\b(nowhere (for|to)|no (place|room|space) for|driving me|hate (it|my|our|this|these)|struggling|stumped"
    r"|at a loss|needs? (some|a little|more)|(is|it's) (so|too|really) (dark|gloomy|cramped|plain)"
    r"|(feels?|looks?) (so |too |really |a bit |kinda |very )?"
    r"(off|bland|boring|empty|bare|cold|dated|sad|cramped|unfinished))\b",
    re.I,
)
_NEWS = re.compile(r"\W*(?:(?:I|we|just|finally|recently) )*(?:got|bought|\w+ed)\b", re.I)
_ADVICE = ("pick-colour", "restyle", "how-to", "advise")  # the most particular first
_VAGUE = ("why", "judge", "exists", "list", "identify", "greet", "thanks")  # as read into a bare plea
_SURE = 0.5  # a statement changes the room, so a doubtful one is left as the question's context
_MOST = 5
_BRIEF = 9  # words: a longer message brings its own request, and is no "any more ideas?"


@dataclass
class Segment:
    text: str
    role: str  # "tell", "ask", or one of ACTS


def split(message: str, planner: Planner, scene: Scene) -> list[Segment]:
    """In order. Words that neither tell nor ask, such as a reason or a definition, stay with their question."""
    segments: list[Segment] = []
    spare, pleading = "", pleads(message)
    for sentence in sentences(message):
        parse = planner.parser.parse(sentence, scene)
        intent, probability = planner.intents(parse)[0]
        lead = parse.text[: parse.core[0]].strip(" ,;:-")
        if (
            lead
            and not lead.lower().startswith("if ")
            and not (pleading and _is_chatter(lead))
            and not _is_old_news(lead, planner, scene)
            and _tells(lead, planner, scene)
        ):
            segments.append(Segment(lead + ".", "tell"))
            sentence = parse.text[parse.core[0] :]
            intent, probability = planner.intent(sentence, scene)
        asks = parse.asks
        if traits_of(intent).changes and not sentence.endswith("?") and _REFUSES.match(sentence):
            intent = "tell"  # "I don't want to lose the rug" is a constraint
        if intent in ("greet", "thanks") and SEEKS.search(sentence):
            intent = "advise"
        if pleading and intent == "why" and not _WHY.search(sentence):
            intent = "advise"
        if intent == "more" and pleading and len(message.split()) > _BRIEF:
            intent = "advise"
        if _NEWS.match(sentence) and traits_of(intent).changes and not asks and SEEKS.search(message):
            continue  # "Just painted the walls. Now what?" gives no order
        if intent == "tell" and not pleading and _TROUBLE.search(sentence) and not scene.is_blank:
            segments.append(Segment(f"{sentence.rstrip('.! ')}. What can I do?", "ask"))
            continue
        chatter = pleading and (_is_chatter(sentence) or not (parse.phrases or scene.is_blank))
        if intent in ACTS and probability > _SURE / 2 + (0.2 if parse.nouns else 0):
            withheld = intent in ("do-it", "undo") and _WITHHELD.search(sentence)
            segments.append(Segment(sentence, "thanks" if withheld else intent))
        elif not chatter and (
            (intent == "tell" and not sentence.endswith("?")) or (not asks and _describes(sentence, planner, scene))
        ):
            segments.append(Segment(sentence, "tell"))
        elif (asks or traits_of(intent).changes) and not (segments and _follows(segments[-1], sentence)):
            first, *others = _questions(sentence)
            segments += [Segment(text, "ask") for text in (f"{spare} {first}".strip(), *others)]
            spare = ""
        elif segments and segments[-1].role == "ask":
            segments[-1].text += f" {sentence}"
        else:
            spare = f"{spare} {sentence}".strip()
    if spare:
        segments.append(Segment(spare, "ask"))
    wordy = [s for s in segments if s.role not in ("thanks", "greet")] or segments[:1]
    asked = _essential([s for s in wordy if s.role == "ask"], planner, scene)[:_MOST]
    if pleading and any(pleads(s.text) for s in asked):
        wordy = [s for s in wordy if s.role != "more"]
    return [s for s in wordy if s.role != "ask" or any(s is one for one in asked)]


def is_one_question(message: str) -> bool:
    return not _SEVERAL.search(message)


def calls_for_help(message: str, noted: bool) -> bool:
    """`noted`: it told of the room, so a bare plea in it is about the room too."""
    wants = (noted and pleads(message)) or SEEKS.search(message) or _TROUBLE.search(message)
    return bool(wants) and len(message.split()) > 3 and not PRODUCT.search(message)


def _essential(questions: list[Segment], planner: Planner, scene: Scene) -> list[Segment]:
    """A plea for help, said three ways round a particular request, is that one request."""
    intents = [planner.intent(question.text, scene)[0] for question in questions]
    if any(pleads(question.text) for question in questions):
        vague = (len(q.text.split()) < 3 or pleads(q.text) or not q.text.endswith("?") for q in questions)
        intents = ["advise" if v and i in _VAGUE else i for i, v in zip(intents, vague, strict=True)]
    advice = [intent for intent in intents if intent in _ADVICE]
    if not advice:
        return questions
    first = intents.index(min(advice, key=_ADVICE.index))
    idle = ("advise", "off-topic", "unknown", "shopping", "ellipsis", "tell", intents[first])
    return [q for n, (q, intent) in enumerate(zip(questions, intents, strict=True)) if n == first or intent not in idle]


def _questions(sentence: str) -> list[str]:
    """In "how wide and how deep is the desk?", the bare one borrows the end of the other."""
    if _SUPPOSES.match(sentence):  # a supposition may hold an "and" of its own
        return [sentence]
    head, *properties = _NEXT_PROPERTY.split(sentence)
    if properties and " of " in head:
        sentence = " and what is ".join([head, *properties])
    parts = _SECOND_QUESTION.split(sentence)
    parts = [one for part in parts for one in (_NEXT_WH.split(part) if _WH.match(part) else [part])]
    if len(parts) == 1 and (twice := _TWO_ENDS.fullmatch(sentence)):
        return [twice["start"] + twice["first"], twice["start"] + twice["second"]]
    ending = next((found[0] for part in parts if (found := _FROM_VERB.search(part))), "")
    return [part.rstrip("? ") + ending if _ONLY_ASKS.fullmatch(part) and parts[1:] else part for part in parts]


def _follows(last: Segment, sentence: str) -> bool:
    """Whether it asks about what the last sentence supposed: "What if it were wider? Would it still fit?"."""
    conditional = re.search(r"\b(would|will)\b", sentence, re.I) and not _SUPPOSES.match(sentence)
    return bool(conditional and last.role == "ask" and _SUPPOSES.match(last.text))


def _is_chatter(text: str) -> bool:
    """In a request for help, a wish or a remark on its photos says nothing of what is in the room."""
    return ((pleads(text) or bool(_CHATTER.search(text))) and not re.search(r"\d", text)) or bool(_SELF.search(text))


def _is_old_news(text: str, planner: Planner, scene: Scene) -> bool:
    """In "got a new couch, what rug?", the couch is the one that the room has."""
    nouns = planner.parser.parse(text, scene).nouns
    return bool(re.search(r"(?i)\b(got|bought) an? new\b", text)) and all(named(scene, p.which.name) for p in nouns)


def _tells(text: str, planner: Planner, scene: Scene) -> bool:
    intent, probability = planner.intent(text, scene)
    return intent == "tell" and probability > _SURE


def _describes(text: str, planner: Planner, scene: Scene) -> bool:
    """A thing with its colour, material or size does; so does a doubtful sentence, while a room is being told."""
    parse = planner.parser.parse(text, scene)
    values = [m.start for m in (*parse.loose(Colour), *parse.loose(Material))] + [q.start for q in parse.numbers]
    ends = [phrase.end for phrase in parse.nouns] + [pronoun.end() for pronoun in _IT.finditer(parse.text)]
    linked = (link for end in ends if (link := _IS.match(parse.text, end)))
    if any(link.end() in values for link in linked) and not _UNSURE.search(text):
        return True
    return scene.room.surveyed == () and dict(planner.intents(parse)).get("tell", 0) > _SURE / 3
