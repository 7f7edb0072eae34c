"""Turns a question into a Plan: links its words, picks its intent, and fills that intent's slots."""

import re
from dataclasses import replace

from roomwise.agents.planner import advising, laying, phrasing
from roomwise.agents.planner.parse import Parse
from roomwise.agents.planner.parser import Parser
from roomwise.agents.planner.plan import Plan, Request
from roomwise.agents.planner.slots import builder, signs, units_of
from roomwise.agents.planner.topics import Topics
from roomwise.agents.planner.traits import traits_of
from roomwise.models.encoder import Encoder
from roomwise.models.intents import IntentModel, Sentence
from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import key
from roomwise.ontology.terms import Cue, Quality, RoomType
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Context

# The chat deals with these.
CONVERSATIONAL = ("tell", "do-it", "undo", "why", "more", "ellipsis", "thanks", "rooms", "sentiment")

_DOUBT = re.compile(r"\b(too|bad|odd|weird|strange|wrong|silly|tacky|ugly|clash|out of place)\b", re.I)
_LIKELY = 0.08  # an intent less likely than this is not tried, even if the likelier ones' slots can't be filled


def sentence(parse: Parse) -> Sentence:
    """What the intent model sees of a question."""
    marks = [f"cue:{term.id}" for mention in parse.mentions for term in mention.terms if isinstance(term, Cue)]
    marks += [f"slot:{term.slot}" for term in parse.terms(Cue)]
    marks += [f"things:{min(sum(p.is_object and p.known for p in parse.phrases), 3)}"]
    marks += ["quality"] * bool(parse.terms(Quality))
    return Sentence(parse.text.lower(), parse.masked, marks)


class Planner:
    def __init__(self, ontology: Ontology, encoder: Encoder, model: IntentModel) -> None:
        self.encoder, self._model = encoder, model
        self.parser = Parser(ontology, frozenset(model.everyday))
        self.topics = Topics(ontology, encoder)

    def intents(self, parse: Parse) -> list[tuple[str, float]]:
        """With their probabilities, likeliest first."""
        if parse.intents is None:
            english = self.parser.speller.is_english(parse.text)
            parse.intents = self._model.rank(sentence(parse), self.encoder) if english else [("foreign", 1.0)]
        return parse.intents

    def intent(self, text: str, scene: Scene) -> tuple[str, float]:
        """The likeliest, with its probability."""
        return self.intents(self.parser.parse(text, scene))[0]

    def plan(self, request: Request, context: Context) -> Plan:
        parse = self.parser.parse(request.question, context.scene)
        first = self._likeliest(parse, request, context)
        layout = laying.plan(first, request, self.parser, context)
        return replace(layout, units=units_of(parse)) if layout else first

    def _likeliest(self, parse: Parse, request: Request, context: Context) -> Plan:
        ranked = [(intent, p) for intent, p in self.intents(parse) if intent not in CONVERSATIONAL]
        if plan := signs.of_designs(parse, context, ranked):
            return plan
        ranked = [pair for pair in ranked if pair[1] < _LIKELY / 4 or not signs.is_far_fetched(pair[0], parse, context)]
        total = sum(probability for _, probability in ranked)
        for intent, probability in ranked:
            if probability < _LIKELY * max(total, 0.3):
                break
            if plan := self._build(intent, parse, request, context):
                plan = _elsewhere(plan, parse, context.scene) or plan
                return replace(plan, units=units_of(parse), denied=parse.denies or _doubts(plan, parse))
        return Plan("unclear")

    def _build(self, intent: str, parse: Parse, request: Request, context: Context) -> Plan | None:
        if traits_of(intent).changes and phrasing.is_open(parse.text):
            intent = "advise"
        elif traits_of(intent).changes and phrasing.WEIGHS_PAINT.search(parse.text):
            intent = "pick-colour"
        if advising.is_meant(intent, parse, context):
            message = self.parser.parse(request.message, context.scene)
            return advising.plan(parse, message, request, self.topics, context)
        if intent in ("judge", "check") or (intent in ("scheme", "match") and _judges_colours(parse, intent)):
            return self.topics.plan(parse, context, particular=intent == "check")
        plan = build(parse) if (build := builder(intent)) else Plan(intent)
        if plan and intent in ("pick-colour", "restyle"):
            return replace(plan, steps=(*plan.steps, advising.tip(request, cases=True)))
        return plan


def _doubts(plan: Plan, parse: Parse) -> bool:
    """To "is navy too dark?", a yes would seem to agree."""
    return plan.intent == "weigh_colours" and bool(_DOUBT.search(parse.text))


def _judges_colours(parse: Parse, intent: str) -> bool:
    """Whether the scheme is harmonious takes a verdict and not a name, and a match needs two things."""
    if intent == "match":
        return len(parse.nouns) < 2
    named = any(cue.means != "any" for _, cue in parse.cues("scheme"))
    return parse.is_yes_no and (bool(parse.terms(Quality)) or parse.has("same")) and not named


def _elsewhere(plan: Plan, parse: Parse, scene: Scene) -> Plan | None:
    """The size of "the bathroom" is not this bedroom's."""
    asked = [
        t for p in parse.phrases if p.which.name == "room" and (t := p.head.get(RoomType)) and p.start >= parse.core[0]
    ]
    mine = scene.type
    if plan.intent not in ("size", "outline") or parse.nouns or not asked or not mine:
        return None
    known = any(
        mine.is_a(t.id)
        or t.is_a(mine.id)
        or set(t.essential) & set(mine.essential)
        or key(t.label) in key(scene.room.name)
        for t in asked
    )
    return None if known else Plan("other-room")
