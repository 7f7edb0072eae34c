"""Rebuilds the sentiment model: base-size teachers learn from MAMS and interior sentences, and MiniLM from them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor

from roomwise.errors import BadInput
from roomwise.models.dualgcn import DualGCN
from roomwise.models.encoder import Encoder
from roomwise.models.sentiment import SHIPPED
from roomwise.ontology import shipped
from roomwise.training.sentiment.examples import Example, hold_out, load, parsed
from roomwise.training.sentiment.export import export
from roomwise.training.sentiment.fitting import Plan, Table, fit, predict, tokenizer_of
from roomwise.training.sentiment.rewording import reworded
from roomwise.training.sentiment.writing import composed, written

MAMS = Path("text", "absa-mams")
TEACHER = Plan("FacebookAI/roberta-base", epochs=4, rate=2.5e-5)
STUDENT = Plan("sentence-transformers/all-MiniLM-L6-v2", epochs=4, rate=2e-4, batch=256, fresh_rate=5e-4)
TEACHERS = 4
COMPOSED = 4_000  # interior sentences that are put together from the written ones
REWORDINGS = 22  # of each example
SOFTENING = 1.5  # the temperature of the teachers' labels


def gather(data: Path) -> tuple[list[Example], list[Example]]:
    """Examples for training, with their parses, and for validation."""
    whole, held = hold_out(written())
    interiors = whole * 2 + composed(shipped(), whole, COMPOSED)
    return parsed(load(data / MAMS / "train.jsonl.gz") + interiors), load(data / MAMS / "val.jsonl") + held


def lessons(examples: Sequence[Example], verdicts: Sequence[Tensor]) -> list[Example]:
    """The examples as the teachers label them, given each one's logits. A label that was there keeps half the say."""
    soft = (torch.stack(list(verdicts)) / SOFTENING).softmax(-1).mean(0).tolist()
    return [
        example._replace(target=[(a + b) / 2 for a, b in zip(label, example.target or label, strict=True)])
        for example, label in zip(examples, soft, strict=True)
    ]


def distil(examples: list[Example], validation: list[Example], teacher: Plan, student: Plan) -> DualGCN:
    texts = examples * 2 + reworded(teacher.encoder, examples * REWORDINGS)
    table = Table(tokenizer_of(teacher.encoder), [text._replace(target=(), parse=()) for text in texts])
    verdicts = [predict(fit(replace(teacher, seed=seed), examples, validation), table) for seed in range(TEACHERS)]
    return fit(student, lessons(texts, verdicts), validation)


def train(data: Path | None, encoder: Encoder) -> Path:
    if not data:
        raise BadInput(f"The sentiment model learns from MAMS: give --data, a folder that holds {MAMS}.")
    export(distil(*gather(data), TEACHER, STUDENT), SHIPPED)
    return SHIPPED
