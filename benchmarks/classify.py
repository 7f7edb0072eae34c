"""`classify --learn`, through the graph: each set is added without its test labels, and the predictions read back.

`python -m benchmarks.classify [--every N] [--seeds N] [SET...]`. `--every` keeps a sample, for a quick try, and the set
`speed` times 5,000 nodes. The searches have one budget and start from one gradient training.
"""

import argparse
import csv
import gzip
import io
import json
import re
import tempfile
import time
import zlib
from collections import Counter, defaultdict
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np

from benchmarks import DATA
from roomwise import Roomwise
from roomwise.training import classifier
from roomwise.training.classifier.learning import Training, svm_guesses
from roomwise.training.classifier.report import Scores, calibration_error
from roomwise.workspace import Upload

TEXT = DATA / "text"
SVM = "TF-IDF + SVM"
METHODS = {SVM: None, "CNN": None, "CNN + SA": "sa", "CNN + GA": "ga", "CNN + SA + GA": "sa+ga"}
AFFILIATION = "http://swrc.ontoware.org/ontology#affiliation"


def lines(path):
    with gzip.open(TEXT / path) as file:
        return [*map(json.loads, file)]


def table(path):
    with (TEXT / path).open(encoding="utf-8", newline="") as file:
        return [*csv.DictReader(file)]


def catalogue(rows, property):
    """Each row is whether it is withheld, and its cells. Gives the files, the property and the true labels."""
    writer = csv.DictWriter(text := io.StringIO(), rows[0][1])
    writer.writeheader()
    writer.writerows(cells | {property: ""} if withheld else cells for withheld, cells in rows)
    truths = [(str(cells["id"]), cells[property]) for withheld, cells in rows if withheld]
    return [Upload("set.csv", text.getvalue().encode())], property, truths


def listing(row):
    return {"id": row["id"], "title": row["title"], "description": row["description"], "category": row["category"]}


def wayfair(every):
    rows = lines("furniture-wayfair/products.jsonl.gz")[::every]
    return catalogue([(row["split"] == "test", listing(row)) for row in rows], "category")


def makers(every):
    """A fifth of the makers have none of their products labelled."""
    rows = [listing(row) | {"maker": row["manufacturer"] or ""} for row in lines("furniture-wayfair/products.jsonl.gz")]
    return catalogue([(zlib.crc32(row["maker"].encode()) % 5 == 0, row) for row in rows[::every]], "category")


def rooms(every):
    rows = lines("rooms-descriptions/descriptions.jsonl.gz")
    types = [name for name, _ in Counter(row["room"] for row in rows).most_common(10)]
    names = re.compile("|".join(name.replace("childs", "child'?s").replace("_", "[ -]?") for name in types), re.I)

    def cells(row):
        description = names.sub("room", " ".join(row["sentences"]))
        return {"id": row["id"], "name": "picture", "description": description, "room": row["room"]}

    return catalogue([(row["split"] == "test", cells(row)) for row in rows[::every] if row["room"] in types], "room")


def ikea(every):
    """An item in several categories is scored once for each, so no model can get them all."""
    rows, kept = table("furniture-ikea/products.csv")[::every], ("name", "description", "category")
    return catalogue(
        [(r["split"] == "test", {"id": r["item_id"], **{k: r[k] for k in kept}}) for r in rows], "category"
    )


def aifb(_):
    people = table("kg-aifb/labels.csv")
    stated = "".join(f"<{p['person']}> <{AFFILIATION}> <{p['group']}> .\n" for p in people if p["split"] == "train")
    files = [TEXT / "kg-aifb/graph.nt.gz", Upload("labels.nt", stated.encode())]
    return files, "affiliation", [(p["person"], p["group"]) for p in people if p["split"] == "test"]


SETS = {one.__name__: one for one in (aifb, ikea, rooms, wayfair, makers)}


class Learner:
    """Stands in for `learn`, so that each method gets the same examples and the same gradient training."""

    def __init__(self, seed):
        self.seed, self.training, self.method = seed, None, None

    def __call__(self, examples, labels, encoder, groups):
        self.training = self.training or Training(examples, labels, encoder, self.seed, groups)
        model, report = self.training.finish(METHODS[self.method])
        if self.method == SVM:
            names, targets = np.unique(labels, return_inverse=True)
            model = SimpleNamespace(
                predict=lambda new, _: [(str(names[n]), 1.0) for n in svm_guesses(examples, targets, new)]
            )
        return model, report


def scored(files, property, truths, seed):
    with tempfile.TemporaryDirectory() as folder, Roomwise(folder) as roomwise:
        roomwise.add(*files)
        with patch.object(classifier, "learn", learner := Learner(seed)):
            for learner.method in METHODS:
                roomwise.classify(property)
                given = {label.id or label.node: label for label in roomwise.labels(property)}
                roomwise.undo_run()
                labels = [given[key] for key, _ in truths]
                values = [*(truth for _, truth in truths), *(label.value for label in labels)]
                wanted, got = np.unique(values, return_inverse=True)[1].reshape(2, -1)
                error = calibration_error(np.array([label.confidence for label in labels]), wanted == got)
                yield learner.method, (*Scores.of(wanted, got).model_dump().values(), error)


def speed(every):
    rows = lines("furniture-wayfair/products.jsonl.gz")[::every]
    chosen = np.random.default_rng(0).permutation(len(rows))[: 7000 // every]
    files, property, _ = catalogue([(n >= 5000 // every, listing(rows[at])) for n, at in enumerate(chosen)], "category")
    with tempfile.TemporaryDirectory() as folder, Roomwise(folder) as roomwise:
        roomwise.add(*files)
        times = [time.perf_counter()]
        done = roomwise.classify(property, on_report=lambda _: times.append(time.perf_counter()))
        rate = len(done.labels) / (time.perf_counter() - times[1])
    print(f"speed: learnt from {done.report.examples:,} nodes in {times[1] - times[0]:.0f} s", end="; ")
    print(f"labelled and stored {rate:.0f} nodes/s", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=[*SETS, "speed"])
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--seeds", type=int, default=3)
    given, results = parser.parse_args(), defaultdict(list)
    print("Accuracy, weighted F1, macro F1, calibration error (meaningless for the SVM)")
    for seed in range(given.seeds):
        for name in (name for name in given.sets if name != "speed"):
            for method, figures in scored(*SETS[name](given.every), seed):
                results[name, method].append(figures)
                print(f"seed {seed}  {name:8} {method:14}", *(f"{figure:.3f}" for figure in figures), flush=True)
    for (name, method), runs in results.items():
        spreads = (f"{mean:.3f} ± {sd:.3f}" for mean, sd in zip(np.mean(runs, 0), np.std(runs, 0), strict=True))
        print(f"mean of {len(runs)}  {name:8} {method:14}", *spreads, sep="  ", flush=True)
    if "speed" in given.sets:
        speed(given.every)


if __name__ == "__main__":
    main()
