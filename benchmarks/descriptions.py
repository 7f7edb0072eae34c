"""Which objects the description reader finds in 50 descriptions that people wrote, against keyword matching.

The descriptions are a seeded sample of the test split of IDS-ADE (Ilinykh, Zarrieß and Schlangen, INLG 2019).
data/descriptions.jsonl is model-labelled: every furnishing, fitting or loose object that a description puts in the
room, whether or not the ontology has it. Surfaces, parts, people and things outside or in pictures are left out.
Each description counts a kind once. A label that the ontology lacks is always a miss.
"""

import gzip
import json
import random
from collections.abc import Callable
from pathlib import Path

from benchmarks import DATA
from roomwise.errors import BadInput
from roomwise.ontology import shipped
from roomwise.ontology.terms import Kind
from roomwise.readers.description import read_description

LABELS = Path(__file__).parent / "data" / "descriptions.jsonl"


def sample() -> dict[int, str]:
    with gzip.open(DATA / "text" / "rooms-descriptions" / "descriptions.jsonl.gz", "rt", encoding="utf-8") as lines:
        test = [row for row in map(json.loads, lines) if row["split"] == "test"]
    return {row["id"]: "\n".join(row["sentences"]) for row in random.Random(0).sample(test, 50)}


def reader(text: str) -> list[str]:
    try:
        room = read_description(text, shipped())
    except BadInput:
        return []
    return [item.label for item in room.objects] + [opening.kind for opening in room.openings]


def keywords(text: str) -> list[str]:
    """Every name of a kind that occurs in the text."""
    return [mention.text for mention in shipped().lexicon.link(text, Kind, typos=False)]


def kinds(names: list[str]) -> set[str]:
    return {kind.id if (kind := shipped().kind_of(name)) else f"unknown: {name}" for name in names}


def report(name: str, find: Callable[[str], list[str]], texts: dict[int, str], labels: dict[int, list[str]]) -> None:
    pairs = [(kinds(find(text)), kinds(labels[id])) for id, text in texts.items()]
    right = sum(len(found & named) for found, named in pairs)
    found, named = (sum(map(len, sets)) for sets in zip(*pairs, strict=True))
    print(f"{name:<14} precision {right / found:.3f}  recall {right / named:.3f}  F1 {2 * right / (found + named):.3f}")


def main() -> None:
    texts = sample()
    labels = {row["id"]: row["objects"] for row in map(json.loads, LABELS.read_text(encoding="utf-8").splitlines())}
    named = [kind for names in labels.values() for kind in kinds(names)]
    unknown = sum(kind.startswith("unknown") for kind in named)
    print(f"{len(texts)} descriptions name {len(named)} objects, {unknown} of them not in the ontology")
    report("reader", reader, texts, labels)
    report("keyword match", keywords, texts, labels)


if __name__ == "__main__":
    main()
