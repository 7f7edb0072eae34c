"""VSI-Bench's ARKitScenes questions, as worded, answered from the labelled boxes. This is not its video task."""

import json
import math
from collections import Counter, defaultdict
from statistics import mean, median

from benchmarks import DATA
from roomwise import Room, Roomwise

FOLDER = DATA / "rooms" / "vsi-bench"


def lines(name):
    return [json.loads(line) for line in (FOLDER / name).read_text().splitlines()]


def room(scene):
    boxes = [
        {"label": o["label"], "center": o["centre"], "size": o["size"], "yaw": o["yaw_deg"]} for o in scene["objects"]
    ]
    return Room.of({"area": scene["room_area_m2"], "objects": boxes})


def expected(row):
    return next(o[3:] for o in row["options"] if o[0] == row["answer"]) if row["options"] else float(row["answer"])


def score(value, row):
    """Choices by exact match; numbers by the benchmark's mean relative accuracy."""
    truth = expected(row)
    if row["options"]:
        return float(value == truth)
    if type(value) not in (int, float):
        return 0.0
    error = abs(value - truth) / truth if truth else math.inf * bool(value)
    return mean(error <= 1 - threshold / 100 for threshold in range(50, 100, 5))


def overall(scores):
    merged = defaultdict(list)
    for kind, values in scores.items():
        merged["direction" if "direction" in kind else kind].append(mean(values))
    return 100 * mean(map(mean, merged.values()))


def main():
    roomwise, questions = Roomwise(), lines("questions.jsonl")
    rooms = {scene["scene"]: room(scene) for scene in lines("scenes.jsonl")}
    truths, ours, baseline = defaultdict(list), defaultdict(list), defaultdict(list)
    for row in questions:
        truths[row["type"]].append(expected(row))
    for row in questions:
        value = roomwise.ask(row["question"], rooms[row["scene"]]).value
        in_cm = row["type"] == "object_size_estimation" and isinstance(value, float)
        ours[row["type"]].append(score(value * 100 if in_cm else value, row))
        usual = truths[row["type"]]
        baseline[row["type"]].append(
            score(Counter(usual).most_common(1)[0][0] if row["options"] else median(usual), row)
        )
    for kind in ours:
        print(f"{kind:30} {100 * mean(ours[kind]):5.1f}")
    print(f"overall {overall(ours):.1f}; baseline, each type's commonest or median answer: {overall(baseline):.1f}")


if __name__ == "__main__":
    main()
