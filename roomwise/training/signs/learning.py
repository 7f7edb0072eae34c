"""Learns detectors for a design. The shipped trunk sees the composites once; each seed fits a head and a reader."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from numpy.random import Generator, default_rng
from torch import Tensor

from roomwise import progress
from roomwise.models.vision.signs import network
from roomwise.models.vision.signs.detector import Detector, trunk
from roomwise.training.signs import distractors, interiors, reading, targets
from roomwise.training.signs import graphics as g
from roomwise.training.signs.design import Design, is_bare, mounted
from roomwise.training.signs.graphics import pick
from roomwise.training.signs.scenes import OTHER, Scene, Sign, compose

PICTURES = 1_200  # enough for a dozen meanings; each further one adds its share

_SIDE = 256
_BATCH = 8
_HARD, _EASY = 24, 40  # empty cells kept from a picture: those most like a sign, and a sample of the rest
_CELLS = 512  # in a step


class Examples(NamedTuple):
    """One row for each cell that was kept."""

    features: Tensor
    weights: Tensor
    picture: Tensor
    label: Tensor
    central: Tensor
    shape: Tensor


def learn(
    design: Design, seeds: Sequence[int] = (0,), photos: Sequence[Scene] = (), pictures: int | None = None
) -> list[Detector]:
    """A detector for each seed. `pictures` is how many composites to make; 100 gives a rough one in seconds."""
    pictures = pictures or PICTURES * max(12, len(design.labels)) // 12
    cells, (details, labels) = _examples(design, photos, pictures, default_rng(list(seeds)))
    detectors = []
    for seed in seeds:
        chance = torch.Generator().manual_seed(seed)
        head = _head(len(design.labels), cells, chance)
        reader = reading.fit(details, labels, len(design.labels), chance)
        detectors.append(Detector(design.labels, head.half().float(), reader.half().float()))  # as they will be saved
    return detectors


def composite(rng: Generator, design: Design, background: Scene, side: int = _SIDE) -> Scene:
    """Signs of other designs are among the design's own, labelled OTHER."""
    signs = [
        _sign(rng, design) if rng.random() < 0.8 else Sign(distractors.invented(int(rng.integers(10**6))), OTHER)
        for _ in range(6)
    ]
    return compose(rng, background, signs, side, (14, side * pick(rng, (0.3, 0.5, 1))))


def _sign(rng: Generator, design: Design) -> Sign:
    label = pick(rng, design.labels)
    drawing = design.artwork[label]
    if rng.random() < 0.5 or not is_bare(drawing):
        return Sign(design.face(label), label, 25)
    ground = g.contrasting(rng, tuple(drawing[drawing[..., 3] > 0].mean(0)))  # the design leaves its ground open
    return Sign(drawing if rng.random() < 0.4 else mounted(drawing, ground, rng.uniform(0.05, 0.25)), label, 25)


@torch.no_grad()
def _examples(design: Design, photos: Sequence[Scene], pictures: int, rng: Generator) -> tuple[Examples, list[Tensor]]:
    """The cells that are kept; and the details of close-ups, with their labels."""
    numbers = {label: number for number, label in enumerate([*design.labels, OTHER])}
    rooms: list[Scene] = []
    kept, read = [], []
    for start in progress.track(range(0, pictures, _BATCH), "Placing the signs in interiors"):
        if start % (4 * _BATCH) == 0:
            rooms = interiors.snapshots(rng)
        backgrounds = [pick(rng, photos if photos and rng.random() < 0.4 else rooms) for _ in range(_BATCH)]
        scenes = [composite(rng, design, background) for background in backgrounds]
        close_ups, seen = [], trunk()(torch.stack([torch.from_numpy(scene.pixels) for scene in scenes]))
        for number, (scene, cells) in enumerate(zip(scenes, seen, strict=True), start):
            wanted = targets.targets(scene.boxes, [numbers[label] for label in scene.labels], _SIDE)
            guess = Detector.shipped().head(cells.float())
            weights = _weights(rng, guess, wanted)
            close_ups.append(reading.close_ups(rng, scene, numbers, guess))
            rows = (cells, weights, torch.full((len(cells),), number), *wanted)
            kept.append([part[weights > 0] for part in rows])
        read.append(reading.looked_at(trunk(), close_ups))
    return Examples(*reading.joined(kept)), reading.joined(read)


def _weights(rng: Generator, guess: network.Guess, wanted: targets.Targets) -> Tensor:
    """How many cells each stands for; 0 for one that is dropped."""
    empty = wanted.label == targets.EMPTY
    weights = (~empty).float()
    likeness = guess.presence.masked_fill(~empty, -torch.inf)
    ranked = likeness.argsort(descending=True)[: int(empty.sum())]
    hard, easy = ranked[:_HARD], ranked[_HARD:]
    weights[hard], weights[easy[rng.permutation(len(easy))[:_EASY]]] = 1, len(easy) / _EASY
    return weights


def _head(labels: int, examples: Examples, chance: torch.Generator) -> network.Head:
    """Each seed draws its own sample of the pictures, so that seeds differ as separate trainings would."""
    head, shipped = network.Head(labels), Detector.shipped().head
    head.hidden.load_state_dict(shipped.hidden.state_dict())
    head.place.load_state_dict(shipped.place.state_dict())
    for part in head.meaning.parameters():
        torch.nn.init.normal_(part, std=0.02, generator=chance)
    pictures = int(examples.picture[-1]) + 1
    shares = torch.empty(pictures).exponential_(generator=chance)[examples.picture]
    steps = 300 + pictures
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, steps, pct_start=0.1)
    batches = shares.multinomial(steps * _CELLS, replacement=True, generator=chance).view(steps, _CELLS)
    for rows in progress.track(batches.unbind(), "Learning where signs are"):
        seen, weights, _, *wanted = (part[rows] for part in examples)
        optimiser.zero_grad()
        targets.loss(head(seen.float()), targets.Targets(*wanted), weights).backward()
        optimiser.step()
        schedule.step()
    return head
