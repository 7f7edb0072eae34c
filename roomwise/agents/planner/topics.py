"""Splits a question that asks for a judgement into the ontology's criteria."""

from functools import cached_property
from typing import Literal

from roomwise.agents.planner.parse import Parse
from roomwise.agents.planner.phrasing import OPINION
from roomwise.agents.planner.plan import Plan, Step
from roomwise.models.encoder import Encoder, Meanings
from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import key
from roomwise.ontology.terms import Criterion, Quality
from roomwise.tools import criteria
from roomwise.tools.findings import Context
from roomwise.tools.knowledge.audience import special
from roomwise.tools.scene.which import Which, named

OVERALL = "well-designed"

# Added to a cosine similarity.
_NAMED = 0.12  # the question names the quality, or a thing that the rule is about
_SPECIAL = -0.1  # the rule is for wheelchair users or children, and the question doesn't mention them
_ALSO = 0.06  # how far behind the best rule another may be and still be checked
_FLOOR = 0.3  # below this, nothing in the ontology is what was asked


class Topics:
    def __init__(self, ontology: Ontology, encoder: Encoder) -> None:
        self._ontology, self._encoder = ontology, encoder

    @cached_property
    def _qualities(self) -> Meanings:
        qualities = self._ontology.qualities.items()
        return Meanings({id: [f"Is the room {q.label}?", *q.example] for id, q in qualities}, self._encoder)

    @cached_property
    def _criteria(self) -> Meanings:
        return Meanings({id: [c.question, *c.example] for id, c in self._ontology.criteria.items()}, self._encoder)

    def quality(self, parse: Parse) -> tuple[Quality, float]:
        """The quality that is named; or, of several or none, the one nearest in meaning."""
        mentioned = list(dict.fromkeys(parse.terms(Quality)))
        mentioned = [quality for quality in mentioned if quality.id != OVERALL] or mentioned
        if len(mentioned) == 1:
            return mentioned[0], 1.0
        nearness = self._qualities.nearness(parse.plain)
        best = max(mentioned or self._ontology.qualities.values(), key=lambda quality: nearness[quality.id])
        return best, 1.0 if mentioned else nearness[best.id]

    def rules(self, parse: Parse, context: Context | None) -> list[tuple[Criterion, float]]:
        """The few criteria nearest in meaning, among those that have something to say about this room."""
        nearness = self._criteria.nearness(parse.plain)
        kinds = [kind for phrase in parse.nouns if (kind := self._ontology.kind_called(phrase.which.name))]
        invited = {c for quality in parse.terms(Quality) for c in self._ontology.weights(quality)}
        for criterion in self._ontology.criteria.values():
            covered = [kind.is_a(*{*criterion.subject, *criterion.target} - {"thing"}) for kind in kinds]
            nearness[criterion.id] += _NAMED * sum(covered) / max(len(covered), 1)
            if criterion in special(self._ontology):
                nearness[criterion.id] += _NAMED / 2 if criterion in invited else _SPECIAL
        ranked = sorted(self._ontology.criteria.values(), key=lambda criterion: -nearness[criterion.id])
        best = nearness[ranked[0].id]
        ranked = [criterion for criterion in ranked[:10] if nearness[criterion.id] > max(_FLOOR, best - 4 * _ALSO)]
        if context:
            ranked = [criterion for criterion in ranked if criteria.check(context, criterion)]
        return [(c, nearness[c.id]) for c in ranked[:3] if nearness[c.id] >= nearness[ranked[0].id] - _ALSO]

    def plan(self, parse: Parse, context: Context, particular: bool) -> Plan | None:
        """`particular`: the wording is that of a question on one rule, not on the room as a whole."""
        about = tuple(p.which for p in parse.nouns if p.is_object and not p.head.get(Quality))
        quality, nearness = self.quality(parse)
        if nearness < 1 and not about and OPINION.search(parse.text):
            return self.judging(self._ontology.qualities[OVERALL], parse)
        if particular or nearness < 1:
            rules = self.rules(parse, context)
            nearness = self._qualities.nearness(parse.plain)[quality.id] + _NAMED * (nearness == 1)
            if rules and rules[0][1] + (_NAMED if particular else -_NAMED) > nearness:
                return Plan("check", tuple(Step("check", {"criterion": c.id}) for c, _ in rules), about=about)
            if nearness < _FLOOR:
                return None
        # A thing that is only mentioned in passing ("a good room for a desk job") needn't be in the room.
        return self.judging(quality, parse, tuple(w for w in about if named(context.scene, w.name)))

    def lacking(self, parse: Parse) -> bool:
        """Whether a quality is named by its opposite, as "cramped" names spacious."""
        return any(key(m.text) in map(key, quality.antonyms) for m in parse.mentions if (quality := m.get(Quality)))

    def judging(self, quality: Quality, parse: Parse, about: tuple[Which, ...] = ()) -> Plan:
        weights = self._ontology.weights(quality)
        steps = tuple(Step("check", {"criterion": c.id, "weight": weight}) for c, weight in weights.items())
        said = quality in parse.terms(Quality)
        lacking = self.lacking(parse) != parse.has("not")
        asks: Literal["whether", "why-not"] | None = (
            "why-not"
            if lacking and parse.has("why")
            else "whether"
            if said and not (lacking or self.lacking(parse)) and parse.is_yes_no
            else None
        )
        return Plan("judge", steps, quality=quality, asks=asks, about=about)
