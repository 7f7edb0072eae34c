"""Splits a message into what it tells and what it asks."""

import re
from dataclasses import dataclass

from roomwise.agents.planner import Planner
from roomwise.rooms.scene import Scene

ACTS = ("do-it", "undo", "why", "more", "thanks", "greet")

_SENTENCE = re.compile(r"(?<=[?!])\s+|(?<=\.)(?<!\bsq\.)(?<!\bapprox\.)(?<!\be\.g\.)\s+(?=\D)|\s*\n\s*")
_SECOND_QUESTION = re.compile(
    r",?\s+(?:and|also|plus)(?:\s+also)?,?\s+"
    r"(?=(?:how|what|what's|whats|which|where|why)\b|(?:is|are|does|do|can|would|will)\s+(?:the|it|there|my|this|I|they|an?)\b)",
    re.I,
)
_ADVICE = ("pick-colour", "restyle", "how-to", "advise")  # the most particular first
_SURE = 0.5  # a statement changes the room, so a doubtful one is left as the question's context
_MOST = 5


@dataclass
class Segment:
    text: str
    role: str  # "tell", "ask", or one of ACTS


def split(message: str, planner: Planner, scene: Scene) -> list[Segment]:
    """In order. Words that neither tell nor ask, such as a reason or a definition, stay with their question."""
    segments: list[Segment] = []
    spare = ""
    for sentence in filter(None, _SENTENCE.split(message.strip())):
        parse = planner.parser.parse(sentence, scene)
        intent, probability = planner.intents(parse)[0]
        lead = parse.text[: parse.core[0]].strip(" ,;:-")
        if lead and not lead.lower().startswith("if ") and _tells(lead, planner, scene):
            segments.append(Segment(lead + ".", "tell"))
            sentence = parse.text[parse.core[0] :]
            intent, probability = planner.intents(planner.parser.parse(sentence, scene))[0]
        asks = parse.asks
        if intent in ACTS and probability > _SURE / 2 + (0.2 if parse.nouns else 0):
            segments.append(Segment(sentence, intent))
        elif (intent == "tell" and not sentence.endswith("?")) or (not asks and _describes(sentence, planner, scene)):
            segments.append(Segment(sentence, "tell"))
        elif asks or intent in ("edit", "what-if"):
            first, *others = _SECOND_QUESTION.split(sentence) if not _supposes(sentence) else [sentence]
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
    return [s for s in wordy if s.role != "ask" or any(s is one for one in asked)]


def _essential(questions: list[Segment], planner: Planner, scene: Scene) -> list[Segment]:
    """A plea for help, said three ways round a particular request, is that one request."""
    intents = [planner.intents(planner.parser.parse(question.text, scene))[0][0] for question in questions]
    advice = [intent for intent in intents if intent in _ADVICE]
    if not advice:
        return questions
    first = intents.index(min(advice, key=_ADVICE.index))
    idle = ("advise", "off-topic", "unknown", "shopping", "ellipsis", "tell", intents[first])
    return [q for n, (q, intent) in enumerate(zip(questions, intents, strict=True)) if n == first or intent not in idle]


def _supposes(sentence: str) -> bool:
    """A supposition may hold an "and" of its own."""
    return sentence.lower().startswith(("if ", "what if", "suppose"))


def _tells(text: str, planner: Planner, scene: Scene) -> bool:
    intent, probability = planner.intents(planner.parser.parse(text, scene))[0]
    return intent == "tell" and probability > _SURE


def _describes(text: str, planner: Planner, scene: Scene) -> bool:
    """While a room is being described, a doubtful sentence is more of the description."""
    return (
        scene.room.surveyed == ()
        and dict(planner.intents(planner.parser.parse(text, scene))).get("tell", 0) > _SURE / 3
    )
