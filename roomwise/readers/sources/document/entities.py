"""The things that a document names: the ontology's terms, and its own keywords by TF-IDF."""

import math
import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from roomwise.kg.statements import NAMESPACES, Entity
from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import stem
from roomwise.ontology.terms import Colour

if TYPE_CHECKING:
    from spellchecker import WordFrequency

_LISTS = tomllib.loads((Path(__file__).parent / "words.toml").read_text(encoding="utf-8"))
_PARTS, _STOP = (frozenset(map(stem, _LISTS[name].split())) for name in ("parts", "stop"))
_WORD = re.compile(r"(?<![\w'’])[^\W\d_]{3,30}(?!\w|['’][^\Ws])")
_STYLE_AFTER = re.compile(r"[ -](?:style|design|look|interior|decor|décor|aesthetic|scheme|movement)s?\b", re.I)
_CLOSES = re.compile(r"\s*(?:[^\w\s-]|$)| (?:is|are|was|were|has|have|and|or|that|which|of|can|will)\b")
_KEYWORD = frozenset({"Keyword"})
_LEAST_WEIGHT = 9.5  # what a word scores if it occurs once here, and once in 13,000 words of everyday English
_PHRASE_NAMES = 3


@dataclass(frozen=True)
class Name:
    start: int
    end: int
    entity: Entity
    classes: frozenset[str]


def keywords(sentences: Sequence[str]) -> dict[str, float]:
    """By stem, weightiest first. Rarity is taken from everyday English, since one document is too few to tell."""
    words = [w for s in sentences for w in _WORD.findall(s.casefold()) if not _is_stop(w)]
    counts, english = Counter(map(stem, words)), _english()
    rarity = {stem(word): math.log(english.total_words / (1 + english[word] + english[stem(word)])) for word in words}
    weights = {word: (1 + math.log(count)) * rarity[word] for word, count in counts.items()}
    return {word: weight for word, weight in sorted(weights.items(), key=lambda w: -w[1]) if weight >= _LEAST_WEIGHT}


def names(sentence: str, keywords: dict[str, float], ontology: Ontology) -> list[Name]:
    """Left to right. Neighbours make one name, as in "tapered oak legs", whose last word says what it is."""
    runs: list[list[Name]] = []
    for name in sorted(_single(sentence, keywords, ontology), key=lambda name: name.start):
        if runs and _continues(sentence, runs[-1][-1], name):
            runs[-1].append(name)
        else:
            runs.append([name])
    phrases = (_phrase(sentence, run[-_PHRASE_NAMES:], ontology) for run in runs)
    return [p for p in phrases if p.classes != _KEYWORD or not p.entity.label.endswith(("ed", "ous", "ful", "able"))]


def _single(sentence: str, keywords: dict[str, float], ontology: Ontology) -> Iterator[Name]:
    taken: set[int] = set()
    for mention in ontology.lexicon.link(sentence, *NAMESPACES, typos=False):
        terms = [t for t in mention.terms if not isinstance(t, Colour) or t.basic or t.decor or " " in mention.text]
        verb = len(mention.text) > 5 and mention.text.endswith("ed") and _is_stop(mention.text.casefold())
        if terms and not verb and stem(mention.text) not in _STOP:
            taken.update(range(mention.start, mention.end))
            classes = {type(term).__name__ for term in terms} | ({"Part"} if stem(mention.text) in _PARTS else set())
            yield Name(mention.start, mention.end, Entity.named(mention.text, ontology), frozenset(classes))
    for word in _WORD.finditer(sentence):
        if word.start() not in taken and ((root := stem(word[0])) in _PARTS or root in keywords):
            classes = {"Part" if root in _PARTS else "Keyword"}
            if word[0].istitle() and word.start():  # "Shaker", "Biedermeier"
                classes.add("Style")
            classes = {"Style"} if root not in _PARTS and _STYLE_AFTER.match(sentence, word.end()) else classes
            yield Name(*word.span(), Entity.named(word[0], ontology), frozenset(classes))


def _continues(sentence: str, last: Name, name: Name) -> bool:
    if sentence[last.end : name.start] not in (" ", "-") or last.classes == {"Style"}:
        return False
    if stem(word := sentence[last.start : last.end]) != word.casefold() and word.endswith("s"):  # a plural or a verb
        return False
    # An unknown word after a known one may be a verb, as in "oak darkens with age".
    return name.classes != _KEYWORD or last.classes == _KEYWORD or bool(_CLOSES.match(sentence, name.end))


def _phrase(sentence: str, run: list[Name], ontology: Ontology) -> Name:
    """Oiled walnut is still walnut, but a sunburst mirror is a thing of its own."""
    head, words = run[-1], sentence[run[0].start : run[-1].end].casefold()
    same = head.classes.isdisjoint({"Kind", "Part", "Keyword"}) and all("Material" not in n.classes for n in run[:-1])
    entity = head.entity if same else Entity.named(words, ontology)
    return Name(run[0].start, head.end, Entity(entity.iri, words), head.classes)


def _is_stop(word: str) -> bool:
    bare = re.sub(r"(ing|ed|es)$", "", word)
    return word.endswith("ly") or not _STOP.isdisjoint((stem(word), bare, bare + "e", bare[:-1] * (bare != word)))


@cache
def _english() -> "WordFrequency":
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency
