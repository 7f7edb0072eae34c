"""Finds the guidelines and tips nearest to a question: by words first, as embedding them all would take a second."""

import math
import re
from collections import Counter
from functools import lru_cache

from roomwise.models.encoder import Encoder, Meanings
from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import Lexicon, stem
from roomwise.ontology.terms import Criterion, Kind, Quality, RoomType, Term
from roomwise.tools.decorating.roles import is_had
from roomwise.tools.knowledge.audience import special
from roomwise.tools.knowledge.terms import Gap, Tip

Entry = Tip | Criterion

_SHORTLIST = 30  # about 130 sentences to embed
_QUESTIONS, _ANSWER, _WORDS = 0.65, 0.25, 0.25  # weights: nearest example, the entry's own text, words in common
_ELSEWHERE = 0.12  # taken off an entry for another room or for particular people than the question names
_SITUATION = 0.18  # added to a tip for a particular case if the question names the case, and taken off if it doesn't
_RULE = 0.1  # added to a rule that gives a length, when a gap or a width is asked for
_ASKS_GAP = re.compile(r"\bhow (far|wide|close|much (space|room))\b|\b(clearance|distance|gap)\b", re.I)
_HAD = re.compile(r"\b(already (have|got)|no more|don'?t want|not|avoid|out of|less)( \w+){0,1} \W?$", re.I)
_LENGTH = re.compile(r"\d c?m\b")
_FILLER = frozenset(
    map(
        stem,
        re.findall(
            r"\w+",
            "an the my our your we you it its this that is are be do does can could should would how what which of to "
            "in on for with and or at by as so any some there me have has need help idea tip suggestion advice please "
            "make get good best way",
        ),
    )
)


def text_of(entry: Entry) -> str:
    return entry.text if isinstance(entry, Tip) else entry.guideline or ""


class Shelf:
    """Every entry of one ontology, indexed by its words and by the terms that they name."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        entries: list[Entry] = [*ontology.terms(Tip).values(), *(c for c in ontology.criteria.values() if c.guideline)]
        self._asked = {entry: self._questions(entry) for entry in entries}
        self._words = {
            entry: dict.fromkeys(self._keys(text_of(entry)), 0.6) | dict.fromkeys(self._keys(". ".join(asked)), 1.0)
            for entry, asked in self._asked.items()
        }
        tips = ontology.terms(Tip).values()
        self._situations = Lexicon((word, tip) for tip in tips for word in tip.situation)
        self._callers = Lexicon((word, tip) for tip in tips for word in (*tip.situation, *tip.keyword))
        counts = Counter(word for words in self._words.values() for word in words)
        self._rarity = {word: math.log(len(entries) / count) for word, count in counts.items()}

    def _questions(self, entry: Entry) -> list[str]:
        """A criterion's own questions are about one room, so its guideline stands for the general one."""
        if isinstance(entry, Tip):
            return [*entry.example]
        rooms = [self._ontology.room_types[id].label for id in entry.room_type[:2]]
        return [entry.question, *entry.example, *([f"{room}: {text_of(entry)}" for room in rooms] or [text_of(entry)])]

    def _keys(self, text: str) -> set[str]:
        """Words cut to six letters, so that "decorate" meets "decorating", with "couch" read as "sofa"."""
        words = {stem(word) for word in re.findall(r"[^\W\d_]{2,}", f"{text} {self._plain(text)}")}
        return {word.replace("color", "colour")[:6] for word in words - _FILLER}

    def _plain(self, text: str) -> str:
        for mention in reversed(self._ontology.lexicon.link(text, Kind, RoomType, typos=False)):
            text = text[: mention.start] + mention.terms[0].label + text[mention.end :]
        return text

    def called(self, request: str) -> list[tuple[str, Tip]]:
        """The tips that a request calls up by name, each with the words that do."""
        mentions = [m for m in self._callers.link(request, typos=False) if not _HAD.search(request[: m.start])]
        tips = ((m, tip) for m in mentions for tip in m.terms if isinstance(tip, Tip))
        return [(m.text.lower(), tip) for m, tip in tips if tip.situation or not is_had(request, m.start, m.end)]

    def nearest(self, question: str, encoder: Encoder, among: type[Tip] | None = None) -> list[tuple[Entry, float]]:
        """The nearest first. Nearness runs from 0 to a little over 1."""
        keys = self._keys(question)
        weights = {key: self._rarity.get(key, max(self._rarity.values())) for key in keys}
        shared = {
            entry: sum(weight * words.get(key, 0) for key, weight in weights.items()) / (sum(weights.values()) or 1)
            for entry, words in self._words.items()
            if not among or isinstance(entry, among)
        }
        cases = {tip for mention in self._situations.link(question, typos=False) for tip in mention.terms}
        likely = sorted((e for e in shared if shared[e] or e in cases), key=lambda e: (e not in cases, -shared[e]))
        short = likely[:_SHORTLIST]
        if not short:
            return []
        asked = Meanings({str(i): self._asked[entry] for i, entry in enumerate(short)}, encoder)
        told = Meanings({str(i): [text_of(entry)] for i, entry in enumerate(short)}, encoder)
        wordings = (question, self._plain(question))
        by_question, by_answer = ([meanings.nearness(text) for text in wordings] for meanings in (asked, told))
        uncovered = Meanings({id: gap.example for id, gap in self._ontology.terms(Gap).items()}, encoder)
        beyond = max(uncovered.nearness(question).values())
        mentions = self._ontology.lexicon.link(question, RoomType, Quality)
        named = {term for mention in mentions for term in mention.terms}
        gap = _ASKS_GAP.search(question)
        nearness = {
            entry: _QUESTIONS * max(near[str(i)] for near in by_question)
            + _ANSWER * max(near[str(i)] for near in by_answer)
            + _WORDS * shared[entry]
            + _RULE * bool(gap and isinstance(entry, Criterion) and _LENGTH.search(text_of(entry)))
            + _SITUATION * (1 if entry in cases else -bool(isinstance(entry, Tip) and entry.situation))
            - _ELSEWHERE * self._elsewhere(entry, named)
            for i, entry in enumerate(short)
            if by_question[0][str(i)] > beyond
        }
        return sorted(nearness.items(), key=lambda pair: -pair[1])

    def _elsewhere(self, entry: Entry, named: set[Term]) -> bool:
        rooms = [term for term in named if isinstance(term, RoomType)]
        if rooms and entry.room_type and not any(room.is_a(*entry.room_type) for room in rooms):
            return True
        askers = special(self._ontology).get(entry, []) if isinstance(entry, Criterion) else []
        return bool(askers) and named.isdisjoint(askers)


@lru_cache(maxsize=4)
def shelf(ontology: Ontology) -> Shelf:
    return Shelf(ontology)
