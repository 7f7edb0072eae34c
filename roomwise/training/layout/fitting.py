"""Fits the two networks, and writes them as ONNX."""

import copy
import json
import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from roomwise import progress
from roomwise.models.layout import CUTS, GROUPS, Classifier, Inputs, flags, inputs
from roomwise.models.layout.cuts import long_walls
from roomwise.models.layout.networks import Labeller, Segmenter
from roomwise.models.layout.views import View
from roomwise.training._exporting import to_onnx
from roomwise.training.layout.examples import Example

Pair = tuple[Inputs, NDArray[Any]]  # a sequence, and the distribution wanted at each of its steps

_BATCH = 64
_UNTYPED = 0.1  # how often a room's type is withheld, as a user's may be


def fit(train: Sequence[Example], held: Sequence[Example], labels: list[str], folder: Path, epochs: int) -> None:
    """Writes both networks into `folder`, each as it was at the epoch that did best on `held`."""
    torch.manual_seed(0)
    random = Random(0)
    cuts = _cuts(train)
    export(_fitted(Segmenter(), lambda: cuts, _cuts(held), epochs // 4 + 1, random), cuts[0][0], folder / CUTS)

    # On the walls as the first network divides them: the true cuts would give away where furniture stands.
    types = sorted({name for example in train for name in example.plan.types})
    seen, unseen = (_Rooms(examples, Classifier(folder), labels, types) for examples in (train, held))
    checks = unseen.draw(random)
    network = _fitted(Labeller(len(labels), len(types)), lambda: seen.draw(random), checks, epochs, random)
    export(network, checks[0][0], folder / GROUPS, labels=labels, types=types)


def _cuts(examples: Sequence[Example]) -> list[Pair]:
    pairs: list[Pair] = []
    for example in examples:
        for wall in long_walls(example.plan.ring):
            cuts = example.cuts(wall)
            pairs.append(({"codes": wall.codes}, np.eye(2)[cuts]))
            pairs.append(({"codes": wall.mirrored.codes}, np.eye(2)[np.r_[cuts[-2::-1], 1]]))
    return pairs


class _Rooms:
    def __init__(self, examples: Sequence[Example], cutter: Classifier, labels: list[str], types: list[str]) -> None:
        rings = cutter.divide([example.plan.ring for example in examples])
        self._rooms = [
            (ring, ring.surroundings(), flags(example.plan.types, types), example.shares(ring, len(labels)))
            for ring, example in zip(rings, examples, strict=True)
        ]

    def draw(self, random: Random) -> list[Pair]:
        """Each room once: turned, mirrored and started at random."""
        pairs = []
        for ring, surroundings, types, shares in self._rooms:
            view = View(random.randrange(4), random.random() < 0.5, random.random())
            sequence = inputs(ring, surroundings, types * (random.random() > _UNTYPED), view)
            pairs.append((sequence, shares[view.order(ring), :, :: -1 if view.mirrored else 1]))
        return pairs


def _fitted(
    network: nn.Module, draw: Callable[[], list[Pair]], held: list[Pair], epochs: int, random: Random
) -> nn.Module:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    checks, best, lowest = _batches(held, random), network, float("inf")
    for epoch in progress.track(range(epochs), f"Fitting the {type(network).__name__.lower()}"):
        network.train()
        batches = _batches(draw(), random)
        for step, batch in enumerate(batches):
            done = (epoch + (step + 0.5) / len(batches)) / epochs
            optimiser.param_groups[0]["lr"] = 5e-3 * min(20 * done, 1 - done)
            optimiser.zero_grad()
            torch.autograd.backward(_loss(network, *batch) / _BATCH)
            nn.utils.clip_grad_norm_(network.parameters(), 5.0)
            optimiser.step()
        network.eval()
        with torch.no_grad():
            loss = sum(float(_loss(network, *batch)) for batch in checks) / max(len(held), 1)
        if loss <= lowest:
            best, lowest = copy.deepcopy(network), loss
    return best


def _loss(network: nn.Module, sequences: dict[str, Tensor], wanted: Tensor) -> Tensor:
    chances: Tensor = network(**sequences)
    return -(chances * wanted).sum()


def _batches(pairs: list[Pair], random: Random) -> list[tuple[dict[str, Tensor], Tensor]]:
    """Each of sequences of one length, so none is padded."""
    by_length = defaultdict(list)
    for pair in random.sample(pairs, len(pairs)):
        by_length[len(pair[1])].append(pair)
    chunks = [same[start : start + _BATCH] for same in by_length.values() for start in range(0, len(same), _BATCH)]
    return [
        (_stacked([sequence for sequence, _ in chunk]), torch.tensor(np.stack([wanted for _, wanted in chunk])).float())
        for chunk in random.sample(chunks, len(chunks))
    ]


def _stacked(sequences: list[Inputs]) -> dict[str, Tensor]:
    return {name: torch.from_numpy(np.stack([each[name] for each in sequences])) for name in sequences[0]}


def export(network: nn.Module, sample: Inputs, path: Path, **names: list[str]) -> None:
    """For any number of sequences, of any length."""
    any_size = torch.export.Dim.DYNAMIC
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The tensor attributes")  # nn.LSTM's own list of its weights
        model = to_onnx(
            network,
            kwargs=_stacked([sample, sample]),
            dynamic_shapes={name: {0: any_size} if name == "types" else {0: any_size, 1: any_size} for name in sample},
        )
    for key, value in names.items():
        model.metadata_props.add(key=key, value=json.dumps(value))
    path.write_bytes(model.SerializeToString())
