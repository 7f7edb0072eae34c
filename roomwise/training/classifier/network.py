"""The convolutional branch, and its gradient training. It draws only on its own generator, so threads can share it."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from roomwise.models.classifier.reading import Reading
from roomwise.models.encoder import WIDTH, Vectors

Rows = NDArray[np.intp]

_TEXT_FILTERS, _NEAR_FILTERS = 64, 48
_BATCH, _EPOCHS, _FEWEST_STEPS, _MOST_STEPS = 32, 5, 150, 1_500
_DROPOUT, _TOKEN_DROPOUT = 0.25, 0.1
_THREADS = torch.get_num_threads()
STOPS = (0.6, 1.0)  # shares of the training after which the weights are kept, for the search to choose between


class Network(nn.Module):
    """Filters three tokens wide run over the text. Neighbours have no order, so their filters are one wide."""

    def __init__(self, text_filters: int, near_filters: int, labels: int, generator: torch.Generator) -> None:
        super().__init__()
        self._generator = generator
        self.text_filters = nn.Parameter(torch.randn(3 * WIDTH, text_filters, generator=generator) * 0.02)
        self.text_bias = nn.Parameter(torch.zeros(text_filters))
        self.near_filters = nn.Parameter(torch.randn(WIDTH, near_filters, generator=generator) * 0.02)
        self.near_bias = nn.Parameter(torch.zeros(near_filters))
        self.output = nn.Parameter(torch.zeros(2 * text_filters + 2 * near_filters, labels))
        self.bias = nn.Parameter(torch.zeros(labels))

    def forward(self, readings: Sequence[Reading]) -> Tensor:
        tokens, length = _padded([reading.tokens for reading in readings], 3)
        neighbours, count = _padded([reading.neighbours for reading in readings], 1)
        left, middle, right = (tokens @ torch.cat(self.text_filters.chunk(3), dim=1)).chunk(3, dim=2)
        text = self._kept(left[:, :-2] + middle[:, 1:-1] + right[:, 2:] + self.text_bias, length - 2)
        title = text * _first(torch.tensor([reading.title for reading in readings]), text)
        near = self._kept(neighbours @ self._near_filters + self.near_bias, count)
        strongest = [part.max(dim=1).values for part in (title, text, near)]
        pooled = torch.cat([*strongest, near.sum(dim=1) / count.clamp(min=1)[:, None]], dim=1)
        if self.training:
            pooled = pooled * self._spared(pooled.shape, _DROPOUT) / (1 - _DROPOUT)
        return pooled @ self.output + self.bias

    @torch.no_grad()
    def scores(self, readings: Sequence[Reading]) -> Vectors:
        self.eval()
        return torch.cat([self(readings[at : at + 64]) for at in range(0, len(readings), 64)]).numpy()

    def arrays(self) -> dict[str, Vectors]:
        tensors = {**dict(self.named_parameters()), "near_filters": self._near_filters}
        return {name.replace("_", "."): tensor.detach().numpy().copy() for name, tensor in tensors.items()}

    @property
    def _near_filters(self) -> Tensor:
        return self.near_filters * 10  # a neighbour's vector has unit length, and a token's about ten times that

    def _kept(self, responses: Tensor, lengths: Tensor) -> Tensor:
        mask = _first(lengths, responses)
        return responses.relu() * (mask & self._spared(mask.shape, _TOKEN_DROPOUT) if self.training else mask)

    def _spared(self, shape: torch.Size, dropout: float) -> Tensor:
        return torch.rand(shape, generator=self._generator) >= dropout


@contextmanager
def on_one_core() -> Iterator[None]:
    """The steps are tiny: on a busy machine, threads waiting for each other cost minutes."""
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(_THREADS)  # or a server would read every later picture on one core


def fit(readings: Sequence[Reading], targets: Rows, rows: Rows, seed: int) -> Iterator[Network]:
    """Trains on `rows`, and gives the network at each of `STOPS`."""
    generator, sizes = torch.Generator().manual_seed(seed), np.bincount(targets)
    has_text, has_near = any(len(one.tokens) > 2 for one in readings), any(one.neighbours for one in readings)
    network = Network(_TEXT_FILTERS if has_text else 1, _NEAR_FILTERS if has_near else 1, len(sizes), generator)
    steps = min(max(_EPOCHS * len(rows) // _BATCH, _FEWEST_STEPS), _MOST_STEPS)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps, pct_start=0.1)
    balance = torch.tensor(sizes**-0.5, dtype=torch.float32)
    random = np.random.default_rng(seed)
    order = np.concatenate([random.permutation(rows) for _ in range(math.ceil(steps * _BATCH / len(rows)))])
    for step, batch in enumerate(order[: steps * _BATCH].reshape(steps, _BATCH), 1):
        network.train()
        optimiser.zero_grad()
        scores = network([readings[row] for row in batch])
        nn.functional.cross_entropy(scores, torch.from_numpy(targets[batch]), balance).backward()
        optimiser.step()
        schedule.step()
        if step in [round(stop * steps) for stop in STOPS]:
            yield network


def _padded(sequences: Sequence[Sequence[Vectors] | NDArray[np.float16]], shortest: int) -> tuple[Tensor, Tensor]:
    lengths = [len(sequence) for sequence in sequences]
    batch = np.zeros((len(sequences), max(*lengths, shortest), WIDTH), np.float16)
    for row, sequence in zip(batch, sequences, strict=True):
        row[: len(sequence)] = np.reshape(sequence, (-1, WIDTH))
    return torch.from_numpy(batch).float(), torch.tensor(lengths)


def _first(lengths: Tensor, responses: Tensor) -> Tensor:
    return (torch.arange(responses.shape[1]) < lengths[:, None])[:, :, None]
