"""Fits each branch once for each fold and each value of its hyperparameter, and joins the folds into one layer.

Every example thus has scores from weights that never saw it, and the final model still learns from them all.
"""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from sklearn.svm import LinearSVC

from roomwise import progress
from roomwise.models.classifier.reading import Hashes, Reading, weighted_terms
from roomwise.models.encoder import Vectors
from roomwise.training.classifier import network
from roomwise.training.classifier.network import Rows

Arrays = dict[str, Vectors]

_SHRINKAGES = (0.1, 0.4, 0.8)
_MARGIN_COSTS = (0.15, 0.6)
_TERMS, _TERM_WEIGHTS = 40_000, 900_000  # the vocabulary is cut to fit both, which keeps a model to a few MB
_LIBLINEAR = threading.Lock()  # it has one random generator for the whole process


@dataclass(frozen=True)
class Branch:
    name: str
    hyperparameter: str
    values: Sequence[float]
    scores: Vectors  # (values, examples, labels), each from the fold that left the example out
    arrays: list[list[Arrays]]  # by fold, then by value


@dataclass(frozen=True)
class Branches:
    each: list[Branch]
    vocabulary: Hashes
    rarity: Vectors

    def joined(self, choices: Sequence[int], gains: Vectors, bias: Vectors) -> Arrays:
        """The folds' average as one network: their filters side by side, and one fully connected layer."""
        convolutions, meanings, terms = (
            [fold[choice] for fold in branch.arrays] for branch, choice in zip(self.each, choices, strict=True)
        )
        text, near = (len(convolutions[0][f"{part}.bias"]) for part in ("text", "near"))
        pools = zip(*(np.split(one["output"], np.cumsum([text, text, near])) for one in convolutions), strict=True)
        biases = np.array([_mean(folds, "bias") for folds in (convolutions, meanings, terms)])
        return {
            **{name: np.hstack([one[name] for one in convolutions]) for name in convolutions[0] if "." in name},
            "output.pooled": np.vstack([part for pool in pools for part in pool]) * gains[0] / len(convolutions),
            "output.meaning": _mean(meanings, "output") * gains[1],
            "output.terms": _mean(terms, "output") * gains[2],
            "output.bias": gains @ biases + bias,
            "rarity": self.rarity,
        }


def fit(readings: Sequence[Reading], targets: Rows, folds: Rows, seed: int) -> Branches:
    labels, count = int(targets.max()) + 1, int(folds.max()) + 1
    vocabulary, rarity = _vocabulary(readings, min(_TERMS, _TERM_WEIGHTS // labels))
    places, values = zip(*(weighted_terms(reading, vocabulary, rarity) for reading in readings), strict=True)
    starts = np.cumsum([0, *map(len, places)], dtype=np.int32)
    terms = csr_array(
        (np.concatenate(values), np.concatenate(places).astype(np.int32), starts), (len(readings), len(vocabulary))
    )
    meanings = np.array([reading.meaning for reading in readings])

    def convolutions(train: Rows, test: Rows, fold: int) -> Iterator[tuple[Arrays, Vectors]]:
        with network.on_one_core():
            for stopped in network.fit(readings, targets, train, seed * count + fold):
                yield stopped.arrays(), stopped.scores([readings[row] for row in test])

    def discriminants(train: Rows, test: Rows, fold: int) -> Iterator[tuple[Arrays, Vectors]]:
        for arrays in _discriminants(meanings[train], targets[train], labels):
            yield arrays, meanings[test] @ arrays["output"] + arrays["bias"]

    def margins(train: Rows, test: Rows, fold: int) -> Iterator[tuple[Arrays, Vectors]]:
        for cost in _MARGIN_COSTS:
            arrays = margin(terms[train], targets[train], cost, seed)
            yield arrays, terms[test] @ arrays["output"] + arrays["bias"]

    recipes = [
        ("convolutions", "share of the training", network.STOPS, convolutions),
        ("meaning", "shrinkage", _SHRINKAGES, discriminants),
        ("terms", "margin cost", _MARGIN_COSTS, margins),
    ]
    each = [
        Branch(name, hyperparameter, values, np.zeros((len(values), len(readings), labels), np.float32), [])
        for name, hyperparameter, values, _ in recipes
    ]
    jobs = [(fold, branch, recipe[-1]) for fold in range(count) for branch, recipe in zip(each, recipes, strict=True)]
    for fold, branch, fitter in progress.track(jobs, "Training"):
        test = np.flatnonzero(folds == fold)
        arrays, scores = zip(*fitter(np.flatnonzero(folds != fold), test, fold), strict=True)
        branch.arrays.append(list(arrays))
        branch.scores[:, test] = scores
    return Branches(each, vocabulary, rarity)


def margin(terms: csr_array, targets: Rows, cost: float, seed: int) -> Arrays:
    """A linear SVM's weights, with a column for each label."""
    with _LIBLINEAR:
        fitted = LinearSVC(C=cost, dual=True, tol=1e-2, max_iter=100_000, random_state=seed).fit(terms, targets)
    weights = np.vstack([fitted.coef_.T, fitted.intercept_]).astype(np.float32)
    weights = np.hstack([-weights, weights]) if len(fitted.classes_) == 2 else weights
    return {"output": weights[:-1], "bias": weights[-1]}


def _discriminants(meanings: Vectors, targets: Rows, labels: int) -> Iterator[Arrays]:
    """Linear discriminants, which need few examples: each label's centre, under one shrunk covariance."""
    centres = np.array([meanings[targets == label].mean(axis=0) for label in range(labels)])
    residuals, middle = meanings - centres[targets], centres.mean(axis=0)
    covariance = residuals.T @ residuals / len(residuals)
    sphere = np.eye(len(covariance), dtype=np.float32) * max(covariance.diagonal().mean(), 1e-4)
    for shrinkage in _SHRINKAGES:
        output = np.linalg.solve((1 - shrinkage) * covariance + shrinkage * sphere, (centres - middle).T)
        bias = -((centres + middle) / 2 * output.T).sum(axis=1)
        spread = (meanings @ output + bias).std() or 1  # so that one gain suits every shrinkage
        yield {"output": (output / spread).astype(np.float32), "bias": bias / spread}


def _vocabulary(readings: Sequence[Reading], size: int) -> tuple[Hashes, Vectors]:
    """The commonest terms, sorted, with their inverse document frequencies. It is never empty."""
    seen = [np.zeros(2, np.uint32), *(terms for reading in readings for terms, _ in reading.fields)]
    terms, counts = np.unique(np.concatenate(seen), return_counts=True)
    kept = np.sort(np.argsort(-counts, kind="stable")[: min(size, int((counts > 1).sum()))])
    return terms[kept], (1 + np.log((1 + len(readings)) / (1 + counts[kept]))).astype(np.float32)


def _mean(folds: Sequence[Arrays], name: str) -> Vectors:
    mean: Vectors = np.mean([fold[name] for fold in folds], axis=0)
    return mean
