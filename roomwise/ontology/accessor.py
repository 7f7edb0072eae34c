"""The one typed way into the ontology."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import chain, takewhile
from pathlib import Path
from typing import Any, TypeVar

from pyoxigraph import RdfFormat, Triple, parse

from roomwise.ontology.lexicon import Lexicon
from roomwise.ontology.terms import (
    Colour,
    Criterion,
    Cue,
    Dimension,
    Intent,
    Kind,
    Material,
    Quality,
    RoomType,
    Style,
    Term,
)
from roomwise.ontology.triples import Index

T = TypeVar("T", bound=Term)

FOLDER = Path(__file__).parent

_QUALIFIER = re.compile(
    r"\b(with|without|and|of|for|on|in|at|by|under|below|above|over|behind|opposite|facing|near|beside|next to)\b"
    r"|[(,+]|\bw/",
    re.IGNORECASE,
)
_CODE_BREAK = re.compile(r"_|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")  # snake_case and camelCase


def shipped_files() -> list[Path]:
    return sorted(FOLDER.glob("ttl/**/*.ttl"))


def shipped_triples() -> Iterator[Triple]:
    for path in shipped_files():
        yield from (quad.triple for quad in parse(path=path, format=RdfFormat.TURTLE, rename_blank_nodes=True))


class Ontology:
    """The shipped Turtle plus an overlay, whose statements add to it or restate its values."""

    def __init__(self, overlay: Iterable[Triple] = ()) -> None:
        index = Index(chain(shipped_triples(), overlay))
        self.kinds = index.terms(Kind)
        self.room_types = index.terms(RoomType)
        self.materials = index.terms(Material)
        self.colours = index.terms(Colour)
        self.styles = index.terms(Style)
        self.criteria = index.terms(Criterion, "Rule")
        self.qualities = index.terms(Quality)
        self.dimensions = index.terms(Dimension)
        self.intents = index.terms(Intent)
        self.cues = index.terms(Cue)
        self._index = index
        self._terms: dict[type[Term], dict[str, Any]] = {}
        self.kind_of = lru_cache(maxsize=10_000)(self._kind_of)

    def terms(self, model: type[T]) -> dict[str, T]:
        """The instances of a class that only one part of Roomwise knows about."""
        if model not in self._terms:
            self._terms[model] = self._index.terms(model)
        return self._terms[model]

    @cached_property
    def lexicon(self) -> Lexicon:
        groups = (self.kinds, self.room_types, self.materials, self.colours, self.styles, self.qualities)
        terms: list[Term] = [term for group in groups for term in group.values()]
        return Lexicon(
            chain(
                ((term.label, term) for term in terms),
                ((name, term) for term in terms for name in term.synonyms),
                ((name, quality) for quality in self.qualities.values() for name in quality.antonyms),
                ((term.id, term) for term in self.room_types.values()),
            )
        )

    def kind_called(self, name: str) -> Kind | None:
        """By its whole name or its id. Ids stay out of the lexicon, where "safe" would be a strongbox."""
        return self.kinds.get(name.lower().replace("_", "-")) or self.lexicon.lookup(name, Kind)

    def _kind_of(self, label: str, typos: bool = True) -> Kind | None:
        """What a label names, by its head noun: "sofa cushion" is a cushion, and "bed with drawers" a bed."""
        if kind := self.kind_called(label):
            return kind
        label = _CODE_BREAK.sub(" ", label)
        mentions = self.lexicon.link(label, Kind, typos=typos)
        if len(mentions) > 1:  # the "light" of "sofa light grey" is no lamp
            shades = self.lexicon.link(label, Colour, Material, typos=False)
            mentions = [m for m in mentions if not any(s.start <= m.start and m.end < s.end for s in shades)]
        if not mentions:
            return None
        qualifier = _QUALIFIER.search(label, mentions[0].end)
        heads = takewhile(lambda mention: not qualifier or mention.start < qualifier.start(), mentions)
        return [*heads][-1].get(Kind)

    def room_type_of(self, name: str | None) -> RoomType | None:
        return next((mention.get(RoomType) for mention in self.lexicon.link(name or "", RoomType)), None)

    def material_of(self, name: str | None) -> Material | None:
        return next((mention.get(Material) for mention in self.lexicon.link(name or "", Material)), None)

    def weights(self, quality: Quality, within: tuple[str, ...] = ()) -> dict[Criterion, float]:
        """The quality's criteria. A quality that it depends on shares its weight among its own."""
        weights: dict[Criterion, float] = {}
        for part in quality.depends_on:
            shares: dict[Criterion, float] = {}
            if part.on in self.criteria:
                shares = {self.criteria[part.on]: 1.0}
            elif part.on in self.qualities and part.on not in within:
                shares = self.weights(self.qualities[part.on], (*within, quality.id))
            for criterion, share in shares.items():
                weights[criterion] = weights.get(criterion, 0.0) + part.weight * share / max(shares.values())
        return weights


@cache
def shipped() -> Ontology:
    return Ontology()
