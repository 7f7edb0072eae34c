"""Reading photos: the room's type, its objects, its style, and the time that one takes.

    python -m benchmarks.photos [type] [objects] [style] [speed]

Objects and style were set on every other picture in order of name, and are scored on the rest.
"""

import csv
import io
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image

from benchmarks import DATA
from roomwise import readers
from roomwise.models.vision import pretrained, siglip
from roomwise.ontology import shipped
from roomwise.readers import photos
from roomwise.readers.file import File
from roomwise.readers.photos import things, whole
from roomwise.readers.pictures import open_picture

VISION = DATA / "vision"
# HomeObjects' classes, as kinds. Its "wardrobe" is any cupboard or case of shelves.
CLASSES = {
    "bed": ["bed"],
    "sofa": ["sofa"],
    "chair": ["chair", "stool"],
    "table": ["table"],
    "lamp": ["lamp", "ceiling-light", "wall-light"],
    "tv": ["screen"],
    "laptop": ["laptop"],
    "wardrobe": ["clothes-storage", "cabinet", "bookcase"],
    "window": ["window"],
    "door": ["door"],
    "potted plant": ["plant"],
    "photo frame": ["artwork"],
}
COCO = {"couch": "sofa", "dining table": "table"}


class Found(NamedTuple):
    label: str | None
    box: Sequence[float]
    score: float
    sure: bool = True


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return sorted(csv.DictReader(file), key=lambda row: row["image"])


def opened(path: Path) -> Image.Image:
    return open_picture(File(path.read_bytes(), path.name))


def embedded(folder: Path, labelled: list[dict[str, str]]) -> np.ndarray:
    return siglip.embed_pictures([opened(folder / row["image"]) for row in labelled])


def room_type() -> None:
    ontology, folder = shipped(), VISION / "photos-room-type"
    vectors = embedded(folder, labelled := rows(folder / "labels.csv"))
    plain = siglip.Choices({id: [f"a photo of a {type.label}."] for id, type in ontology.room_types.items()})
    guesses = {
        "ours": [whole.room_type(vector, ontology) for vector in vectors],
        "plain zero-shot": [ontology.room_types[plain.keys[best]] for best in plain.logits(vectors).argmax(1)],
    }
    for name, types in guesses.items():
        pairs = [(type, row["room_type"]) for type, row in zip(types, labelled, strict=True)]
        exact = np.mean([bool(type) and type.id == truth for type, truth in pairs])
        within = np.mean([bool(type) and type.is_a(truth) for type, truth in pairs])
        print(f"room type among {len(plain.keys)}, {name}: {exact:.1%} exactly, {within:.1%} with its subtypes")
    print(f"refused as no room: {sum(bool(whole.other_than_a_room(v, ontology)) for v in vectors)} of {len(vectors)}")


def style() -> None:
    ontology, folder = shipped(), VISION / "photos-style"
    vectors = embedded(folder, labelled := rows(folder / "labels.csv")[1::2])
    truth = np.array([row["style"] for row in labelled])
    five = sorted(set(truth))
    plain = siglip.Choices({id: [f"a photo of a room in {id} style."] for id in five}).logits(vectors)
    chances = [whole.styles(vector, ontology) for vector in vectors]
    guesses = {
        "ours, among the five": [max(five, key=one.__getitem__) for one in chances],
        "plain zero-shot, among the five": [five[best] for best in plain.argmax(1)],
        f"ours, among all {len(ontology.styles)}": [max(one, key=one.__getitem__) for one in chances],
    }
    for name, guessed in guesses.items():
        print(f"style, {name}: {np.mean(truth == guessed):.1%} of {len(truth)}")


def ours(picture: Image.Image) -> list[Found]:
    ontology = shipped()
    seen = things.candidates(picture, whole.room_type(siglip.embed_pictures([picture])[0], ontology), ontology)
    labels = (next((label for label, kinds in CLASSES.items() if one.kind.is_a(*kinds)), None) for one in seen)
    return [Found(label, one.box, one.score, one.score >= things.SURE) for label, one in zip(labels, seen, strict=True)]


@cache
def _detr() -> torch.nn.Module:
    from transformers import DetrForObjectDetection

    return pretrained.load(DetrForObjectDetection, "facebook/detr-resnet-50")


