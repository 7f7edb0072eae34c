"""Tells a judgement from a plain description by its words alone, so that a description never wakes the model."""

import re
from functools import lru_cache
from typing import Literal

from roomwise import quantities
from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import Lexicon, stem
from roomwise.ontology.terms import Term
from roomwise.readers.opinions import aspects
from roomwise.readers.opinions.aspects import Target

Tone = Literal["plain", "unsure", "judging"]

_PLAIN_WORDS = (
    "a an the my our its their this that these those it they there here i we s re ve m is are was were be been has "
    "have had got and or also with without of in on at by to from for as no not isn aren t any some one two three "
    "four five six seven eight pair both each other another only just about around roughly actually really now oh "
    "sorry wait next near beside between behind front under above over below against opposite along across facing "
    "faces left right middle centre center corner side end top foot north south east west long wide deep high tall "
    "short low square round new old pale deep made painted covered stands sits hangs mounted bought added plus too "
    "measures x shaped l "
)
_PLAIN = frozenset(map(stem, _PLAIN_WORDS.split()))
_ALSO = re.compile(  # other senses of words that judge
    r"\btoo\W*$|\b(?:would|['’]d|more|something|looks?|is|shaped) like\b|\bceiling fans?|\ba fan\b(?! of)", re.I
)
_SUPPOSES = re.compile(
    r"\W*(?:(?:and|so|ok|but),? )?(?:if|what if|suppos\w+|imagine|make|move|put|add|paint|remove|swap|help|tell|show"
    r"|(?:i|we)(?: really)?(?: want| need| would|['’]d| plan"
    r"|(?:['’]m| am|['’]re| are) (?:thinking|looking|trying|going)))\b",
    re.I,
)
_ASKS = re.compile(
    r"\W*(?:(?:and|so|ok|but),? )?(?:how|what(?! an? )|whats|which|where|why|who|any"
    r"|(?:is|are|was|were|does|did|do|can|could|would|will|should|has|have)(?:n['’]t)? "
    r"(?:the|my|our|it|there|this|that|i|we|you|they|an?))\b",
    re.I,
)
_DEFINITE = re.compile(r"\W*(?:not )?(?:the|my|our) (?:(?!(?:for|of|in|on|is|has)\b)[\w-]+ ){0,3}", re.I)
_OF_SKILL = re.compile(r"\b(?:I|we)\b.{0,24}\b(?:good|great|bad|poor|awful|terrible) (?:at|with)\b", re.I)
_IN_PASSING = re.compile(r"\b(?:at|for|of|into|\w+ing) an? $", re.I)  # "my attempt at a shabby bathroom"
_SIZED = re.compile(r"(?:\b(?:is|are)|['’]s) (?:quite |fairly )?(?:small|big|large|narrow|compact|modern)\w*$", re.I)
_LACKS = re.compile(r"\b(?:gets? (?:no|little|much)|hardly any|barely any) (?:\w+ )?$", re.I)
_PAUSE = re.compile(r"[,;:—–]|\s-\s|\b(?:but|so)\b", re.I)


class Stance(Term):
    """Words that show a clause to be a judgement."""


@lru_cache(maxsize=4)
def _lexicon(ontology: Ontology) -> Lexicon:
    return Lexicon((name, one) for one in ontology.terms(Stance).values() for name in (one.label, *one.synonyms))


def judges(text: str, ontology: Ontology) -> bool:
    return bool(_lexicon(ontology).link(_ALSO.sub("", text), typos=False))


def asks(text: str) -> bool:
    return bool(_ASKS.match(text))


def tone(sentence: str, target: Target, ontology: Ontology) -> Tone:
    """Questions, orders and suppositions are plain: they hold no view."""
    start, end = target.clause
    later = next((cut.start() for cut in _PAUSE.finditer(sentence, start + 1) if asks(sentence[cut.end() :])), None)
    clause = sentence[start : min(end, later or end)]  # "I love the sofa, what rug would suit it?"
    queried = target.words[0] > later if later else "?" in sentence
    if queried or any(asks(part) or _SUPPOSES.match(part) for part in (sentence, clause)):
        return "plain"
    if _OF_SKILL.search(clause) or (target.implied and _IN_PASSING.search(sentence, start, target.words[0])):
        return "plain"
    if judges(clause, ontology):
        return "judging"
    if _is_listed(sentence, target) and judges(sentence, ontology):
        return "judging"
    if target.implied:  # "a dark bedroom" and "the bedroom is small" only describe
        describes = (target.room and target.words < target.room) or _SIZED.search(sentence, start, target.words[1])
        return "plain" if describes or sentence.startswith(" than", target.words[1]) else "judging"
    if not _DEFINITE.fullmatch(sentence, start, target.words[0]) and not _LACKS.search(
        sentence, start, target.words[0]
    ):
        return "plain"  # it isn't what the clause is about
    known = [(m.start, m.end) for m in aspects.mentions(clause, ontology)]
    known += [(q.start, q.end) for q in quantities.find(clause)]
    words = (w for w in re.finditer(r"[^\W\d_]+", clause) if not any(a <= w.start() < b for a, b in known))
    return "plain" if all(stem(word[0]) in _PLAIN for word in words) else "unsure"


def _is_listed(sentence: str, target: Target) -> bool:
    """It shares another clause's verb, as in "I love the sofa and the rug"."""
    (start, end), (first, last) = target.clause, target.words
    alone = _DEFINITE.fullmatch(sentence, start, first) and not re.search(r"\w", sentence[last:end])
    return bool(alone) and not target.implied
