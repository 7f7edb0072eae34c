"""What a photo's SigLIP2 embedding says of it as a whole: whether it is of a room, of what type, and in what style."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache

import numpy as np
from scipy.special import softmax

from roomwise.models.encoder import Vectors
from roomwise.models.vision.siglip import Choices
from roomwise.ontology import Ontology
from roomwise.ontology.terms import RoomType, Term
from roomwise.readers.photos import words

_NO_ROOM = 0.9  # a real room that is refused costs more than a dog that is let in
_COMMON_TYPE, _COMMON_STYLE = 2.5, 3.5  # head starts, in logits
_SURE_OF_TYPE, _SURE_OF_SUBTYPE = 0.5, 0.8
_SURE_OF_STYLE = 0.2
_SURE_OF_FLOOR = 0.75
_GENERIC = 0.1  # how much of a style's likeness to any room at all is taken off


def other_than_a_room(vector: Vectors, ontology: Ontology) -> str | None:
    """Such as "an animal"."""
    others = {what: _each(tuple(texts)).logits(vector).max() for what, texts in words()["others"].items()}
    indoors = max(
        _each(tuple(words()["prompts"]["indoors"])).logits(vector).max(), _types(ontology).logits(vector).max()
    )
    likeliest = max(others, key=others.__getitem__)
    return str(likeliest) if softmax([others[likeliest], indoors])[0] > _NO_ROOM else None


def room_type(vector: Vectors, ontology: Ontology) -> RoomType | None:
    """A narrow type, such as a nursery, only if it is plain; else the broad one; None if even that is doubtful."""
    chances = _chances(_types(ontology), vector, _COMMON_TYPE)
    broad: Counter[str] = Counter()
    for id, chance in chances.items():
        broad.update({ontology.room_types[id].lineage[-1]: chance})
    ((id, chance),) = broad.most_common(1)
    narrow = max(chances, key=chances.__getitem__)
    if chances[narrow] >= _SURE_OF_SUBTYPE and narrow in words()["subtypes"]:
        return ontology.room_types[narrow]
    return ontology.room_types[id] if chance >= _SURE_OF_TYPE else None


def styles(vector: Vectors, ontology: Ontology) -> dict[str, float]:
    any_room = _each(tuple(prompt.format("a") for prompt in words()["prompts"]["style"])).vectors.mean(0)
    return _chances(_styles(ontology), vector - _GENERIC * any_room, _COMMON_STYLE)


def style(vector: Vectors, ontology: Ontology) -> str | None:
    chances = styles(vector, ontology)
    best = max(chances, key=chances.__getitem__)
    return ontology.styles[best].label if chances[best] >= _SURE_OF_STYLE else None


def floor_material(vector: Vectors) -> str | None:
    """From the embedding of the floor alone."""
    chances = _floors().chances(vector)
    return _floors().keys[chances.argmax()] if chances.max() >= _SURE_OF_FLOOR else None


def _chances(choices: Choices, vector: Vectors, head_start: float) -> dict[str, float]:
    priors = head_start * np.isin(choices.keys, words()["common"])
    return dict(zip(choices.keys, softmax(choices.logits(vector) + priors).tolist(), strict=True))


def _prompted(terms: Mapping[str, Term], prompts: str) -> Choices:
    return Choices({id: [p.format(term.label) for p in words()["prompts"][prompts]] for id, term in terms.items()})


@lru_cache(maxsize=2)
def _types(ontology: Ontology) -> Choices:
    return _prompted(ontology.room_types, "type")


@lru_cache(maxsize=2)
def _styles(ontology: Ontology) -> Choices:
    return _prompted(ontology.styles, "style")


@cache
def _floors() -> Choices:
    return Choices(words()["floors"])


@cache
def _each(sentences: tuple[str, ...]) -> Choices:
    return Choices({sentence: [sentence] for sentence in sentences})
