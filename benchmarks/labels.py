"""The shipped classifiers on sets that they never saw, beside keyword matching and the commonest label.

`python -m benchmarks.labels [SPLIT [N]]` takes every Nth row. On the train split it also lists confusions.
"""

import gzip
import json
import re
import sys
import time
from collections import Counter

import numpy as np

from benchmarks import DATA
from roomwise.models.classifier import Classifier, Example
from roomwise.models.encoder import Encoder
from roomwise.ontology import shipped
from roomwise.ontology.terms import Kind, RoomType, Style
from roomwise.training.classifier.report import Scores, calibration_error

ONTOLOGY = shipped()
# The sets' names that the ontology doesn't list. The other unknown types of room (a kennel, a stable) are left out.
ROOMS = {"poolroom": "games-room", "childs_room": "childs-bedroom"}


def rows(path, split):
    with gzip.open(DATA / "text" / path) as lines:
        return [row for row in map(json.loads, lines) if row["split"] == split]


def term(name, model):
    return ONTOLOGY.lexicon.lookup(name.replace("_", " "), model)


def first_named(text, model):
    return next((mention.get(model).id for mention in ONTOLOGY.lexicon.link(text, model, typos=False)), None)


def masked(text):
    """Each of the ontology's English names for a type of room becomes "room", and so does each of the set's."""
    return NAMES.sub("room", text)


_names = {name for one in ONTOLOGY.room_types.values() for name in (one.label, *one.synonyms)}
_names -= {"toilet", "bath", "dining", "dressing"}  # these name objects, or are part of their names
_names |= {"game room", "pool room", "billiard room", "hotel"}
NAMES = re.compile(
    r"\b(" + "|".join(re.escape(name).replace(r"\ ", "[ -]?") for name in sorted(_names, key=len)[::-1]) + r")s?\b",
    re.IGNORECASE,
)


def telltales(text):
    """The type of room with the most telltale kinds in the text."""
    kinds = [mention.get(Kind) for mention in ONTOLOGY.lexicon.link(text, Kind, typos=False)]
    return max(ONTOLOGY.room_types.values(), key=lambda one: sum(kind.is_a(*one.telltale) for kind in kinds)).id


def score(task, examples, truths, keywords, tree, split):
    """A guess that is finer than the set's labels counts as its nearest ancestor among them."""
    encoder, classes = Encoder(), sorted(set(truths))
    encoder.embed("warm")
    start = time.perf_counter()
    guesses, confidences = zip(*Classifier.shipped(task).predict(examples, encoder), strict=True)
    print(f"{task}: {len(truths)} examples, {len(classes)} labels, {len(truths) / (time.perf_counter() - start):.0f}/s")

    def numbers(labels):
        lineages = [tree[label].lineage if label in tree else [label] for label in labels]
        return np.array([next((classes.index(id) for id in one if id in classes), len(classes)) for one in lineages])

    wanted, commonest = numbers(truths), Counter(truths).most_common(1)[0][0]
    fallen_back = [label or commonest for label in keywords]
    for name, labels in (("model", guesses), ("keywords", fallen_back), ("majority", [commonest] * len(truths))):
        scores = Scores.of(wanted, numbers(labels))
        print(f"  {name}: accuracy {scores.accuracy:.3f}, weighted F1 {scores.weighted_f1:.3f}")
    right, sure = numbers(guesses) == wanted, np.array(confidences) >= 0.7
    print(f"  calibration error {calibration_error(np.array(confidences), right):.3f}", end="; ")
    print(f"{sure.mean():.0%} have confidence 0.7 or more, and {right[sure].mean():.1%} of those are right")
    if split != "test":
        print(" ", Counter((t, g) for t, g, ok in zip(truths, guesses, right, strict=True) if not ok).most_common(14))


def main(split="test", every="1"):
    products = rows("furniture-wayfair/products.jsonl.gz", split)
    listing = {row["id"]: Example(f"{row['title']}\n{row['description'] or ''}") for row in products}
    some = products[:: int(every)]
    keywords = [kind and kind.id for kind in (ONTOLOGY.kind_of(row["title"]) for row in some)]
    truths = [term(row["category"], Kind).id for row in some]
    score("category", [listing[row["id"]] for row in some], truths, keywords, ONTOLOGY.kinds, split)

    rooms = [
        (masked(" ".join(row["sentences"])), truth)
        for row in rows("rooms-descriptions/descriptions.jsonl.gz", split)[:: int(every)]
        if (truth := ROOMS.get(row["room"]) or getattr(term(row["room"], RoomType), "id", None))
    ]
    texts, truths = zip(*rooms, strict=True)
    score("room-type", [*map(Example, texts)], truths, [*map(telltales, texts)], ONTOLOGY.room_types, split)

    styled = [
        (listing[row["id"]], style.id) for row in products if row["styles"] and (style := term(row["styles"][0], Style))
    ]
    examples, truths = zip(*styled, strict=True)
    score("style", examples, truths, [first_named(one.text, Style) for one in examples], {}, split)


if __name__ == "__main__":
    main(*sys.argv[1:])
