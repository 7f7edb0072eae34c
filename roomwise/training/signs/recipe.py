"""Trains the shipped detector, trunk and head, on composites that are made as they are needed.

It also has to tell thousands of invented signs apart. That keeps in the trunk's features what a head for a user's
design will need: colours, words and shapes that no stock sign has.
"""

import csv
import os
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import default_rng
from PIL import Image
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset

from roomwise import progress
from roomwise.errors import BadInput
from roomwise.models import hub
from roomwise.models.vision import pretrained
from roomwise.models.vision.signs import detector, network
from roomwise.training.signs import distractors, interiors, targets
from roomwise.training.signs.graphics import pick
from roomwise.training.signs.scenes import Scene, Sign, compose
from roomwise.training.signs.stock import OTHER, Stock

STEPS = 7_000
BATCH = 64
SIDE = 320
INVENTED = 3_200
INTERIORS = 120


class Composites(Dataset[tuple[Tensor, targets.Targets]]):
    """Each is fixed by its number."""

    def __init__(self, stock: Stock, photos: Sequence[Scene], invented: int, rooms: int, side: int) -> None:
        self.stock, self.photos, self.side = stock, photos, side
        self.rooms = [view for seed in range(rooms) for view in interiors.snapshots(default_rng(seed))]
        self.invented = [Sign(distractors.invented(number), str(number)) for number in range(invented)]
        labels = [*stock.labels, OTHER, *(sign.label for sign in self.invented)]
        self.numbers = {label: number for number, label in enumerate(labels)}

    def scene(self, index: int) -> Scene:
        rng = default_rng([3, index])
        signs = [
            self.stock.sign(rng) if rng.random() < 0.6 else pick(rng, self.invented)
            for _ in range(pick(rng, (0, 2, 4, 6, 6, 8, 8)))
        ]
        background = pick(rng, self.photos if rng.random() < 0.65 else self.rooms)
        return compose(rng, background, signs, self.side, (12, self.side * pick(rng, (0.3, 0.6, 1.05))))

    def __getitem__(self, index: int) -> tuple[Tensor, targets.Targets]:
        scene = self.scene(index)
        labels = [self.numbers[label] for label in scene.labels]
        return torch.from_numpy(scene.pixels), targets.targets(scene.boxes, labels, self.side)


def train(data: Path | None, encoder: object = None) -> Path:
    if data is None or not (data / "vision" / "pictograms").is_dir():
        raise BadInput("Give --data, a folder with vision/pictograms, vision/gaze-osie and vision/photos-objects.")
    stock = Stock(data / "vision" / "pictograms")
    composites = Composites(stock, backgrounds(data / "vision"), INVENTED, INTERIORS, SIDE)
    detector.WEIGHTS.write_bytes(detector.packed(fit(composites, STEPS, BATCH), stock.labels))
    return detector.WEIGHTS


def backgrounds(folder: Path) -> list[Scene]:
    paths = []
    for name, images in (("gaze-osie", "images"), ("photos-objects", "")):
        with (folder / name / "splits.csv").open(encoding="utf-8") as table:
            paths += [folder / name / images / row["image"] for row in csv.DictReader(table) if row["split"] != "test"]
    return [Scene(np.asarray(Image.open(path).convert("RGB"))) for path in paths]


def fit(composites: Composites, steps: int, batch: int) -> nn.ModuleDict:
    """The trunk and the head. It takes minutes on a graphics card, and most of a day without one."""
    torch.manual_seed(0)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    known = len(composites.stock.labels)
    trunk, head, namer = network.Trunk(), network.Head(known), nn.Linear(network.FEATURES, len(composites.invented))
    resnet = load_file(hub.fetch(f"timm/{network.RESNET}", ("model.safetensors",)) / "model.safetensors")
    trunk.resnet.load_state_dict({name: resnet[name] for name in trunk.resnet.state_dict()})
    whole = nn.ModuleList([trunk, head, namer]).to(device).to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(whole.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, steps, pct_start=0.1)
    workers = max(0, (os.cpu_count() or 1) - 2)
    loader = DataLoader(
        composites,
        batch,
        sampler=range(steps * batch),
        num_workers=workers,
        worker_init_fn=_one_thread,
        pin_memory=device == "cuda",
    )
    for pixels, rows in progress.track(loader, "Training the sign detector"):
        wanted = targets.Targets(*(part.to(device).flatten(0, 1) for part in rows))
        with torch.autocast(
            device, enabled=device == "cuda" or torch.bfloat16 == pretrained.PRECISION, dtype=torch.bfloat16
        ):
            features = trunk(pixels.to(device)).flatten(0, 1)
            invented = wanted.central & (wanted.label > known)
            guess, names = head(features), namer(features[invented]).float()
        naming = nn.functional.cross_entropy(names, wanted.label[invented] - known - 1, reduction="sum")
        optimiser.zero_grad()
        (targets.loss(guess, wanted) + naming / wanted.central.sum().clamp(1)).backward()
        nn.utils.clip_grad_norm_(whole.parameters(), 5)
        optimiser.step()
        schedule.step()
    return nn.ModuleDict({"trunk": trunk, "head": head}).cpu().eval()


def _one_thread(worker: int) -> None:
    cv2.setNumThreads(0)
