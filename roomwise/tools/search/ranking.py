"""Ranks items by words and meaning. Only a shortlist is embedded, so there is no index to build or to go stale."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from roomwise.models.encoder import Encoder
from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import stem
from roomwise.tools.search.corpus import Item

_SHORTLIST = 120  # texts that are embedded, by words and again by group
_GROUPS = 400
_PER_GROUP = 20
_WORDS = 24
_WORD_WEIGHT = 0.3  # of holding every word, against a cosine
_GROUP_WEIGHT = 0.4
_LEAST = {"products": 0.3, "objects": 0.3, "passages": 0.22}  # a long text is never as near to a few words
_BEHIND = 0.2  # a result this far behind the best is padding
_NAMED_WEIGHT = 0.1  # of being the kind of thing that the query names
_STOP = re.compile(
    r"an?|the|and|or|of|for|to|in|on|at|by|with|from|my|our|me|i|we|it|is|are|be|can|that|this|put|about|what|which"
    r"|how|do|(?:some|any|)(?:thing|where|)"
)


def rank(query: str, items: Sequence[Item], encoder: Encoder, ontology: Ontology) -> list[tuple[float, Item]]:
    """The items that are near enough, best first."""
    words, vector = by_words(query, items), encoder.embed(query)
    order = [int(at) for at in np.argsort(-words, kind="stable")]
    groups: dict[str | None, list[int]] = defaultdict(list)
    for at in order:
        groups[items[at].group].append(at)
    named = sorted(filter(None, groups), key=lambda group: -len(groups[group]))[:_GROUPS]
    kinds, asked = {group: ontology.kind_called(group) for group in named}, ontology.kind_of(query)
    glosses = [", ".join((group, *kind.synonyms[:4])) if kind else group for group, kind in kinds.items()]
    nearness = dict(zip(named, (encoder.embed_all(glosses) @ vector).tolist(), strict=True))
    meant = {group for group, kind in kinds.items() if kind and asked and kind.is_a(asked.id)}
    near = (_distinct(groups[group], items, _PER_GROUP) for group in sorted(named, key=lambda g: -nearness[g]))
    shortlist = _distinct(order, items, _SHORTLIST * (1 if named else 2))
    gists = {items[at].gist for at in (*shortlist, *islice(chain.from_iterable(near), _SHORTLIST))}
    scored = []
    for at, item in enumerate(items):
        if item.gist in gists:
            own = float(encoder.embed(item.gist) @ vector)
            meaning = own + _GROUP_WEIGHT * (nearness.get(item.group or "", own) - own)
            meaning += _NAMED_WEIGHT * (item.group in meant)
            scored.append((round(max(meaning, 0) + _WORD_WEIGHT * float(words[at]), 4), item))
    return sorted((pair for pair in scored if pair[0] >= _LEAST[pair[1].scope]), key=lambda pair: -pair[0])


def best(ranked: Sequence[tuple[float, Item]], most: int) -> list[tuple[float, Item]]:
    ordered = sorted(ranked, key=lambda pair: -pair[0])
    distinct = {(item.gist, item.cites): (score, item) for score, item in reversed(ordered)}
    kept = (pair for pair in ordered if distinct[pair[1].gist, pair[1].cites][1] is pair[1])
    return [(score, item) for score, item in islice(kept, most) if score >= ordered[0][0] - _BEHIND]


def by_words(query: str, items: Sequence[Item]) -> NDArray[np.float64]:
    """The share of the query's words that each holds, rare words counting more; among equals, shorter is better."""
    stems = list(dict.fromkeys(w for w in re.findall(r"[^\W_]+", query.casefold()) if not _STOP.fullmatch(w)))[:_WORDS]
    scores, total = np.zeros(len(items)), 0.0
    for word in stems:
        root = stem(word) if word.isascii() else word
        root, ending = (root[:-1], "(?:y|ies)") if root.endswith("y") else (root, "(?:e?s|e?d|ing)?")
        whole = re.compile(rf"\b{re.escape(root)}{ending}\b")
        holds = np.array([root in item.text and bool(whole.search(item.text)) for item in items], dtype=bool)
        rarity = math.log(1 + (len(items) + 1) / (holds.sum() + 0.5))
        scores, total = scores + rarity * holds, total + rarity
    brevity: NDArray[np.float64] = 1 + 0.01 / (1 + np.array([len(item.text) for item in items]) / 100)
    return scores / (total or 1) * brevity


def _distinct(order: Sequence[int], items: Sequence[Item], most: int) -> list[int]:
    firsts: dict[str, int] = {}
    for at in order:
        if firsts.setdefault(items[at].gist, at) == at and len(firsts) == most:
            break
    return list(firsts.values())
