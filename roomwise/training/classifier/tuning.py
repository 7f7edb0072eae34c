"""Tunes the fully connected layer on validation examples: by gradient for likelihood, then by search for macro-F1.

The search moves a gain for each branch and a bias for each label. Given every weight, it would learn the examples
by heart.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from roomwise.models.encoder import Vectors
from roomwise.models.search import Method, Schedule, search, step
from roomwise.training.classifier.network import Rows
from roomwise.training.classifier.report import Scores

Genes = NDArray[np.float64]

BUDGET = 1_500  # evaluations, whatever the method
_REACH = 2.0  # how far the search may move a bias, or the logarithm of a gain
_SHARED_CAUTION, _BIAS_CAUTION = 3, 15  # a move of one unit must win about this many examples
_SHARPNESS = 3  # scores closer than about a third count as a near tie


@dataclass(frozen=True, eq=False)
class Layer:
    choices: tuple[int, ...]  # for each branch, which value of its hyperparameter
    gains: Vectors  # for each branch
    bias: Vectors  # for each label

    def scores(self, branches: Sequence[Vectors]) -> Vectors:
        parts = zip(branches, self.choices, self.gains, strict=True)
        return sum((scores[choice] * gain for scores, choice, gain in parts), self.bias)

    def macro_f1(self, branches: Sequence[Vectors], targets: Rows) -> float:
        return Scores.of(targets, self.scores(branches).argmax(axis=1)).macro_f1


def descend(branches: Sequence[Vectors], targets: Rows) -> Layer:
    """The likeliest gains, with each hyperparameter at its default."""
    choices = tuple(len(scores) // 2 for scores in branches)
    gains = _likeliest([scores[choice] for scores, choice in zip(branches, choices, strict=True)], targets)
    return Layer(choices, gains, np.zeros(branches[0].shape[-1], np.float32))


def calibrate(layer: Layer, branches: Sequence[Vectors], targets: Rows) -> Layer:
    """Temperature scaling, which changes no label."""
    (coldness,) = _likeliest([layer.scores(branches)], targets)
    return replace(layer, gains=layer.gains * coldness, bias=layer.bias * coldness)


def tune(start: Layer, branches: Sequence[Vectors], targets: Rows, method: Method, seed: int) -> Layer:
    """Its macro-F1 on these examples is never below that of `start`."""
    problem = _Tuning(start, branches, targets)
    schedule = Schedule(BUDGET, energy=2 / len(targets), method=method)
    found = (problem.layer(genes) for genes, _ in search(problem, [problem.origin], schedule, seed).ranked)
    floor = start.macro_f1(branches, targets)
    return next((layer for layer in found if layer.macro_f1(branches, targets) >= floor), start)


class _Tuning:
    """Genes, all 0 at the start: each branch's choice and gain, how much rare labels are favoured, and each bias."""

    def __init__(self, start: Layer, branches: Sequence[Vectors], targets: Rows) -> None:
        self._start, self._branches, self._targets = start, branches, targets
        self._sizes = np.bincount(targets, minlength=len(start.bias))
        rarity = -np.log(self._sizes + 1)
        self._rarity = (rarity - rarity.mean()) / 2
        self._shared = 2 * len(branches) + 1
        self._caution = np.repeat([_SHARED_CAUTION, _BIAS_CAUTION], [self._shared, len(start.bias)]) / len(targets)
        self.origin = np.zeros(len(self._caution))

    def layer(self, genes: Genes) -> Layer:
        start, count = self._start, len(self._branches)
        shifts, gains, favour, bias = np.split(genes, [count, 2 * count, self._shared])
        last = [len(scores) - 1 for scores in self._branches]
        return Layer(
            tuple(np.clip(start.choices + np.rint(shifts * 2), 0, last).astype(int).tolist()),
            (start.gains * np.exp(gains)).astype(np.float32),
            (start.bias + favour * self._rarity + bias).astype(np.float32),
        )

    def cost(self, solution: Genes) -> float:
        """Macro-F1, with a near tie split between its labels: the bare score rewards luck with a few examples."""
        targets = self._targets
        votes = softmax(self.layer(solution).scores(self._branches).T.copy() * _SHARPNESS, axis=0)
        hits = np.bincount(targets, votes[targets, np.arange(len(targets))], minlength=len(votes))
        f1 = 2 * hits / (self._sizes + votes.sum(axis=1)).clip(min=1)
        return float(self._caution @ solution**2 - f1.mean())

    def perturb(self, solution: Genes, temperature: float, random: Random) -> Genes:
        genes = solution.copy()
        for at in (random.randrange(self._shared), random.randrange(len(genes)))[random.randrange(2) :]:
            genes[at] += step(temperature, random) * _REACH
        return genes.clip(-_REACH, _REACH)

    def cross(self, one: Genes, other: Genes, random: Random) -> Genes:
        return np.where([random.random() < 0.5 for _ in one], one, other)


def _likeliest(parts: Sequence[Vectors], targets: Rows) -> Vectors:
    """Positive weights for a sum of scores. One example's worth of doubt keeps them finite if none is wrong."""
    scores = np.array(parts, np.float64)
    doubt = 1 / (len(targets) + 2)
    wanted = np.eye(scores.shape[-1])[targets] * (1 - doubt) + doubt / scores.shape[-1]

    def loss(weights: Genes) -> tuple[float, Genes]:
        logs = log_softmax(np.tensordot(weights, scores, 1), axis=1)
        slope = np.tensordot(scores, np.exp(logs) - wanted, 2)
        return -(wanted * logs).sum() + ((weights - 1) ** 2).sum() / 2, slope + weights - 1

    return np.array(minimize(loss, np.ones(len(parts)), jac=True, bounds=[(0.05, 50)] * len(parts)).x, np.float32)
