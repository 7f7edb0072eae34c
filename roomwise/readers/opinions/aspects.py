"""Finds what a sentence is about: things, surfaces, rooms, materials, colours, and topics such as the light."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import Lexicon, Mention
from roomwise.ontology.terms import Colour, Kind, Material, RoomType, Style, Term

ROOM = "room"

_CLAUSE = re.compile(
    r"[;:()—–]|\s-+\s|\b(?:but|although|though|however|whereas|while|yet|except|because)\b"
    r"|(?:,|\band\b|\bso\b)(?=\s*(?:the|my|our|its?|i|we|they|there|this|that|these)\b)",
    re.I,
)
_OPENS = r"(?:(?:the|an?|my|our|this|that|these|its|their|your) )?(?:(?!and\b|with\b|is\b|was\b)[\w-]+ ){0,2}$"
_SETTING = re.compile(
    rf"\b(?:(?<!keen )on|in|at|by|near|beside|behind|under|above|over|against|opposite"
    rf"|from|into|(?:next|close) to) {_OPENS}",
    re.I,
)
_OF = re.compile(rf" (?:of|on) {_OPENS}", re.I)
_JOINS = re.compile(r"\s?['’]s |[\s-]+")
_STANDS_ALONE = re.compile(r"(?:^\W*|\b(?:the|that|this|all|of|much|on|\w*like|love|hate)d? )$", re.I)
_NOT_A_PART = re.compile(r" (?:service|rates?|price|key|number|staff|clerk|manager|charge|mate)s?\b", re.I)
_NOT_A_NOUN = re.compile(
    r"\b(?:front|reception|check-in|ground|top|\d+ ?(?:st|nd|rd|th)|first|second|third|next) $", re.I
)
_SERVICES = ("front desk", "reception desk", "reception", "bar", "buffet")  # a review means no furniture
_DETERMINER = re.compile(r"\b(?:the|an?|my|our|i|we)\b", re.I)
_NO_SUBJECT = re.compile(r"\W*(?:\w+ly |and |also )?(?:it|this|everything|every thing|the (?:place|space))\b", re.I)


class Aspect(Term):
    """A topic, a surface, or the room itself. ttl/aspects.ttl explains the fields."""

    sign: tuple[str, ...] = ()
    quality: tuple[str, ...] = ()
    aim: str | None = None
    kind: tuple[str, ...] = ()
    surface: bool = False
    facet: bool = False


class _Sign(Term):
    """A word that points to the aspect with this id."""


@dataclass(frozen=True)
class Target:
    """What is spoken of. The spans are in the sentence."""

    term: Term
    words: tuple[int, int]
    clause: tuple[int, int]
    room: tuple[int, int] | None = None  # of a sign: the room that it is said of
    room_type: RoomType | None = None  # the one that the sentence has named by then
    implied: bool = False  # `words` are a sign, such as "dark"
    shared: bool = False  # its clause has other signs


@lru_cache(maxsize=4)
def _lexicon(ontology: Ontology) -> Lexicon:
    aspects = ontology.terms(Aspect).values()
    nouns: list[tuple[str, Term]] = [(name, one) for one in aspects for name in (one.label, *one.synonyms)]
    return Lexicon(nouns + [(word, _Sign(id=one.id, label=one.label)) for one in aspects for word in one.sign])


def mentions(text: str, ontology: Ontology) -> list[Mention]:
    """The longest, left to right. Of two as long, a topic: "the light" is rarely a lamp."""
    own = _lexicon(ontology).link(text, typos=False)
    shared = ontology.lexicon.link(text, Kind, RoomType, Material, Colour, Style, typos=False)
    found: list[Mention] = []
    for mention in sorted(own + shared, key=lambda m: (m.start, -m.end)):
        if not found or mention.start >= found[-1].end:
            found.append(mention)
    return found


def find(sentence: str, ontology: Ontology) -> list[Target]:
    """In order, each once."""
    found: dict[tuple[Term, RoomType | None], Target] = {}
    named, room_type = mentions(sentence, ontology), None
    cuts = [0, *(at for cut in _CLAUSE.finditer(sentence) for at in cut.span()), len(sentence)]
    of_a_room = None  # whether the last clause spoke of a room, and not of a thing
    for clause in zip(cuts[::2], cuts[1::2], strict=True):
        inside = [m for m in named if clause[0] <= m.start and m.end <= clause[1] and _is_meant(m, sentence)]
        room_type = next(filter(None, (m.get(RoomType) for m in inside)), room_type)
        for target in _targets(sentence, clause, inside, ontology, of_a_room):
            found.setdefault((target.term, room_type), replace(target, room_type=room_type))
            of_a_room = target.implied or is_room(target.term)
    return list(found.values())


def is_room(term: Term) -> bool:
    return isinstance(term, RoomType) or (isinstance(term, Aspect) and term.id == ROOM)


def _is_meant(mention: Mention, sentence: str) -> bool:
    """Not in "room service" or "the top floor"."""
    ordinal = mention.text.lower() in ("floor", "desk", "door") and _NOT_A_NOUN.search(sentence, 0, mention.start)
    idiom = mention.text.lower() in ("fan", "fans") and sentence.startswith(" of ", mention.end)
    return not (mention.text.lower() in _SERVICES or idiom or ordinal or _NOT_A_PART.match(sentence, mention.end))


def _term(mention: Mention) -> Term:
    models = (Aspect, _Sign, Kind, RoomType, Material, Colour, Style)
    return next(term for model in models if (term := mention.get(model)))


def _targets(
    sentence: str, clause: tuple[int, int], inside: list[Mention], ontology: Ontology, of_a_room: bool | None
) -> Iterator[Target]:
    heads = _heads(sentence, clause[0], inside)
    nouns = [m for m in heads if not isinstance(_term(m), _Sign)]
    nouns = [m for m in nouns if not _SETTING.search(sentence, clause[0], m.start)] or nouns[:1]
    for one, other in pairwise([m for m in heads if not isinstance(_term(m), _Sign)]):
        if _OF.fullmatch(sentence[one.end : other.start]) and one in nouns:
            if _is_facet(one) and _is_thing(other):  # "the colour of the sofa"
                nouns = [other if m is one else m for m in nouns if m is not other]
            elif other in nouns:  # "the view of the garden", "the size of the room"
                nouns.remove(other)
    explained = []
    for sign in (signs := [m for m in heads if isinstance(_term(m), _Sign)]):
        noun = _said_of(sign, nouns, sentence)
        opens = len(sentence[clause[0] : sign.start].split()) < 3  # "small but very clean"
        goes_on = opens and of_a_room and not _DETERMINER.search(sentence, *clause)
        is_bare = goes_on or (of_a_room is not False and _NO_SUBJECT.match(sentence, clause[0]))
        if (is_bare and not nouns) or (noun and is_room(_term(noun))):
            explained.append(noun)
            room = (noun.start, noun.end) if noun else None
            topic = ontology.terms(Aspect)[_term(sign).id]
            yield Target(topic, (sign.start, sign.end), clause, room, implied=True, shared=len(signs) > 1)
    topical = any(isinstance(term := _term(m), Aspect) and term.quality for m in nouns)  # "the room has no light"
    for noun in nouns:
        if noun not in explained and not (topical and is_room(_term(noun))):
            yield Target(_term(noun), (noun.start, noun.end), clause)


def _heads(sentence: str, start: int, inside: list[Mention]) -> list[Mention]:
    """Without the words that only describe the next, as in "dark oak bedroom floor", or say what colour a thing is."""
    heads: list[Mention] = []
    for mention in inside:
        last = heads[-1] if heads else None
        term, joined = _term(mention), last and _JOINS.fullmatch(sentence, last.end, mention.start)
        if last and joined and not isinstance(term, _Sign):
            if _is_thing(last) and _is_facet(mention):  # "the wall colour"
                continue
            if not (isinstance(_term(last), _Sign) and is_room(term)):  # "a dark room" keeps its sign
                heads.pop()
        heads.append(mention)
    return [
        m
        for m in heads
        if not isinstance(_term(m), Colour | Material | Style)
        or (_STANDS_ALONE.search(sentence[start : _opening(m, inside, sentence)]) and not _describes(m, sentence))
    ]


def _opening(head: Mention, inside: list[Mention], sentence: str) -> int:
    """Where the run of mentions that ends in `head` starts."""
    start = head.start
    for mention in reversed(inside):
        if mention.end <= start and _JOINS.fullmatch(sentence, mention.end, start):
            start = mention.start
    return start


def _describes(mention: Mention, sentence: str) -> bool:
    """Whether some other noun follows, as in "the orange juice"."""
    after = re.match(r" ([a-z]+)", sentence[mention.end :].lower())
    ends = "is are was were and but or in on of with that which here so too at very really has had does doesn isn a"
    return bool(after and after[1] not in ends.split() and not after[1].endswith(("s", "ed", "ly")))


def _said_of(sign: Mention, nouns: list[Mention], sentence: str) -> Mention | None:
    """The noun that it stands just before, or else the last one before it."""
    after = next((m for m in nouns if m.start > sign.start), None)
    before = next((m for m in reversed(nouns) if m.start < sign.start), None)
    between = sentence[sign.end : after.start].split() if after else None
    if between is not None and (not between or (len(between) < 5 and not before)):
        return after
    return before


def _is_facet(mention: Mention) -> bool:
    return isinstance(term := _term(mention), Aspect) and term.facet


def _is_thing(mention: Mention) -> bool:
    return isinstance(term := _term(mention), Kind) or (isinstance(term, Aspect) and term.surface)
