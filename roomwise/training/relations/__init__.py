"""Trains the relation CNN on SemEval-2010 Task 8 and on model-written sentences about interiors."""

import random
from pathlib import Path

from roomwise.models.encoder import Encoder
from roomwise.models.relations import SHIPPED
from roomwise.ontology import shipped
from roomwise.training._files import holding
from roomwise.training.relations.examples import FOLDER, semeval
from roomwise.training.relations.writing import Writer

SENTENCES = 14_000
VALIDATION = 800  # SemEval sentences that are held back, to compare designs on


def train(data: Path | None, encoder: Encoder) -> Path:
    from roomwise.training.relations.fitting import Features, fit

    general = semeval(holding(data, FOLDER), "train")
    random.Random(0).shuffle(general)
    interiors = Features(Writer(shipped()).examples(SENTENCES), encoder)
    fit(Features(general[VALIDATION:], encoder), interiors).export(SHIPPED)
    return SHIPPED
