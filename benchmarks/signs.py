"""The sign detector: learning a design, real exit signs, false alarms in homes, real signs' meanings, and speed.

Name parts to run only those: `python -m benchmarks.signs learning exits meanings speed`. `dev` scores the photos that
thresholds were chosen on.
"""

import csv
import sys
import time
from collections import Counter

import cv2
import numpy as np
from PIL import Image

from benchmarks import DATA
from roomwise.models.vision.signs import boxes, careful
from roomwise.models.vision.signs.detector import Detector, Found, find_with
from roomwise.readers.file import File
from roomwise.readers.videos import open_video
from roomwise.training.signs import distractors
from roomwise.training.signs import graphics as g
from roomwise.training.signs.design import Design, read_design
from roomwise.training.signs.learning import learn
from roomwise.training.signs.scenes import Scene, Sign, compose

VISION = DATA / "vision"
MEANINGS = [
    "toilets",
    "lift",
    "escalator",
    "stairs",
    "exit",
    "information",
    "cafe",
    "restaurant",
    "shop",
    "parking",
    "telephone",
]
SYMBOLS = "☂☎☕☘☺♞♫⚓⚖⚙✈"  # none of these, nor these words, trained the trunk
WORDS = ["TOILETS", "LIFT", "ESCALATOR", "STAIRS", "WAY OUT", "INFO", "CAFE", "DINING", "SHOPS", "PARKING", "PHONE"]


def table(path):
    with (VISION / path).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def opened(path):
    return Image.open(VISION / path).convert("RGB")


def photos(*folders):
    return [opened(path) for folder in folders for path in sorted((VISION / folder).rglob("*.jpg"))]


def designs():
    """The last two follow the paper's: pink pictograms on dark grey, and words on bright yellow."""
    files = [VISION / "pictograms" / "aiga" / f"{meaning}.svg" for meaning in MEANINGS]
    symbols = [g.painted(g.squared(g.lettering(mark), 0.15), (255, 120, 170), (60, 60, 65)) for mark in SYMBOLS]
    words = [
        g.painted(g.padded(g.resized(g.lettering(w), min(220, 40 * len(w)), 60), 20, 35), g.BLACK, (255, 215, 0))
        for w in WORDS
    ]
    return {
        "AIGA (the trunk has seen it)": read_design([File(path.read_bytes(), path.name) for path in files]),
        "new pictograms": Design(dict(zip(MEANINGS, symbols, strict=True))),
        "new words": Design(dict(zip(MEANINGS, words, strict=True))),
    }


def trials(design):
    """Photos of homes that no training saw, with signs 24 to 160 px long, and one from another design."""
    rng = np.random.default_rng(2024)
    for photo in photos("photos-room-type"):
        signs = [Sign(design.face(label), label) for label in rng.choice(design.labels, 4).tolist()]
        signs.append(Sign(distractors.invented(int(rng.integers(10**6, 10**7))), ""))
        yield compose(rng, Scene(np.asarray(photo)), signs, 416, (24, 160))


def mean_average_precision(scenes, found, labels):
    """At IoU 0.5, over every point of the curve."""
    scores = []
    for label in labels:
        left = [[box for box, name in zip(s.boxes, s.labels, strict=True) if name == label] for s in scenes]
        guesses = [
            (sign.confidence, at, sign.box) for at, signs in enumerate(found) for sign in signs if sign.label == label
        ]
        total, hits = sum(map(len, left)), []
        for _, at, box in sorted(guesses, reverse=True):
            overlap = boxes.overlaps(box, left[at])[0]
            hits.append(overlap.max(initial=0) >= 0.5)
            if hits[-1]:
                left[at].pop(overlap.argmax())
        precision = np.cumsum(hits) / np.arange(1, len(hits) + 1)
        scores.append(np.maximum.accumulate(precision[::-1])[::-1] @ np.array(hits) / total)
    return np.mean(scores)


def templates(design, pixels):
    """The baseline: each drawing's best correlation at each of ten sizes."""
    grey, found = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), []
    for label in design.labels:
        face = cv2.cvtColor(design.face(label), cv2.COLOR_RGBA2GRAY)
        for length in np.geomspace(22, 150, 10):
            shrink = min(1, 32 / length)
            pattern = g.scaled(face, len(face) * length * shrink / max(face.shape))
            _, score, _, (x, y) = cv2.minMaxLoc(
                cv2.matchTemplate(g.scaled(grey, len(grey) * shrink), pattern, cv2.TM_CCOEFF_NORMED)
            )
            found.append(
                Found(label, score, np.divide((x, y, x + pattern.shape[1], y + len(pattern)), shrink).tolist(), {})
            )
    return [found[index] for index in boxes.distinct([s.box for s in found], [s.confidence for s in found])]


