"""Fits the intent model to the ontology's example questions."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from roomwise.agents.planner import sentence
from roomwise.agents.planner.parser import Parser
from roomwise.models.encoder import Encoder
from roomwise.models.intents import SHIPPED, IntentModel, fingerprint
from roomwise.ontology import Ontology, shipped
from roomwise.ontology.lexicon import stem


def examples(ontology: Ontology) -> list[tuple[str, str]]:
    """(intent, question). A quality's or a rule's own examples are questions for a judgement."""
    found = [(intent.id, text) for intent in ontology.intents.values() for text in intent.example]
    found += [("judge", text) for quality in ontology.qualities.values() for text in quality.example]
    return sorted(found + [("check", text) for criterion in ontology.criteria.values() for text in criterion.example])


def fit(ontology: Ontology, encoder: Encoder, rows: list[tuple[str, str]] | None = None) -> IntentModel:
    rows = rows or examples(ontology)
    words = Counter(
        word
        for intent, text in rows
        if intent != "off-topic"
        for word in set(map(stem, re.findall(r"[^\W\d_]+", text)))
    )
    everyday = sorted(word for word, count in words.items() if count > 1)
    parser = Parser(ontology, frozenset(everyday))
    sentences = [sentence(parser.parse(text)) for _, text in rows]
    counts = Counter(feature for one in sentences for feature in one.features)
    features = sorted(feature for feature, count in counts.items() if count > 1)
    model = IntentModel([], features, everyday, fingerprint(rows), np.zeros(0, np.float32))
    vectors = np.array([model.vector(one, encoder) for one in sentences])
    fitted = LogisticRegression(C=20, class_weight="balanced", max_iter=1000).fit(vectors, [row[0] for row in rows])
    return replace(model, intents=fitted.classes_.tolist(), weights=np.vstack([fitted.coef_.T, fitted.intercept_]))


def train(data: Path | None, encoder: Encoder) -> Path:
    fit(shipped(), encoder).save(SHIPPED)
    return SHIPPED
