"""Rebuilds the sentiment model: a DualGCN on MiniLM learns from MAMS and interior sentences."""

from pathlib import Path

from roomwise.models.encoder import Encoder
from roomwise.models.sentiment import SHIPPED
from roomwise.ontology import shipped
from roomwise.training._files import holding
from roomwise.training.sentiment.examples import Example, hold_out, load, parsed
from roomwise.training.sentiment.export import export
from roomwise.training.sentiment.fitting import Plan, fit
from roomwise.training.sentiment.writing import composed, written

MAMS = Path("text", "absa-mams")
PLAN = Plan("sentence-transformers/all-MiniLM-L6-v2", epochs=2, rate=1.2e-4)
COMPOSED = 4_000  # interior sentences that are put together from frames and the written ones


def gather(data: Path) -> tuple[list[Example], list[Example]]:
    """Examples for training, and for validation."""
    reviews, (whole, held) = load(data / MAMS / "train.jsonl.gz"), hold_out(written())
    return reviews + whole * 2 + composed(shipped(), whole, COMPOSED), load(data / MAMS / "val.jsonl") + held


def train(data: Path | None, encoder: Encoder) -> Path:
    examples, validation = gather(holding(data, MAMS))
    export(fit(PLAN, parsed(examples), validation), SHIPPED)
    return SHIPPED
