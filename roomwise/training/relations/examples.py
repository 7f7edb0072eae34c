"""Labelled sentences, and SemEval-2010 Task 8's data and score."""

import gzip
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from roomwise.errors import BadInput
from roomwise.models.relations import Label, Pair


class Example(NamedTuple):
    text: str
    pairs: list[tuple[Pair, Label]]


def semeval(data: Path, split: str) -> list[Example]:
    if not (path := next((data / "text" / "relations-semeval2010").glob(f"{split}.jsonl*"), None)):
        raise BadInput(f"There is no text/relations-semeval2010/{split}.jsonl in {data}.")
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    examples = []
    for row in map(json.loads, content.splitlines()):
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
