"""Questions across the graph, on both stores: python -m benchmarks.graph_questions [dev|test] [--embedded]"""

import json
import math
import re
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks import neo4j
from roomwise import Roomwise

DATA = Path(__file__).parent / "data"
ROOMS = json.loads((DATA / "graph" / "rooms.json").read_text())
CATALOGUE = DATA / "graph" / "catalogue.csv"


def is_right(value, expect):
    ((sort, wanted),) = expect.items()
    names = value if isinstance(value, list) else [value]
    if sort == "set":
        return sorted(map(str, names)) == sorted(wanted)
    if sort == "first":
        return names[:1] == [wanted]
    if sort == "boolean":
        return value is wanted
    return type(value) in (int, float) and math.isclose(value, wanted, rel_tol=0.005)


def keyword_search(question):
    """The baseline: the rooms or products that share most words with the question, counted if it asks how many."""

    def words(text):
        return {word.removesuffix("s") for word in re.findall(r"[a-z]{3,}", text.lower())}

    texts = {line.split(",")[0]: line for line in CATALOGUE.read_text().splitlines()[1:]}
    if "room" in question.lower():
        texts = {room["name"]: json.dumps(room) for room in ROOMS}
    scores = {name: len((words(question) - {"room"}) & words(text)) for name, text in texts.items()}
    found = [name for name, score in scores.items() if score == max(scores.values())]
    if re.match(r"(?i)(is|are|do|does|any)\b", question):
        return max(scores.values()) > 0
    return len(found) if re.search(r"(?i)how many|count|number of", question) else found


def answers(address, questions):
    with Roomwise(address) as roomwise:
        roomwise.add(*ROOMS, CATALOGUE)
        return [roomwise.ask(question, remember=False) for question in questions]


def main(split="dev", *options):
    rows = [json.loads(line) for line in (DATA / f"graph-questions-{split}.jsonl").read_text().splitlines()]
    questions = [row["question"] for row in rows]
    with ExitStack() as stack:
        stores = {"embedded": stack.enter_context(tempfile.TemporaryDirectory())}
        if reason := "--embedded" if "--embedded" in options else neo4j.missing():
            print(f"Neo4j was left out: {reason}")
        else:
            stores["Neo4j"] = stack.enter_context(neo4j.running()).address
        replies = {name: answers(address, questions) for name, address in stores.items()}
    values = {name: [answer.value for answer in given] for name, given in replies.items()}
    for name, given in (values | {"keyword search": [*map(keyword_search, questions)]}).items():
        right = sum(is_right(value, row["expect"]) for value, row in zip(given, rows, strict=True))
        print(f"{name}: {right} of {len(rows)} right ({right / len(rows):.1%})")
    if len(replies) > 1:
        said = ([(a.value, a.text.partition("The query:")[0]) for a in given] for given in replies.values())
        print(f"the same value and words on both stores: {sum(a == b for a, b in zip(*said, strict=True))}")
    if split == "dev":  # the test split's misses stay unseen
        for row, answer in zip(rows, replies["embedded"], strict=True):
            if not is_right(answer.value, row["expect"]):
                print(f"  {row['question']} {row['expect']}\n    {answer.value}: {answer.text.splitlines()[0]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
