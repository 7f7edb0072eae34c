"""Reads OSIE: photographs, and where 15 people looked in each."""

import csv
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from torch import Tensor

FOLDER = Path("vision", "gaze-osie")
SIGMA = 15.4  # pixels: the blur that its authors give fixations


class Viewings(NamedTuple):
    pictures: list[Image.Image]  # all of one size
    fixations: Tensor  # (pictures, height, width): how many fell on each pixel


def load(data: Path, *splits: str) -> Viewings:
    folder = data / FOLDER
    names = [row["image"] for row in _rows(folder / "splits.csv") if row["split"] in splits]
    pictures = [Image.open(folder / "images" / name).convert("RGB") for name in names]
    width, height = pictures[0].size
    counts = np.zeros((len(names), height, width), np.float32)
    named = dict(zip(names, counts, strict=True))
    for row in _rows(folder / "fixations.csv"):
        x, y = float(row["x"]), float(row["y"])
        if row["image"] in named and 0 <= x < width and 0 <= y < height:
            named[row["image"]][int(y), int(x)] += 1
    return Viewings(pictures, torch.from_numpy(counts))


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))
