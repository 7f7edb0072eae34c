"""The three stages: the temporal branch alone, its recurrent weights copied to the spatial branch, then both."""

import copy
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from roomwise import progress
from roomwise.models.aesthetics.network import DualBranch, Rater
from roomwise.training.aesthetics.examples import Example, Lesson

FROZEN = 0.3  # of the transferred weights

_EPOCHS = 60  # at most, in each stage
_PATIENCE = 12
_BATCH = 16
_FEWEST = 64  # viewings in an epoch; a smaller study is gone through more than once
_SETTLING = 96
_RATE = 5e-3
_WITHHELD = 0.3  # how often a viewing's recording is hidden, so that the network can do without


def fit(lesson: Lesson, seed: int = 0) -> DualBranch:
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        network = DualBranch(len(lesson.dimensions))
        converge(Rater(len(lesson.dimensions), [network.temporal]), lesson, "Training the temporal branch")
        transfer(network)
        converge(network, lesson, "Training both branches")
    return network


def transfer(network: DualBranch) -> None:
    """Only hidden-to-hidden weights: the inputs differ. A frozen weight gets no gradient, so Adam never moves it."""
    for layer, lstm in [(0, network.spatial.lstm), *((1, own) for own in network.spatial.own)]:
        source, target = network.temporal.lstm.get_parameter(f"weight_hh_l{layer}"), lstm.get_parameter("weight_hh_l0")
        with torch.no_grad():
            target.copy_(source)
        free = torch.randperm(target.numel()).view_as(target) >= FROZEN * target.numel()
        target.register_hook(free.mul)


def converge(network: Rater, lesson: Lesson, task: str) -> None:
    """Leaves it as it was when it did best on the validation people, with their recordings and without."""
    optimiser = torch.optim.Adam(network.parameters(), _RATE)
    train, validation = lesson.split.train, lesson.split.validation
    validation = validation + [unaided(one) for one in validation if one.pupils or one.gaze]
    best, lowest, waited = copy.deepcopy(network.state_dict()), torch.inf, 0
    for _ in progress.track(range(_EPOCHS), task):
        if waited >= _PATIENCE:
            continue  # and not break, so that the progress bar ends
        network.train()
        order = torch.cat([torch.randperm(len(train)) for _ in range(-(-_FEWEST // len(train)))])
        for rows in order.tensor_split(-(-len(order) // _BATCH)):
            chosen = [unaided(train[row]) if torch.rand(()) < _WITHHELD else train[row] for row in rows]
            optimiser.zero_grad()
            _loss(network(lesson.batch(chosen)), chosen).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
        with torch.no_grad():  # one large batch sets the statistics that it normalises by
            network(lesson.batch([train[row] for row in order[:_SETTLING]]))
        waited += 1
        if (loss := float(_loss(logits(network, lesson, validation), validation))) < lowest:
            best, lowest, waited = copy.deepcopy(network.state_dict()), loss, 0
    network.load_state_dict(best)


@torch.no_grad()
def logits(network: Rater, lesson: Lesson, examples: Sequence[Example]) -> Tensor:
    network.eval()
    size = 4 * _BATCH
    return torch.cat([network(lesson.batch(examples[at : at + size])) for at in range(0, len(examples), size)])


def unaided(example: Example) -> Example:
    return example._replace(pupils=None, gaze=None)


def labels(examples: Sequence[Example]) -> Tensor:
    return torch.stack([one.labels for one in examples])


def _loss(predicted: Tensor, examples: Sequence[Example]) -> Tensor:
    known = (truth := labels(examples)).isfinite()
    return functional.binary_cross_entropy_with_logits(predicted[known], truth[known])
