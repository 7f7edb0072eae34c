"""From sentences to statements: the relation CNN on each pair of names, then constraints and fusion."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from roomwise import progress
from roomwise.kg.statements import SYMMETRIC, Statement
from roomwise.models import relations
from roomwise.models.encoder import Encoder
from roomwise.ontology import Ontology
from roomwise.readers import sentences
from roomwise.readers.sources.document import constraints, entities
from roomwise.readers.sources.document.entities import Name
from roomwise.readers.sources.document.passages import Passage

SURE = 0.75  # chosen on benchmarks/data/triples-dev.jsonl

_PRONOUN = re.compile(r"\b(?:it|its|they|their)\b", re.I)
_NEIGHBOURS = 8  # how many names apart the two of a pair may be
_SENTENCE_CHARS = 600  # anything longer is a table or an index


class _Candidate(NamedTuple):
    statement: Statement
    signature: constraints.Signature
    passage: int


def extract(
    passages: Sequence[Passage], keywords: dict[str, float], ontology: Ontology, encoder: Encoder, sure: float = SURE
) -> list[tuple[int, Statement]]:
    """Each with the index of its passage. A sentence supports a fact once, however often either is repeated."""
    found = [
        candidate
        for index, passage in enumerate(progress.track(passages, "Finding relations"))
        for candidate in _candidates(passage, index, keywords, ontology, encoder)
        if candidate.statement.confidence >= sure
    ]
    allowed = constraints.allowed(candidate.signature for candidate in found) if found else set()
    fused: dict[tuple[str, ...], tuple[int, Statement]] = {}
    for statement, signature, passage in found:
        if signature in allowed:
            fact = statement.subject.iri, statement.relation, statement.object.iri
            fused.setdefault((*fact, statement.sentence), (passage, statement))
    return list(fused.values())


def _candidates(
    passage: Passage, index: int, keywords: dict[str, float], ontology: Ontology, encoder: Encoder
) -> Iterator[_Candidate]:
    """A pronoun is taken for the first name of its sentence, or else of the one before, which is then quoted too."""
    topic: Name | None = None
    before = ""
    for sentence in (s for s in sentences.split(passage.text) if len(s) <= _SENTENCE_CHARS):
        own = entities.names(sentence, keywords, ontology)
        known = [name for name in own if "Keyword" not in name.classes] or own
        pronouns, borrowed = [], []
        for pronoun in _PRONOUN.finditer(sentence):
            inside = next((name for name in known if name.end < pronoun.start()), None)
            if meant := inside or topic:
                pronouns.append(replace(meant, start=pronoun.start(), end=pronoun.end()))
                borrowed += pronouns[-1:] * (not inside)
        names = sorted([*own, *pronouns], key=lambda name: name.start)
        for subject, relation, object, confidence in _related(sentence, names, encoder):
            quoted = f"{before} {sentence}" if subject in borrowed or object in borrowed else sentence
            place = f"{passage.unit} {passage.number}"
            statement = Statement(subject.entity, relation, object.entity, confidence, quoted, place)
            yield _Candidate(statement, (subject.classes, relation, object.classes), index)
        topic = min([*known, *pronouns], key=lambda name: name.start, default=None)
        before = f"{before} {sentence}" if topic in borrowed else sentence


def _related(sentence: str, names: list[Name], encoder: Encoder) -> Iterator[tuple[Name, str, Name, float]]:
    near = ((a, b) for (i, a), (j, b) in combinations(enumerate(names), 2) if j - i <= _NEIGHBOURS)
    if not (pairs := [(a, b) for a, b in near if a.entity.iri != b.entity.iri and not _both_unknown(a, b)]):
        return
    rows = relations.probabilities(sentence, [((a.start, a.end), (b.start, b.end)) for a, b in pairs], encoder)
    for (a, b), row in zip(pairs, rows, strict=True):
        relation, backward = relations.HEADS["interiors"][row.argmax()]
        if relation:
            swapped = b.entity < a.entity if relation in SYMMETRIC else backward
            yield b if swapped else a, relation, a if swapped else b, round(float(row.max()), 2)


def _both_unknown(a: Name, b: Name) -> bool:
    """Nothing then says that the sentence is about interiors."""
    return "Keyword" in a.classes and "Keyword" in b.classes
