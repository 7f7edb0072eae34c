"""Finds the ontology's terms in running text, through plurals, hyphens, accents and typos."""

import re
import unicodedata
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from roomwise.ontology.terms import Term

T = TypeVar("T", bound=Term)

# A possessive's "s" joins words without being one, so "kid's room", "kids' room" and "kids room" are one name.
_WORD = re.compile(r"(?!(?<=\w['’])[sS]\b)[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*|\d+")
_JOINERS = re.compile(r"(?:['’][sS])?[\s\-_‐–'’&]*")
_PLURAL_ENDINGS = (("ies", "y"), ("lves", "lf"), ("sses", "ss"), ("ches", "ch"), ("shes", "sh"), ("xes", "x"))


def stem(word: str) -> str:
    """Lower case, unaccented and singular. Both sides of a match go through it, so it need not be a real word."""
    word = word.casefold()
    if not word.isascii():
        word = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    if len(word) < 3 or word[-1] != "s" or word.endswith(("ss", "us", "is")):
        return word
    return next((word.removesuffix(old) + new for old, new in _PLURAL_ENDINGS if word.endswith(old)), word[:-1])


def key(phrase: str) -> str:
    """What two spellings of one name share: "Night-stands" and "nightstand" have the same key."""
    return "".join(map(stem, _WORD.findall(phrase)))


@cache
def _english() -> frozenset[str]:
    from spellchecker import SpellChecker  # slow to load, and only a near miss needs it

    return frozenset(SpellChecker().word_frequency.dictionary)


class Speller:
    """Mends slips into the words that it is given, as stems. A real English word is never a slip."""

    def __init__(self, words: Iterable[str], preferred: Container[str]) -> None:
        self.words, self._preferred = dict.fromkeys(sorted(words)), preferred
        self.stem = lru_cache(maxsize=20_000)(self._stem)

    def mend(self, text: str, keep: Container[str] = ()) -> str:
        def mended(word: re.Match[str]) -> str:
            own = stem(word[0])
            if own in keep or self.stem(word[0]) == own:
                return word[0]
            return self.stem(word[0]) + "s" * (own != word[0].casefold())

        return _WORD.sub(mended, text)

    def is_english(self, text: str) -> bool:
        words = [word.casefold() for word in _WORD.findall(text) if not word.isdigit()]
        strange = [word for word in words if stem(word) not in self.words]
        return 2 * len(strange) <= len(words) or 2 * sum(word not in _english() for word in strange) < len(words) + (
            len(words) < 3
        )

    def _stem(self, word: str) -> str:
        own = stem(word)
        if len(own) < 4 or own in self.words or own in self._preferred:
            return own
        near = process.extract(own, list(self.words), scorer=OSA.distance, score_cutoff=1 + (len(own) > 7), limit=8)
        near = [match for match in near if match[0][0] == own[0]]
        if not near or not _english().isdisjoint((word.casefold(), own, own.removeprefix("re").removeprefix("un"))):
            return own
        # Swapped letters and dropped ones are the commonest slips.
        return min(near, key=lambda m: (m[1], sorted(m[0]) != sorted(own), m[0] not in self._preferred, -len(m[0])))[0]


@dataclass(frozen=True)
class Mention:
    """A stretch of text and every term that it can mean: "oak" is a material, "olive" a colour or a tree."""

    start: int
    end: int
    text: str
    terms: tuple[Term, ...]

    def get(self, model: type[T]) -> T | None:
        return next((term for term in self.terms if isinstance(term, model)), None)


class Lexicon:
    def __init__(self, names: Iterable[tuple[str, Term]]) -> None:
        self._terms: dict[str, tuple[Term, ...]] = {}
        words: set[str] = set()
        for name, term in names:
            stems = [stem(word) for word in _WORD.findall(name)]
            words.update(stems)
            known = self._terms.get("".join(stems), ())
            self._terms["".join(stems)] = known if term in known else (*known, term)
        self.speller = Speller(words, self._terms)  # a whole name beats a part of one

    def lookup(self, phrase: str, model: type[T]) -> T | None:
        """The term that the whole phrase names."""
        return Mention(0, 0, phrase, self._terms.get(key(phrase), ())).get(model)

    def link(self, text: str, *models: type[Term], typos: bool = True) -> list[Mention]:
        """The longest mentions, left to right, of terms of these types (of any type, if none is given)."""
        words = list(_WORD.finditer(text))
        stems = [self.speller.stem(word[0]) if typos else stem(word[0]) for word in words]
        mentions, first = [], 0
        while first < len(words):
            last, terms = self._longest(text, words, stems, first, models or (Term,))
            if terms:
                start, end = words[first].start(), words[last].end()
                mentions.append(Mention(start, end, text[start:end], terms))
            first = last + 1
        return mentions

    def _longest(
        self, text: str, words: Sequence[re.Match[str]], stems: Sequence[str], first: int, models: tuple[type, ...]
    ) -> tuple[int, tuple[Term, ...]]:
        best: tuple[int, tuple[Term, ...]] = (first, ())
        joined = ""
        for last in range(first, min(first + 6, len(words))):
            # A name doesn't run across punctuation, and stray words don't spell one ("a cross" isn't "across").
            if last > first and not (
                _JOINERS.fullmatch(text, words[last - 1].end(), words[last].start())
                and (len(stems[first]) > 2 or stems[first] in self.speller.words)
            ):
                break
            joined += stems[last]
            if terms := tuple(term for term in self._terms.get(joined, ()) if isinstance(term, models)):
                best = (last, terms)
        return best
