"""How well a classifier did, beside two baselines."""

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from roomwise.models.search import Method


class Scores(BaseModel, frozen=True):
    accuracy: float
    weighted_f1: float
    macro_f1: float  # over the labels that are either true or guessed

    @classmethod
    def of(cls, truths: NDArray[np.intp], guesses: NDArray[np.intp]) -> "Scores":
        size = max(truths.max(), guesses.max()) + 1
        true, guessed, right = (
            np.bincount(one, minlength=size) for one in (truths, guesses, truths[truths == guesses])
        )
        f1 = 2 * right / np.maximum(true + guessed, 1)
        return cls(
            accuracy=right.sum() / len(truths),
            weighted_f1=f1 @ true / len(truths),
            macro_f1=f1[true + guessed > 0].mean(),
        )


class Report(BaseModel, frozen=True):
    """The scores are on held-out examples, which neither the weights that scored them nor the search had seen."""

    examples: int
    held_out: int
    labels: dict[str, int]  # how many examples each has
    left_out: dict[str, int]  # labels with too few examples to learn
    model: Scores
    unsearched: Scores  # the model before the search
    svm: Scores  # TF-IDF and a linear SVM
    majority: Scores  # always the commonest label
    calibration_error: float  # the mean gap between confidence and accuracy, in ten bands
    method: Method | None
    validation_before: float  # macro-F1 on the examples that the search saw
    validation_after: float
    hyperparameters: dict[str, float]


def calibration_error(confidences: NDArray[np.floating], right: NDArray[np.bool_]) -> float:
    bands = np.minimum(confidences * 10, 9).astype(int)
    return float(np.abs(np.bincount(bands, confidences - right)).sum() / len(right))
