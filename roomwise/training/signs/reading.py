"""Fits a reader to close-ups of signs, and of what the grids mistake for signs."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from numpy.random import Generator
from PIL import Image
from torch import Tensor

from roomwise import progress
from roomwise.models.vision.signs import network
from roomwise.models.vision.signs.boxes import covered, distinct, overlaps
from roomwise.training.signs.scenes import OTHER, Scene

_BATCH = 128
_PASSES = 10


def close_ups(
    rng: Generator, scene: Scene, numbers: Mapping[str, int], guess: network.Guess | None
) -> tuple[Tensor, Tensor]:
    """Each sign in a box as loose as the grids' own, and the likeliest false boxes of their `guess`; and the labels."""
    exact = np.reshape(scene.boxes, (-1, 4))
    boxes = exact + rng.normal(0, 0.05, exact.shape) * np.tile(exact[:, 2:] - exact[:, :2], 2)
    labels = [numbers[label] for label in scene.labels]
    if guess:
        likeliest = guess.presence.topk(min(150, len(guess.presence))).indices
        found = network.to_boxes(guess.shape[likeliest], network.cells(*scene.pixels.shape[:2])[likeliest]).numpy()
        false = found[((overlaps(found, exact) < 0.1) & (covered(exact, found).T < 0.5)).all(1)]
        false = false[distinct(false, -np.arange(len(false)), nested=True)[: 1 if labels else 4]]
        boxes, labels = np.vstack([boxes, false]), labels + [numbers[OTHER]] * len(false)
    return network.cut(Image.fromarray(scene.pixels), boxes), torch.tensor(labels, dtype=torch.long)


def looked_at(trunk: network.Trunk, batch: Sequence[tuple[Tensor, Tensor]]) -> tuple[Tensor, Tensor]:
    """The details of several scenes' close-ups, and their labels."""
    pixels, labels = joined(batch)
    spare = -len(pixels) % 8  # the processor prepares afresh for each size of batch
    return trunk.details(torch.nn.functional.pad(pixels, (0, 0, 0, 0, 0, 0, 0, spare)))[: len(pixels)], labels


def joined(batches: Sequence[Sequence[Tensor]]) -> list[Tensor]:
    return [torch.cat(parts) for parts in zip(*batches, strict=True)]


def fit(seen: Tensor, wanted: Tensor, labels: int, chance: torch.Generator) -> network.Reader:
    """From the trunk's features of close-ups. `chance` draws the first weights and this reader's own sample."""
    reader = network.Reader(labels)
    for part in reader.parameters():
        torch.nn.init.normal_(part, std=0.03, generator=chance)
    steps = 150 + _PASSES * len(seen) // _BATCH
    optimiser = torch.optim.AdamW(reader.parameters(), weight_decay=0.3, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, steps, pct_start=0.1)
    for rows in progress.track(
        torch.randint(len(seen), (steps, _BATCH), generator=chance).unbind(), "Learning meanings"
    ):
        kept = torch.rand((_BATCH, 1, seen.shape[2]), generator=chance) > 0.15  # so that no one feature is leant on
        with torch.autocast("cpu", seen.dtype, enabled=seen.dtype == torch.bfloat16):
            logits = reader(seen[rows] * kept.to(seen.dtype).div(0.85))
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(logits, wanted[rows]).backward()
        optimiser.step()
        schedule.step()
    return reader
