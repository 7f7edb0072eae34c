"""The layout classifier on unseen houses, beside the majority label, and its speed.

A segment's label is the widest group whose middle is on it. Segments are those that the classifier itself cut.
Generated rooms are solved first, which takes minutes unless they are cached.
"""

import time
from collections import Counter

import numpy as np

from benchmarks.layouts import rooms
from roomwise.models.layout import Classifier, Labelled, Plan
from roomwise.models.layout.cuts import long_walls
from roomwise.models.layout.walls import Ring, Surface
from roomwise.ontology import shipped
from roomwise.training.layout.examples import Example, example
from roomwise.training.layout.solving import solved

GENERATED = 200


def segments(examples: list[Example], results: list[Labelled]) -> None:
    truths = [
        e.shares(r.ring, r.labels.shape[1]).sum(axis=2).argmax(axis=1) for e, r in zip(examples, results, strict=True)
    ]
    [(majority, _)] = Counter(np.concatenate(truths)).most_common(1)
    for name, guesses in {
        "classifier": [result.labels.argmax(axis=1) for result in results],
        "majority label": [majority] * len(results),
    }.items():
        right = [guess == truth for guess, truth in zip(guesses, truths, strict=True)]
        print(
            f"  {name:16} segments {np.concatenate(right).mean():6.1%}   sequences {np.mean([*map(all, right)]):6.1%}"
        )


def groups(examples: list[Example], results: list[Labelled]) -> None:
    """What seeding needs: given that a room has a group, how soon the classifier names its segment."""
    ranks: dict[str, list[int]] = {"classifier": [], "longest wall": []}
    for each, (ring, chances, _) in zip(examples, results, strict=True):
        there = each.shares(ring, chances.shape[1]).any(axis=2)
        lengths = ring.lengths.round(3) * (ring.surfaces < Surface.PASSAGE)
        for label in {stand.label for stand in each.stands}:
            for found, scores in zip(ranks.values(), (chances[:, label], lengths), strict=True):
                found.append(there[np.argsort(-scores, kind="stable"), label].argmax())
    for name, found in ranks.items():
        first, three = (np.mean(np.array(found) < top) for top in (1, 3))
        print(f"  {name:16} a group's segment is first {first:6.1%}, in the first three {three:6.1%}  of {len(found)}")


def cuts(examples: list[Example], classifier: Classifier) -> None:
    walls = [(wall, each.cuts(wall)[:-1]) for each in examples for wall in long_walls(each.plan.ring)]
    chances = [chance[:-1] for chance in classifier.cut_chances([wall for wall, _ in walls])]
    truth = np.concatenate([true for _, true in walls])
    right = ((np.concatenate(chances) > 0.5) == truth).mean()
    print(f"  cuts             candidates {right:6.1%} (majority {max(truth.mean(), 1 - truth.mean()):.1%})", end="")
    tops = [
        (true[chance.argmax()], true.mean()) for chance, (_, true) in zip(chances, walls, strict=True) if true.any()
    ]
    first, luck = np.mean(tops, axis=0)
    print(f"; the likeliest is a true cut {first:.1%} (at random {luck:.1%})  of {len(tops)} walls")


def main() -> None:
    ontology, classifier = shipped(), Classifier()
    sets = {
        "generated and solved": solved([f"test-{n}" for n in range(GENERATED)], ontology),
        "by people (Sweet Home 3D, iTHOR)": rooms("sweethome3d", "test") + rooms("ithor", "test"),
        "by another program (ProcTHOR)": rooms("procthor", "test"),
    }
    for name, furnished in sets.items():
        examples = [example(room, ontology) for room in furnished]
        results = classifier.label([each.plan for each in examples])
        start = time.process_time()
        classifier.label([Plan(Ring.of(room), each.plan.types) for room, each in zip(furnished, examples, strict=True)])
        spent = (time.process_time() - start) / len(furnished)
        print(f"{name}: {len(furnished)} rooms, {1000 * spent:.2f} ms a plan from outline to labels, on one core")
        segments(examples, results)
        groups(examples, results)
        cuts(examples, classifier)


if __name__ == "__main__":
    main()
