"""A question's linked words, grouped into noun phrases."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeVar

from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import Mention, stem
from roomwise.ontology.terms import Colour, Cue, Kind, Material, Quality, RoomType, Style, Term
from roomwise.quantities import Quantity
from roomwise.rooms import colour
from roomwise.tools.scene.which import SURFACES, Which

T = TypeVar("T", bound=Term)

_NOUN_AFTER = re.compile(r"\b(?:the|my|our|an?|any|many|that|this)\s+(?=([^\W\d_]+(?:[ -][^\W\d_]+){0,2}))", re.I)
_LINKING = re.compile(r"\s*(that|which)?\s*(is|'s|’s|are|sits|stands|standing|sitting)?\s*", re.I)
_ASKS_WHICH = re.compile(r"\b(what|which|who|how|where|why)s?\b|\b(tell|name|list|give)\b(?!.*\b(if|whether)\b)", re.I)
_OPENER = re.compile(
    r"(?:^|[,.;:!?—–]\s*|\s-\s+)(?:(?:so|but|and|just|please)\s+)?"
    r"((?:is|are|am|do|does|did|can|could|would|will|should|has|have|which|who|where|why|tell|give|list|count)\b)"
    r"|\b((?:how|what|whats|whether)\b)",
    re.I,
)
_REASON = re.compile(r"[?.!]\s+\w|,\s+(I|we|my|it['’]s)\b(?!.*\?)|\s(because|since|so I|so that|as I|cos|coz)\s", re.I)
_DETERMINER = re.compile(r"\s*(the|my|our|an?)?\s*", re.I)
_PICKS = {
    ("size", False): "largest",
    ("size", True): "smallest",
    ("height", False): "tallest",
    ("height", True): "lowest",
}


class Label(Term):
    """One of the room's own names for an object, or its id."""


@dataclass(frozen=True)
class Phrase:
    """A noun phrase: "the big red chair"."""

    start: int
    end: int
    which: Which
    head: Mention
    known: bool = True  # false for a noun that neither the ontology nor the room has
    parts: tuple[Mention, ...] = ()  # its adjectives

    @property
    def is_object(self) -> bool:
        return self.which.name not in ("", *SURFACES)


