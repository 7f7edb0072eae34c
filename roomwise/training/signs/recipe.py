"""Trains the shipped detector on composites: first the trunk and the grids' head, then the reader."""

import copy
import csv
from collections.abc import Sequence
from pathlib import Path
from typing import cast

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
from roomwise.training.signs import distractors, interiors, reading, targets
from roomwise.training.signs.graphics import pick
from roomwise.training.signs.scenes import OTHER, Scene, Sign, compose
from roomwise.training.signs.stock import Stock

STEPS = 1_600
BATCH = 8
SIDE = 192
INTERIORS = 80
READ = 9_600  # composites for the reader


class Composites(Dataset[tuple[Tensor, targets.Targets]]):
    """Each is fixed by its number."""

    def __init__(self, stock: Stock, photos: Sequence[Scene], rooms: int, side: int) -> None:
        self.stock, self.photos, self.side = stock, photos, side
        self.rooms = [view for seed in range(rooms) for view in interiors.snapshots(default_rng(seed))]
        self.numbers = {label: number for number, label in enumerate([*stock.labels, OTHER])}

    def scene(self, index: int) -> Scene:
        rng = default_rng([3, index])
        signs = [
            self.stock.sign(rng) if rng.random() < 0.75 else Sign(distractors.invented(int(rng.integers(10**6))), OTHER)
            for _ in range(pick(rng, (0, 3, 6, 6, 6)))
        ]
        background = pick(rng, self.photos if rng.random() < 0.65 else self.rooms)
        return compose(rng, background, signs, self.side, (13, self.side * pick(rng, (0.35, 0.6, 1.05))))

    def __getitem__(self, index: int) -> tuple[Tensor, targets.Targets]:
        scene = self.scene(index)
        labels = [self.numbers[label] for label in scene.labels]
        return torch.from_numpy(scene.pixels), targets.targets(scene.boxes, labels, self.side)


def train(data: Path | None, encoder: object = None) -> Path:
    if data is None or not (data / "vision" / "pictograms").is_dir():
        raise BadInput("Give --data, a folder with vision/pictograms, vision/gaze-osie and vision/photos-objects.")
    stock = Stock(data / "vision" / "pictograms")
    composites = Composites(stock, backgrounds(data / "vision"), INTERIORS, SIDE)
    parts = fit(composites, STEPS, BATCH)
    parts["reader"] = fit_reader(parts, composites, READ)
    detector.WEIGHTS.write_bytes(detector.packed(parts, stock.labels))
    return detector.WEIGHTS


def backgrounds(folder: Path) -> list[Scene]:
    paths = []
    for name, images in (("gaze-osie", "images"), ("photos-objects", "")):
        with (folder / name / "splits.csv").open(encoding="utf-8") as table:
            paths += [folder / name / images / row["image"] for row in csv.DictReader(table) if row["split"] != "test"]
    return [Scene(np.asarray(Image.open(path).convert("RGB"))) for path in paths]


def fit(composites: Composites, steps: int, batch: int) -> nn.ModuleDict:
    """The trunk and the head."""
    torch.manual_seed(0)
    trunk, head = network.Trunk(), network.Head(len(composites.stock.labels))
    resnet = load_file(hub.fetch(f"timm/{network.RESNET}", ("model.safetensors",)) / "model.safetensors")
    trunk.resnet.load_state_dict({name: resnet[name] for name in trunk.resnet.state_dict()})
    whole = nn.ModuleList([trunk, head]).to(memory_format=torch.channels_last)
    for early in ("conv1", "bn1", "layer1"):  # edges and colours need no relearning
        trunk.resnet.get_submodule(early).eval().requires_grad_(False)
    kept = set(trunk.resnet.parameters())
    groups = [{"params": [part for part in whole.parameters() if (part in kept) == old]} for old in (True, False)]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [1e-3, 2e-3], steps, pct_start=0.05, anneal_strategy="linear"
    )
    loader = DataLoader(composites, batch, sampler=range(steps * batch))
    for pixels, rows in progress.track(loader, "Training the sign detector"):
        wanted = targets.Targets(*(part.flatten(0, 1) for part in rows))
        with torch.autocast("cpu", enabled=torch.bfloat16 == pretrained.PRECISION):
            guess = head(trunk(pixels).flatten(0, 1))
        optimiser.zero_grad()
        targets.loss(guess, wanted).backward()
        nn.utils.clip_grad_norm_(whole.parameters(), 5)
        optimiser.step()
        schedule.step()
    return nn.ModuleDict({"trunk": trunk, "head": head}).eval()


def fit_reader(parts: nn.ModuleDict, composites: Composites, count: int) -> network.Reader:
    trunk, rng, read = cast(network.Trunk, copy.deepcopy(parts["trunk"])).to(pretrained.PRECISION), default_rng(0), []
    with torch.no_grad():
        for start in progress.track(range(10**7, 10**7 + count, 16), "Looking closely at signs"):
            close_ups = []
            for scene in map(composites.scene, range(start, start + 16)):
                # Only where there is no sign is it worth the time to look for false boxes.
                guess = None if scene.boxes else parts["head"](trunk(torch.from_numpy(scene.pixels)[None])[0].float())
                close_ups.append(reading.close_ups(rng, scene, composites.numbers, guess))
            read.append(reading.looked_at(trunk, close_ups))
    details, labels = reading.joined(read)
    return reading.fit(details, labels, len(composites.stock.labels), torch.Generator().manual_seed(0))
