"""Triples from model-written, model-labelled paragraphs: `python -m benchmarks.triples [dev|test]`.

A triple is right if its relation and both its names match a labelled one. Two names match if they end in the same
word and one's words are all in the other, as "tapered legs" and "legs" do; "exact" asks for the same words.
The baseline gives each two names in a sentence the relation that their classes suggest.
"""

import json
import re
import sys
from collections.abc import Callable, Iterator
from itertools import permutations
from pathlib import Path

import inflection

from roomwise.models.encoder import Encoder
from roomwise.ontology import shipped
from roomwise.ontology.lexicon import stem
from roomwise.readers import sentences
from roomwise.readers.sources.document import entities, extraction
from roomwise.readers.sources.document.passages import Passage

Fact = tuple[tuple[str, ...], str, tuple[str, ...]]

ENCODER = Encoder()
FILLERS = {"the", "a", "an", "style", "design", "interior", "look", "decor", "scheme"}
BY_CLASSES = (
    ({"Kind", "Part", "Material", "Colour"}, "typicalOf", {"Style"}),
    ({"Kind", "Material", "Colour"}, "usedIn", {"RoomType"}),
    ({"Kind", "Part"}, "madeOf", {"Material"}),
    ({"Part"}, "partOf", {"Kind"}),
    ({"Material", "Colour"}, "goesWith", {"Material", "Colour"}),
)


def fact(subject: str, relation: str, object: str) -> Fact:
    a, b = (tuple(w for w in map(stem, re.findall(r"\w+", name)) if w not in FILLERS) for name in (subject, object))
    return (min(a, b), relation, max(a, b)) if relation == "goesWith" else (a, relation, b)


def same(one: Fact, other: Fact) -> bool:
    def alike(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
        return a[-1:] == b[-1:] and ({*a} <= {*b} or {*b} <= {*a})

    ends = [other[::2], other[::-2]] if other[1] == "goesWith" else [other[::2]]
    return one[1] == other[1] and any(alike(one[0], a) and alike(one[2], b) for a, b in ends)


def network(text: str) -> Iterator[Fact]:
    for _, s in extraction.extract([Passage(text, "line", 1)], entities.keywords([text]), shipped(), ENCODER):
        yield fact(s.subject.label, s.relation, s.object.label)


def cooccurrence(text: str) -> Iterator[Fact]:
    for sentence in sentences.split(text):
        for a, b in permutations(entities.names(sentence, entities.keywords([text]), shipped()), 2):
            if relation := next((r for domain, r, range in BY_CLASSES if a.classes & domain and b.classes & range), ""):
                yield fact(a.entity.label, relation, b.entity.label)


def report(name: str, method: Callable[[str], Iterator[Fact]], rows: list[dict], faults: bool) -> None:
    right = exact = given = found = wanted = 0
    for row in rows:
        truth = {fact(s, inflection.camelize(r.replace("-", "_"), False), o) for s, r, o in row["triples"]}
        guesses = set(method(row["text"]))
        wrong = [guess for guess in guesses if not any(same(guess, true) for true in truth)]
        missed = [true for true in truth if not any(same(guess, true) for guess in guesses)]
        right, exact, given = right + len(guesses) - len(wrong), exact + len(guesses & truth), given + len(guesses)
        found, wanted = found + len(truth) - len(missed), wanted + len(truth)
        if faults:
            print(*(f"wrong  {f}\n" for f in wrong), *(f"missed {f}\n" for f in missed), sep="", end="")
    print(
        f"{name:14} precision {right / given:.3f} ({right}/{given}), recall {found / wanted:.3f} ({found}/{wanted});",
        f"exact: {exact / given:.3f} and {exact / wanted:.3f}",
    )


def main(split: str = "dev") -> None:
    lines = (Path(__file__).parent / "data" / f"triples-{split}.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    report("relation CNN", network, rows, faults=split == "dev")
    report("co-occurrence", cooccurrence, rows, faults=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