@torch.inference_mode()
def detr(picture: Image.Image) -> list[Found]:
    size = tuple(round(side * 640 / max(picture.size)) for side in picture.size)
    output = _detr()(pretrained.batch([picture], size).to(pretrained.PRECISION))
    scores, ids = output.logits[0].float().softmax(-1)[:, :-1].max(-1)
    middles, sizes = output.pred_boxes[0].float().split(2, dim=1)
    boxes = torch.cat([middles - sizes / 2, middles + sizes / 2], dim=1).tolist()
    names = (_detr().config.id2label[id] for id in ids.tolist())
    return [Found(COCO.get(n, n), box, s, s >= 0.5) for n, box, s in zip(names, boxes, scores.tolist(), strict=True)]


def truths(half: int) -> dict[str, list[Found]]:
    folder = VISION / "photos-objects"
    sizes = [row for row in rows(folder / "splits.csv") if row["set"] == "homeobjects"][half::2]
    scales = {row["image"]: np.array([float(row["width"]), float(row["height"])] * 2) for row in sizes}
    truth: dict[str, list[Found]] = {image: [] for image in scales}
    for row in rows(folder / "boxes.csv"):
        if row["image"] in truth:
            box = np.array([float(row[side]) for side in ("x0", "y0", "x1", "y1")]) / scales[row["image"]]
            truth[row["image"]].append(Found(row["label"], box, 1.0))
    return truth


def presence_f1(truth: Mapping[str, list[Found]], found: Mapping[str, list[Found]]) -> float:
    """Over all pairs of a photo and a class."""
    there, said = (
        {(image, one.label) for image in truth for one in boxes[image] if one.sure and one.label in CLASSES}
        for boxes in (truth, found)
    )
    return 2 * len(there & said) / (len(there) + len(said))


def average_precision(truth: Mapping[str, list[Found]], found: Mapping[str, list[Found]], label: str) -> float:
    """At IoU 0.5, as the area under the whole interpolated curve."""
    unmatched = {image: [one.box for one in boxes if one.label == label] for image, boxes in truth.items()}
    total, hits = sum(map(len, unmatched.values())), []
    ranked = ((image, one) for image in truth for one in found[image] if one.label == label)
    for image, one in sorted(ranked, key=lambda pair: -pair[1].score):
        overlaps = [things.overlap(one.box, box) for box in unmatched[image]]
        hits.append(max(overlaps, default=0) >= 0.5)
        if hits[-1]:
            del unmatched[image][int(np.argmax(overlaps))]
    precision = np.cumsum(hits) / np.arange(1, len(hits) + 1)
    return float(np.maximum.accumulate(precision[::-1])[::-1] @ hits / total) if total else np.nan


def scored(name: str, truth: Mapping[str, list[Found]], found: Mapping[str, list[Found]]) -> None:
    precisions = {label: average_precision(truth, found, label) for label in CLASSES}
    print(
        f"objects, {name}: presence F1 {presence_f1(truth, found):.3f}, mAP50 {np.nanmean([*precisions.values()]):.3f}"
    )
    print("  " + ", ".join(f"{label} {precision:.2f}" for label, precision in precisions.items()))


def objects() -> None:
    truth = truths(1)
    for name, detect in (("ours", ours), ("DETR alone", detr)):
        scored(name, truth, {image: detect(opened(VISION / "photos-objects" / image)) for image in truth})


def speed() -> None:
    seconds = []
    for image in [*truths(1)][:9]:
        encoded = io.BytesIO()
        opened(VISION / "photos-objects" / image).resize((4032, 3024)).save(encoded, "JPEG", quality=92)
        start = time.perf_counter()
        readers.read(encoded.getvalue(), "photo.jpg", shipped())
        photos.kept(File(encoded.getvalue(), "photo.jpg"))
        seconds.append(time.perf_counter() - start)
    first, *warm = seconds
    print(f"a 12-megapixel JPEG: first {first:.1f} s; then median {np.median(warm):.1f} s, most {max(warm):.1f} s")


PARTS: dict[str, Callable[[], None]] = {"type": room_type, "objects": objects, "style": style, "speed": speed}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
