"""Labelled sentences, and SemEval-2010 Task 8's data and score."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from roomwise.models.relations import Label, Pair
from roomwise.training._files import rows

FOLDER = Path("text", "relations-semeval2010")


class Example(NamedTuple):
    text: str
    pairs: list[tuple[Pair, Label]]


def semeval(data: Path, split: str) -> list[Example]:
    examples = []
    for row in rows(next((data / FOLDER).glob(f"{split}.jsonl*"), data / FOLDER / f"{split}.jsonl")):
        pair = (row["e1_start"], row["e1_end"]), (row["e2_start"], row["e2_end"])
        label = Label(row["relation"], row["label"].endswith("(e2,e1)"))
        examples.append(Example(row["text"], [(pair, label)]))
    return examples


def macro_f1(truth: Sequence[Label], guesses: Sequence[Label]) -> float:
    """The official score: the mean over the relations, without Other, where the direction must be right too."""
    scores = []
    for relation in {label.relation for label in truth} - {"Other"}:
        right = sum(a == b and a.relation == relation for a, b in zip(truth, guesses, strict=True))
        scores.append(2 * right / sum(label.relation == relation for label in (*truth, *guesses)))
    return sum(scores) / len(scores)
