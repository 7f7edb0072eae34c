"""Finds the part of a question on many rooms that no query can answer: "are cosy", "looks busiest", "has glare"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from roomwise import wording
from roomwise.agents.planner.graph.reading import first
from roomwise.agents.planner.graph.tokens import Token, tokenise
from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import key
from roomwise.ontology.terms import Criterion, Dimension, Quality

Found = tuple[range, dict[str, Any]]  # where the words are, and the fields of `Judging` that they give

_OPENS = re.compile(
    r"(?i)\W*(?:which|what(?:['’]?s)?|how many|(?:list|show|find|give|rank)(?: me)?|(?:(?:are|do)(?: there)? )?any)\b"
    r"(?:\s+(?:of|all|is|are|the|my|our)\b)*"
)
_NOT = r"(?:n['’]?t| not)?"
_BEFORE = re.compile(
    rf"(?i)(?:\b(?:that|which|and|but) )?(?:\bdo(?:es)?{_NOT} )?(?:\b(?:is|are|feels?|looks?|seems?|has|have){_NOT} )?"
    r"(?:\b(?:the|most|least|more|less|too|not|very|really|quite|rather|fully|a bit|visually) )*$"
)
_AFTER = re.compile(
    r"(?i)(?: enough)?(?: for (?:an? )?\w+(?: users?)?)?"
    r"(?=\W*$|,| (?:in|of|and|but|with|across|among|from|according)\b)"
)
_HAS = re.compile(
    rf"(?i)(?:\b(?:that|which|and|but) )?(?:\bdo(?:es)?{_NOT} )?\b(?:has|have|lacks?|with|without) "
    r"(?P<what>[\w' -]+?)(?=\W*$|,| (?:in|and|but|across|among)\b)"
)
_DENIES = re.compile(r"(?i)n['’]?t (?=have|feel|look|seem)|n['’]t\b|\b(?:not?|least|less|lacks?|without|isnt|arent)\b")
_FAULT = re.compile(r"(?i)\b(?:problems?|issues?|trouble|poor|bad)\b")
_MERIT = re.compile(r"(?i)\b(?:good|enough|decent|adequate)\b")
_SCANT = re.compile(r"(?i)\b(?:narrow|tight|blocked|little)\b")
_IDLE = frozenset(["a", "an", "the", "any", "no", "on", "with", "too", "its", "their", "clear"])
_DEGREE = re.compile(r"(?i)\b(\w{2,}?)(i?)e(?:st|r)\b")
_MOST = re.compile(r"(?i)\b(?:most|least|more|less|rank)\b")
_COMPUTED = ("rank", "sort", "room", "measure", "op", "field")


@dataclass(frozen=True)
class Judging:
    rest: str  # the question that is left, which finds the rooms
    quality: Quality | None = None
    criteria: tuple[Criterion, ...] = ()
    lacking: bool = False  # the rooms that fall short are wanted
    ranks: bool = False
    counts: bool = False
    look: tuple[Dimension, bool] | None = None  # the rating of photos that it names, and whether its low end


def judging(text: str, ontology: Ontology) -> Judging | None:
    if not (opening := _OPENS.match(text)):
        return None
    tokens = tokenise(text, ontology, {})
    if not (noun := first([token for token in tokens if "where" not in token.text], "room")):
        return None
    for span, judged in (*_qualities(text, tokens, noun, ontology), *_criteria(text, ontology)):
        ahead = (t for t in tokens if opening.end() <= t.start < noun.start and t.start not in span)
        if noun.start not in span and all(token.role in ("value", "count", "own", "every") for token in ahead):
            many = noun.text if noun.text.endswith("s") else wording.plural(noun.text)
            kept = [" " if at in span else letter for at, letter in enumerate(text)]
            kept[noun.start : noun.end] = [many]
            return Judging(
                " ".join(["which", *"".join(kept[opening.end() :]).split()]),
                counts="many" in opening[0].lower(),
                **judged,
            )
    return None


def _qualities(text: str, tokens: list[Token], noun: Token, ontology: Ontology) -> Iterator[Found]:
    """A quality that is said of the rooms, and not of a thing in them, as in "a bright rug"."""
    graded = [(m.start(), m.end(), _plain(m[1], bool(m[2])), True) for m in _DEGREE.finditer(text)]
    named = [(m.start, m.end, [m.text], False) for m in ontology.lexicon.link(text, Quality, typos=False)]
    words = [(token.start, token.end, [token.text], False) for token in tokens if token.role == "unknown"]
    for start, end, forms, is_graded in (*graded, *named, *words):
        before, after = _BEFORE.search(text, 0, start), _AFTER.match(text, end)
        if not before or any(t.role in _COMPUTED and (t.start, t.end) == (start, end) for t in tokens):
            continue
        if text[end : noun.start] != " " and not (after and start > noun.start and not _is_of_a_thing(before, tokens)):
            continue
        denied, ranks = bool(_DENIES.search(before[0])), is_graded or bool(_MOST.search(before[0]))
        quality, opposite = _quality(forms, ontology)
        look = _dimension(forms, ontology)
        if look and (not quality or (ranks and re.search(r"(?i)\blook|\bphoto", text))):
            look = (look[0], look[1] != denied)
        elif quality:
            look = None
        else:
            continue
        judged = {"quality": quality, "lacking": opposite != denied, "ranks": ranks, "look": look}
        yield range(before.start(), after.end() if after else end), judged


def _is_of_a_thing(before: re.Match[str], tokens: list[Token]) -> bool:
    """As in "a rug that is warm" and "whose walls are bright"."""
    last = [token for token in tokens if token.end <= before.start()][-1]
    return last.role in ("thing", "surface") and not before[0].lower().startswith(("and", "but", "feel", "look"))


def _plain(stem: str, had_y: bool) -> list[str]:
    """What "busiest", "safer" or "dimmest" may come from."""
    return [stem + "y"] if had_y else [stem, stem + "e", stem[:-1]]


def _quality(forms: list[str], ontology: Ontology) -> tuple[Quality | None, bool]:
    """And whether the words are its opposite. "Dark" is one only after a word such as "too"."""
    for words in (*forms, *(f"too {form}" for form in forms)):
        if quality := ontology.lexicon.lookup(words, Quality):
            return quality, key(words) in map(key, quality.antonyms)
    return None, False


def _dimension(forms: list[str], ontology: Ontology) -> tuple[Dimension, bool] | None:
    for dimension in ontology.dimensions.values():
        high = {dimension.more.removeprefix("visually "), *dimension.synonyms}
        if dimension.less in forms or high.intersection(forms):
            return dimension, dimension.less in forms
    return None


def _names_a_fault(rule: Criterion) -> bool:
    """A topic such as "glare on the screen", as against "the legroom"; or a rule that only sets a ceiling."""
    return rule.min is None or not rule.topic.startswith(("the ", "a "))


def _criteria(text: str, ontology: Ontology) -> Iterator[Found]:
    """The rules whose name or topic holds the words. A bare "have a rug" is a query, though there are rules on rugs."""
    for found in _HAS.finditer(text):
        fault, merit = _FAULT.search(found["what"]), _MERIT.search(found["what"])
        what = _SCANT.sub("", _MERIT.sub("", _FAULT.sub("", found["what"])))
        words = {key(word) for word in what.lower().split() if word not in _IDLE}
        tokens = [token for token in tokenise(what, ontology, {}) if token.text not in _IDLE]
        if not words or not (fault or merit or first(tokens, "unknown")):
            continue
        rules = [c for c in ontology.criteria.values() if words <= {*map(key, f"{c.label} {c.topic}".split())}]
        if rules:
            is_bad = fault or _SCANT.search(found[0]) or (not merit and all(map(_names_a_fault, rules)))
            lacking = bool(is_bad) != bool(_DENIES.search(found[0]))
            yield range(*found.span()), {"criteria": tuple(rules), "lacking": lacking}