def learning():
    for name, design in designs().items():
        start = time.perf_counter()
        detectors = learn(design, seeds=(0, 1, 2))
        seconds, scenes = time.perf_counter() - start, list(trials(design))
        found = [find_with(detectors, Image.fromarray(scene.pixels), 0.02) for scene in scenes]
        scores = [mean_average_precision(scenes, each, design.labels) for each in zip(*found, strict=True)]
        baseline = mean_average_precision(scenes, [templates(design, s.pixels) for s in scenes], design.labels)
        print(
            f"{name}: mAP50 {np.round(scores, 3)} by seed, template matching {baseline:.3f}; learnt in {seconds:.0f} s"
        )


def green_blob(picture):
    """The baseline: the largest patch of bright green."""
    green = cv2.inRange(cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2HSV), (50, 90, 110), (90, 255, 255))
    patches = cv2.connectedComponentsWithStats(cv2.morphologyEx(green, cv2.MORPH_CLOSE, np.ones((9, 9))))[2][1:]
    largest = sorted(patches.tolist(), key=lambda patch: patch[4])[-1:]
    return [Found("exit", 1, (x, y, x + w, y + h), {}) for x, y, w, h, area in largest if area >= 60]


def exits(split="test", homes=("photos-objects/homeobjects", "photos-room-type")):
    truth = {row["image"]: [float(row[k]) for k in ("x0", "y0", "x1", "y1")] for row in table("exit-signs/boxes.csv")}
    rows, rooms = [row for row in table("exit-signs/splits.csv") if row["split"] == split], photos(*homes)
    finders = {
        "green blob": green_blob,
        "quick": lambda p: Detector.shipped().find([p])[0],
        "careful": careful.find_carefully,
    }
    for name, find in finders.items():
        hits, totals = Counter(), Counter(row["set"] for row in rows)
        for row in rows:
            found = [sign.box for sign in find(opened(f"exit-signs/{row['image']}")) if sign.label == "exit"]
            hits[row["set"]] += int((boxes.overlaps(found, truth[row["image"]]) >= 0.4).any())
        parts = ", ".join(f"{kind} {hits[kind]}/{total}" for kind, total in totals.items())
        alarms = np.mean([bool(find(room)) for room in rooms])
        print(
            f"{name:10} recall {hits.total() / len(rows):.3f} ({parts}); any sign in {alarms:.1%} of {len(rooms)} homes"
        )


def dev():
    exits("dev", ("photos-style", "complexity-savoias"))


def meanings():
    """The surest sign must have the right one of all 25 meanings; finding none is wrong."""
    rows, detector = table("sign-photos/labels.csv"), Detector.shipped()
    readers = {
        "SigLIP2 alone": lambda p: [detector.labels[careful.second_opinions(p, [(0, 0, *p.size)]).argmax()]],
        "quick": lambda p: [sign.label for sign in detector.find([p])[0]],
        "careful": lambda p: [sign.label for sign in careful.find_carefully(p)],
    }
    for name, read in readers.items():
        right = Counter(
            row["meaning"] for row in rows if read(opened(f"sign-photos/{row['image']}"))[:1] == [row["meaning"]]
        )
        print(f"{name:14} {right.total() / len(rows):.1%} of {len(rows)}; right, of 40 each: {dict(right)}")


def speed():
    detector = Detector.shipped()
    for path in sorted((VISION / "walkthroughs").glob("*.mp4")):
        start = time.perf_counter()
        found = [detector.find([frame.picture])[0] for frame in open_video(File(path.read_bytes(), path.name), 60, 640)]
        rate, labels = len(found) / (time.perf_counter() - start), Counter(s.label for signs in found for s in signs)
        print(f"{path.name}: {rate:.1f} frames/s with decoding; in {len(found)} frames, {dict(labels)}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (learning, exits, meanings, speed, dev)}
    for name in sys.argv[1:] or list(parts)[:-1]:
        parts[name]()
