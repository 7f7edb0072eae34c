"""Labelled sentences, and the parses that teach the arc scorer."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from roomwise.errors import Unavailable
from roomwise.models.sentiment import POLARITIES, Pair
from roomwise.training._files import rows

PARSER = "en_core_web_sm"


class Example(NamedTuple):
    text: str
    start: int
    end: int
    target: Sequence[float]  # the probability of each polarity
    parse: Sequence[tuple[int, int]] = ()  # where each word starts, and where its head does; a root heads itself

    @property
    def pair(self) -> Pair:
        return self.text, self.start, self.end


def certain(polarity: str) -> list[float]:
    return [float(polarity == each) for each in POLARITIES]


def labelled(row: dict[str, str]) -> Example:
    return Example(row["text"], int(row["start"]), int(row["end"]), certain(row["polarity"]))


def load(path: Path) -> list[Example]:
    return [labelled(row) for row in rows(path)]


def hold_out(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Nine sentences in ten for training, and the tenth for validation, each with all its aspects."""
    parts: tuple[list[Example], list[Example]] = [], []
    for example in examples:
        parts[zlib.crc32(example.text.encode()) % 10 == 0].append(example)
    return parts


def parsed(examples: Sequence[Example]) -> list[Example]:
    import spacy

    if not spacy.util.is_package(PARSER):
        raise Unavailable(f"This needs spaCy's English model. Run: python -m spacy download {PARSER}")
    texts = sorted({example.text for example in examples})
    documents = spacy.load(PARSER, enable=["tok2vec", "parser"]).pipe(texts)
    parses = {document.text: [(word.idx, word.head.idx) for word in document] for document in documents}
    return [example._replace(parse=parses[example.text]) for example in examples]
