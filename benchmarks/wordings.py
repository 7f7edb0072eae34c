"""Everyday wordings, written without sight of the planner. Usage: python -m benchmarks.wordings [dev|dev2|test]"""

import json
import math
import sys
from collections import Counter
from pathlib import Path

from roomwise import Roomwise

HERE = Path(__file__).parent


def room_path(name):
    return HERE.parent / "examples" / "bedroom.json" if name == "bedroom" else HERE / "data" / "rooms" / f"{name}.json"


def rows(split):
    return [json.loads(line) for line in (HERE / "data" / f"wordings-{split}.jsonl").read_text().splitlines()]


def is_right(answer, expect):
    ((test, wanted),) = expect.items()
    value, said = answer.value, json.dumps(answer.value, ensure_ascii=False).lower()
    if test == "declined":
        return value is None and answer.verdict is None
    if test == "number":
        return type(value) in (int, float) and math.isclose(value, wanted, rel_tol=0.02, abs_tol=0.01)
    if test == "boolean":
        return value is wanted
    if test in ("any", "all"):
        return value is not None and {"any": any, "all": all}[test](word.lower() in said for word in wanted)
    if answer.verdict is None:
        return False
    if test == "quality":
        return answer.quality in wanted
    return any(word.lower() in f"{f.question} {f.text}".lower() for f in answer.findings for word in wanted)


def main(split="test"):
    roomwise, tally = Roomwise(), Counter()
    for row in rows(split):
        answer = roomwise.ask(row["question"], room_path(row["room"]))
        committed = answer.value is not None or answer.verdict is not None
        right = is_right(answer, row["expect"])
        outcome = "right" if right else "confidently wrong" if committed else "declined"
        tally.update([outcome, "all", *(["baseline"] if "declined" in row["expect"] else [])])
        if not right and split != "test":
            print(
                f"{outcome} [{row['room']}] {row['question']} {row['expect']}\n    {answer.value} {answer.text[:160]!r}"
            )
    for name in ("right", "confidently wrong", "declined"):
        print(f"{name}: {tally[name]} of {tally['all']} ({tally[name] / tally['all']:.1%})")
    print(f"baseline, always declining: {tally['baseline'] / tally['all']:.1%} right")


if __name__ == "__main__":
    main(*sys.argv[1:])
