"""Scores the model that ROOMWISE_MODEL names on the everyday wordings, beside the built-in planner.

Usage: python -m benchmarks.llm [dev|dev2|test] [how many questions]
"""

import os
import random
import statistics
import sys
import time
from collections import Counter
from unittest.mock import patch

from benchmarks import wordings
from roomwise import Roomwise
from roomwise.agents.llm import Assistant, GaveUp


def score(rows):
    """For each question: whether it was right, why the model was given up on (if it was), and the seconds taken."""
    answer, reasons = Assistant.answer, []

    def watched(*arguments, **more):
        reasons.append(None)
        try:
            return answer(*arguments, **more)
        except GaveUp as gave_up:
            reasons[-1] = gave_up.reason
            raise

    with patch.object(Assistant, "answer", watched), Roomwise() as roomwise:
        for row in rows:
            reasons[:], start = ["the model wasn't asked"], time.perf_counter()
            reply = roomwise.ask(row["question"], wordings.room_path(row["room"]))
            yield wordings.is_right(reply, row["expect"]), reasons[-1], time.perf_counter() - start


def main(split="test", sample=None):
    if not (model := os.environ.get("ROOMWISE_MODEL")):
        sys.exit("Name a model in ROOMWISE_MODEL; see docs/llm.md.")
    rows = wordings.rows(split)
    rows = random.Random(0).sample(rows, min(int(sample or len(rows)), len(rows)))
    with patch.dict(os.environ, ROOMWISE_MODEL=""):
        built_in = list(score(rows))
    results = list(score(rows))
    for name, scores in (("baseline, the built-in planner", built_in), (f"{model}, falling back", results)):
        right, _, seconds = zip(*scores, strict=True)
        print(f"{name}: {sum(right)} of {len(rows)} right, median {statistics.median(seconds):.2f} s")
    own = [right for right, reason, _ in results if not reason]
    print(f"{model} itself: answered {len(own)}, of which {sum(own)} right; fell back on {len(rows) - len(own)}")
    for reason, count in Counter(reason for _, reason, _ in results if reason).most_common():
        print(f"{count:5}  {reason}")


if __name__ == "__main__":
    main(*sys.argv[1:])