@dataclass
class Parse:
    text: str
    ontology: Ontology
    mentions: list[Mention]
    numbers: list[Quantity]
    everyday: Container[str] = field(default_factory=frozenset)  # stems that are no one's furniture
    intents: list[tuple[str, float]] | None = None  # filled in by the planner

    def terms(self, model: type[T]) -> list[T]:
        return [term for mention in self.mentions if (term := mention.get(model))]

    def loose(self, model: type[Term]) -> list[Mention]:
        """Mentions that are no part of a noun phrase: "grey" in "is the sofa grey?"."""
        return [m for m in self.mentions if m.get(model) and not any(p.start <= m.start < p.end for p in self.phrases)]

    def cues(self, slot: str, *meanings: str) -> list[tuple[Mention, Cue]]:
        """Those inside a noun phrase come last."""
        found = [(m, cue) for m in self.mentions for cue in _cues(m, slot) if not meanings or cue.means in meanings]
        return sorted(found, key=lambda pair: any(pair[0] in phrase.parts for phrase in self.phrases))

    def cue(self, slot: str) -> Cue | None:
        return next((cue for _, cue in self.cues(slot)), None)

    def has(self, sign: str) -> bool:
        return bool(self.cues("sign", sign))

    @cached_property
    def core(self) -> tuple[int, int]:
        """The part that asks, without the lead-in or reason: "I'm buying a cloth, so [how long is the table]?"."""
        opener = _OPENER.search(self.text)
        if not opener or len(self.text[opener.end() :].split()) < 2:  # "the box is made of what?"
            return 0, len(self.text)
        reason = _REASON.search(self.text, opener.end())
        return opener.start(opener.lastindex or 0), reason.start() if reason else len(self.text)

    @cached_property
    def is_yes_no(self) -> bool:
        return not self.has("or") and not _ASKS_WHICH.search(self.text[slice(*self.core)])

    @property
    def asks(self) -> bool:
        return self.text.rstrip().endswith("?") or _OPENER.search(self.text) is not None

    @property
    def denies(self) -> bool:
        """A "not" in the core. One that opens it, as in "isn't it red?", changes nothing."""
        nots = (m for m, _ in self.cues("sign", "not") if self.words_before(m.start, 1) != ["or"])
        return any(self.core[0] < mention.start < self.core[1] for mention in nots)

    @property
    def opens_with_verb(self) -> bool:
        """As in "is the bed the biggest?", and not in "biggest thing?"."""
        return self.is_yes_no and _OPENER.search(self.text) is not None

    @cached_property
    def excluded(self) -> list[Phrase]:
        """The rug, in "apart from the rug, what is biggest?"."""
        return [
            phrase for mention, _ in self.cues("sign", "except") if (phrase := self.after(mention.end, self.phrases))
        ]

    @cached_property
    def phrases(self) -> list[Phrase]:
        phrases: list[Phrase] = []
        for index in reversed(range(len(self.mentions))):
            mention = self.mentions[index]
            if (not phrases or mention.end <= phrases[0].start) and (name := _name(mention)) is not None:
                phrases.insert(0, self._phrase(index, name))
        return sorted([*phrases, *self._strangers(phrases)], key=lambda phrase: phrase.start)

    def _phrase(self, index: int, name: str) -> Phrase:
        """Grows a noun leftwards over its adjectives."""
        head, parts = self.mentions[index], []
        start, fields = head.start, dict[str, Any]()
        for before in reversed(self.mentions[:index]):
            if self.text[before.end : start].strip(" -") or name in ("room", "wall", "floor", "ceiling"):
                break
            attribute, order = next(iter(_cues(before, "attribute")), None), next(iter(_cues(before, "order")), None)
            if (
                "colour" in fields
                and colour.hex_of(wider := f"{before.text} {fields['colour']}", self.ontology)
                and (before.get(Colour) or before.text.lower() in ("light", "dark", "pale"))
            ):
                fields["colour"] = wider
            elif material := before.get(Material):
                fields["material"] = material.label
            elif before.get(Colour):
                fields["colour"] = before.text.lower()
            elif order or (attribute and (attribute.means, attribute.least) in _PICKS):
                fields["pick"] = int(order.means) if order else attribute and _PICKS[attribute.means, attribute.least]
            elif not (before.get(Kind) or before.get(RoomType)) or name == "":  # "the kitchen table" is a table
                break
            elif name == "door" and (owner := before.get(Kind)) and not before.get(RoomType):  # "the fridge door"
                name = owner.id
            start = before.start
            parts.append(before)
        last = head.text.split()[-1]
        many = name == "" or stem(last) != last.casefold()
        return Phrase(start, head.end, Which(name=name, many=many, **fields), head, parts=tuple(parts))

    def _strangers(self, known: list[Phrase]) -> Iterator[Phrase]:
        """Nouns after a determiner that nothing accounts for: "the xylophone"."""
        linked = [(m.start, m.end) for m in self.mentions] + [(q.start, q.end) for q in self.numbers]
        for match in _NOUN_AFTER.finditer(self.text):
            start = end = match.start(1)
            for word in re.finditer(r"[^\W\d_]+", match[1]):
                at = start + word.start()
                if stem(word[0]) in self.everyday or any(start <= at < end for start, end in linked):
                    break
                end = start + word.end()
            if end > start and not any(0 <= phrase.start - end <= 1 for phrase in known):
                words = self.text[start:end].lower()
                yield Phrase(start, end, Which(name=words), Mention(start, end, words, ()), known=False)

    def qualified(self, phrase: Phrase) -> Which:
        """With the unknown word before it, if there is one: a "pool table" is not just any table."""
        match = re.search(r"\b(?:an?|any|many)\s+([^\W\d_]+)\s$", self.text[: phrase.start], re.I)
        if not match or stem(match[1]) in self.everyday or any(m.start == match.start(1) for m in self.mentions):
            return phrase.which
        return phrase.which.model_copy(update={"name": f"{match[1].lower()} {phrase.which.name}"})

    def things(self, count: int | None = 1) -> list[Phrase]:
        """The phrases that the question is about, with "the lamp on the desk" joined until `count` are left.

        Unknown nouns, and those outside the core, count only where the others fall short.
        """
        every = [p for p in self.phrases if p.which.name != "room" and p not in self.excluded]
        asked = [p for p in every if self.core[0] <= p.start < self.core[1]]
        whole = any(p.which.name == "room" and self.core[0] <= p.start < self.core[1] for p in self.phrases)
        choices = ([p for p in asked if p.known], asked, [] if whole else [p for p in every if p.known])
        phrases = next((some for some in choices if len(some) >= (count or 1)), asked)
        for left, right in reversed(list(pairwise(phrases))):
            index = phrases.index(left) if left in phrases else -1
            if (count is None or len(phrases) > count) and (relation := self._joining(left, right)):
                which = left.which.model_copy(update={"relation": relation, "to": phrases[index + 1].which})
                phrases[index : index + 2] = [replace(left, which=which, end=phrases[index + 1].end)]
        return [self._cornered(phrase) for phrase in phrases] if count == 1 else phrases

    @property
    def nouns(self) -> list[Phrase]:
        """Every known thing that is named anywhere in the question, each on its own."""
        return [p for p in self.phrases if p.known and p.which.name not in ("", "room") and p not in self.excluded]

    def _joining(self, left: Phrase, right: Phrase) -> str | None:
        for mention, cue in self.cues("relation"):
            before, after = self.text[left.end : mention.start], self.text[mention.end : right.start]
            if self.text[left.end : right.start].split()[:1] == ["with"] and self.text[right.end :].startswith(
                " on it"
            ):
                return "under"
            if left.end <= mention.start < right.start and _LINKING.fullmatch(before) and _DETERMINER.fullmatch(after):
                return cue.means
        return None

    def _cornered(self, phrase: Phrase) -> Phrase:
        for mention, cue in self.cues("relation", "in_corner", "in_middle"):
            if mention.start >= phrase.end and not phrase.which.relation:
                return replace(phrase, which=phrase.which.model_copy(update={"relation": cue.means}))
        return phrase

    def words_before(self, position: int, count: int) -> list[str]:
        return self.text[:position].lower().split()[-count:]

    def is_definite(self, phrase: Phrase) -> bool:
        """As "the desk" and "my desk" are, and "a desk" isn't."""
        return self.words_before(phrase.start, 1) in (["the"], ["my"], ["our"])

    def after(self, position: int, phrases: list[Phrase]) -> Phrase | None:
        return next((phrase for phrase in phrases if phrase.start >= position), None)

    @cached_property
    def masked(self) -> str:
        """The core's frame: every name gives way to a stock one, so that wording is learnt and not furniture."""
        spans = [(q.start, q.end, "3" if q.kind == "number" and len(q.values) == 1 else "2 m") for q in self.numbers]
        return self._reworded(
            spans + [(m.start, m.end, stock) for m in self.mentions if (stock := _stock(m))], *self.core
        )

    @cached_property
    def plain(self) -> str:
        """The text in the ontology's own names, which an encoder knows better: "telly" is "tv"."""
        return self._reworded(
            [(m.start, m.end, k.label) for m in self.mentions if (k := m.get(Kind))], 0, len(self.text)
        )

    def _reworded(self, spans: list[tuple[int, int, str]], done: int, last: int) -> str:
        text = ""
        for start, end, word in sorted(spans):
            if done <= start < last:
                text, done = text + self.text[done:start] + word, end
        return (text + self.text[done:last]).lower()


def _cues(mention: Mention, slot: str) -> list[Cue]:
    return [term for term in mention.terms if isinstance(term, Cue) and term.slot == slot]


def _name(mention: Mention) -> str | None:
    """What `Which` would call it, if it is a noun."""
    if label := mention.get(Label):
        return label.id
    if places := _cues(mention, "place"):
        return "furniture" if mention.get(Kind) else places[0].means.removesuffix("any")
    if kind := mention.get(Kind):
        return kind.id
    return "room" if mention.get(RoomType) else None


def _stock(mention: Mention) -> str | None:
    if mention.get(Cue) and not mention.get(Label):
        return None
    stocks: dict[type[Term], str] = {
        Label: "sofa",
        Kind: "sofa",
        RoomType: "room",
        Quality: "cosy",
        Material: "oak",
        Colour: "blue",
        Style: "boho",
    }
    return next((stock for model, stock in stocks.items() if mention.get(model)), None)
