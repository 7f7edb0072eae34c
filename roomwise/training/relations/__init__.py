"""Trains the relation CNN on SemEval-2010 Task 8 and on model-written sentences about interiors."""

import random
from pathlib import Path

from roomwise.errors import BadInput
from roomwise.models.encoder import Encoder
from roomwise.models.relations import SHIPPED
from roomwise.ontology import shipped
from roomwise.training.relations.examples import semeval
from roomwise.training.relations.writing import Writer

SENTENCES = 14_000
VALIDATION = 800  # SemEval sentences that are held back, to compare designs on


def train(data: Path | None, encoder: Encoder) -> Path:
    from roomwise.training.relations.fitting import Features, fit

    if not data:
        raise BadInput("This model needs --data, the folder that holds text/relations-semeval2010.")
    general = semeval(data, "train")
    random.Random(0).shuffle(general)
    interiors = Features(Writer(shipped()).examples(SENTENCES), encoder)
    fit(Features(general[VALIDATION:], encoder), interiors).export(SHIPPED)
    return SHIPPED
