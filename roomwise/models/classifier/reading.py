"""What the classifier sees of a node: token vectors for its convolutions, and hashed words."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomwise import progress
from roomwise.models.encoder import WIDTH, Encoder, Vectors

# The encoder's time goes by the token, so it reads only the start of a node. The hashed words cover far more.
_ENCODED_WORDS, _ENCODED_NEIGHBOURS, _NEIGHBOUR_WORDS = 56, 24, 10
_HASHED_CHARS, _HASHED_NEIGHBOURS, _NEIGHBOUR_CHARS = 4_000, 1_000, 300
_WORD = re.compile(r"[^\W_]+")

Hashes = NDArray[np.uint32]


class Example(NamedTuple):
    """A node. The first line of `text` is its title. Neighbours are short, like "contains bed", and nearest first."""

    text: str
    neighbours: Sequence[str] = ()


@dataclass(frozen=True)
class Reading:
    tokens: NDArray[np.float16]  # (tokens, WIDTH), with the marks for the start and the end
    title: int  # how many tokens after the first mark are the title's
    neighbours: Sequence[Vectors]  # each one's token vectors, averaged
    meaning: Vectors  # (3 * WIDTH,): the averages of the title, the text and the neighbours
    fields: tuple[tuple[Hashes, Vectors], ...]  # terms and their damped counts, in the title, text and neighbours


def read_all(examples: Sequence[Example], encoder: Encoder, task: str) -> Iterator[Reading]:
    return progress.in_parallel(lambda example: read(example, encoder), examples, task)


def read(example: Example, encoder: Encoder) -> Reading:
    text = example.text.strip()[:_HASHED_CHARS]
    title = text.partition("\n")[0]
    neighbours = [one[:_NEIGHBOUR_CHARS] for one in example.neighbours[:_HASHED_NEIGHBOURS]]
    tokens = encoder.tokens(_start(text, _ENCODED_WORDS))
    title_end = tokens.covering((0, len(_start(title, _ENCODED_WORDS))))[1]
    nearest = list(dict.fromkeys(neighbours))[:_ENCODED_NEIGHBOURS]
    near = [encoder.embed(_start(neighbour, _NEIGHBOUR_WORDS)) for neighbour in nearest]
    last = tokens.vectors[:, -1]
    title_words = _words(title)
    return Reading(
        tokens.vectors.mean(axis=1).astype(np.float16),
        max(title_end - 1, 0),
        near,
        np.concatenate([_direction(last[1:title_end]), _direction(last[1:-1]), _direction(near)]),
        (
            _counted("title", [*_grams(title_words), *(f"{word}$" for word in title_words[-1:])]),
            _counted("text", _grams(_words(text))),
            _counted("near", [term for one in neighbours for term in (f"={one}", *_words(one))]),
        ),
    )


def weighted_terms(reading: Reading, vocabulary: Hashes, rarity: Vectors) -> tuple[NDArray[np.intp], Vectors]:
    """TF-IDF, as places in the sorted vocabulary and their values. Each field has unit length."""
    places, values = [], []
    for terms, counts in reading.fields:
        at = vocabulary.searchsorted(terms).clip(max=len(vocabulary) - 1)
        known = vocabulary[at] == terms
        places.append(at[known])
        values.append(_unit(counts[known] * rarity[at[known]]))
    return np.concatenate(places), np.concatenate(values)


def _start(text: str, words: int) -> str:
    """The tokenizer refuses a lone surrogate, and reads all of a long word before it cuts it."""
    return " ".join(text.split(maxsplit=words)[:words])[: words * 12].encode(errors="replace").decode()


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _grams(words: list[str]) -> list[str]:
    return [*words, *map(" ".join, pairwise(words))]


def _counted(field: str, terms: Iterable[str]) -> tuple[Hashes, Vectors]:
    counts = Counter(zlib.crc32(f"{field} {term}".encode(errors="replace")) for term in terms)
    return np.fromiter(counts, np.uint32), 1 + np.log(np.fromiter(counts.values(), np.float32))


def _direction(vectors: Sequence[Vectors] | Vectors) -> Vectors:
    return _unit(np.reshape(vectors, (-1, WIDTH)).sum(axis=0, dtype=np.float32))


def _unit(vector: Vectors) -> Vectors:
    return vector / (np.linalg.norm(vector) or 1)
